"""Speech that the layout marks: a transcript's turns, posts, indented lines, and credits after a dash."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from xcoref.core.records.document import Document
from xcoref.text.analysis.topic import Analysis

Extent = tuple[int, int]

_WORD = r"[^\W\d_a-z][\w.'’-]*"
_NAME = rf"{_WORD}(?: (?:(?:al|el|bin|van|von|der|de|del|da|di|la|le|of) )?{_WORD}){{0,5}}"
_LABEL = re.compile(
    rf"[ \t*]*(?P<name>{_NAME})(?: ?\([^()\n]{{1,50}}\))?(?:, [^:\n\"“”]{{1,70}})?\**:\**\s+(?=\S)"
)
_ANONYMOUS = re.compile(r"q|a|question|answer|(?:unidentified|unknown|audience|crowd)\b.*")
_CREDIT = re.compile(rf"\s*(?:[—–―~]|--?) ?(?P<name>{_NAME})(?P<rest>[,(].{{0,120}}| \(.{{0,120}})?\s*$")
_POST = re.compile(r"(?:[—–―]|--?) ?(?P<name>[^—–―()\n]{1,60}?) \( ?@ ?\w{1,30} ?\),? \w+\.? \d\d? ?, \d{4}")
_INDENT = re.compile(r" {0,3}>(?!>)(?! *[—–―\"“])")  # not ">>", a credit, or words with marks of their own
_OPENING = 3  # paragraphs. A text whose turns begin this early is a transcript throughout.
_LONGEST_TURN = 3  # paragraphs, in an excerpt


class Voice(NamedTuple):
    """Characters that somebody says, and the characters that name who."""

    said: Extent
    name: Extent | None


def turns(analysis: Analysis, document: Document, paragraphs: Sequence[Extent]) -> Iterator[Voice]:
    """The turns of a transcript: paragraphs that open with a label, as in "ORTIZ: Good evening."

    One label alone is a headline ("Ortiz: Taxes must fall"), so two voices must follow each other.
    """
    found = {
        n: match for n, extent in enumerate(paragraphs) if (match := _LABEL.match(document.text, *extent))
    }
    uses = Counter(match["name"].lower() for match in found.values())
    labels = {n: m for n, m in found.items() if _is_label(analysis, document, m, uses[m["name"].lower()])}
    if not any(m["name"].isupper() or uses[m["name"].lower()] > 1 for m in labels.values()):
        return  # a list of people, each with a description
    order = list(labels)
    close = [(a, b) for a, b in zip(order, order[1:], strict=False) if b - a <= _LONGEST_TURN]
    if not any(labels[a]["name"].lower() != labels[b]["name"].lower() for a, b in close):
        return
    throughout = order[0] <= _OPENING and len(order) >= 3
    for n, following in zip(order, [*order[1:], len(paragraphs)], strict=True):
        runs_on = throughout or (following in labels and following - n <= _LONGEST_TURN)
        end = paragraphs[following - 1 if runs_on else n][1]
        named = not _ANONYMOUS.fullmatch(labels[n]["name"].lower())
        yield Voice((labels[n].end(), end), labels[n].span("name") if named else None)


def _is_label(analysis: Analysis, document: Document, match: re.Match[str], uses: int) -> bool:
    """A person's name or role is a label. "UPDATE:" and "Texas:" are not."""
    if _ANONYMOUS.fullmatch(match["name"].lower()):
        return True
    tokens = document.token_range(*match.span("name"))
    if not tokens or tokens[0] in analysis.skipped[document]:
        return False
    last = document.tokens[tokens[-1]]
    if name := analysis.name_at.get((document, last.i)):
        entity = analysis.entity_of[name]
        if entity.category == "person" or entity.relation:
            return entity.category == "person"
    if analysis.nouns.category(last.text.lower()) == "person":
        return match["name"].isupper() or uses > 1
    return match["name"].isupper() and not analysis.nouns.wordnet.is_common_word(last.text)


def posts(text: str, paragraphs: Sequence[Extent]) -> Iterator[Voice]:
    """Embedded posts, which bear no marks but end in a credit: "— Ana Ortiz (@ortiz) May 3, 2021"."""
    for n, (start, end) in enumerate(paragraphs):
        for match in _POST.finditer(text, start, end):
            if text[start : match.start()].strip():
                yield Voice((start, match.start()), match.span("name"))
            elif n and not _POST.search(text, *paragraphs[n - 1]):
                yield Voice(paragraphs[n - 1], match.span("name"))
            start = match.end()


def indented(text: str, paragraphs: Sequence[Extent]) -> Iterator[Voice]:
    """Paragraphs that open with ">", as Markdown in a text file or a table's cell sets a quotation."""
    return (Voice(extent, None) for extent in paragraphs if _INDENT.match(text, *extent))


def credit(text: str, start: int, end: int) -> Extent | None:
    """The name in a credit that fills ``start`` to ``end``: "— Ana Ortiz, mayor of Lima"."""
    match = _CREDIT.match(text, start, end) if end - start < 250 else None
    return match.span("name") if match else None
