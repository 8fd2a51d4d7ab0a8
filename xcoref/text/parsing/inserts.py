"""Pop-ups that a scraper has glued into a sentence, and a parse that goes around them.

A page shows a card when the pointer rests on a name. Scraped, the card follows the name as text:
"Mayor Ana Ortiz Ana M. OrtizCouncil votes on levy Ferry strike ends MORE said on Monday".
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace

from xcoref.core.records.document import Article, Document, Entity, Token
from xcoref.resources.protocols import Parser

Extent = tuple[int, int]

_LINK = re.compile(r" (?:MORE|CLOSE|EXPAND|PROFILE|DETAILS)(?![^\W\d_]|:| [A-Z]{2,} )")
# A name, and a few words on the same name with the card's next line glued to it.
_TITLE = re.compile(
    r"""(?<![\w'’-])(?P<name>[^\W\d_a-z][\w'’-]*[^\W\d_A-Z])(?:\ Jr\.|\ I{2,3})?
    (?=(?:\ |(?=[A-Z]))(?:(?!(?P=name)\ )[^\s,;:]+[ -]){1,6}?
        (?P=name)(?:\ Jr\.|\ I{2,3})?(?:[A-Z\d$#]|['‘"“]\w\w))""",
    re.VERBOSE,
)
_LONGEST = 1000  # characters
_MARK = "*"  # the one token of a pop-up, which reads as the mark of a footnote


def inserts(text: str) -> list[Extent]:
    """The pop-ups in a text. One needs both signs: the glued title, and a last link word in capitals."""
    found: list[Extent] = []
    for link in _LINK.finditer(text):
        line = text.rfind("\n", max(link.start() - _LONGEST, 0), link.start()) + 1
        first = max(line, link.start() - _LONGEST, found[-1][1] if found else 0)
        if title := _TITLE.search(text, first, link.start()):
            found.append((title.end() + (text[title.end()] == " "), link.end()))
    return found


def blanked(text: str, extents: Sequence[Extent]) -> str:
    """The text with spaces in place of ``extents``. Offsets hold."""
    for start, end in extents:
        text = text[:start] + " " * (end - start) + text[end:]
    return text


class AroundInserts:
    """Shows ``parser`` each sentence as the page's reader saw it, and then makes each pop-up one token."""

    def __init__(self, parser: Parser) -> None:
        self.name = parser.name
        self._parser = parser

    def parse(self, articles: Sequence[Article]) -> list[Document]:
        found = [inserts(article.text) for article in articles]
        shown = [replace(a, text=blanked(a.text, own)) for a, own in zip(articles, found, strict=True)]
        return list(map(_with_marks, articles, self._parser.parse(shown), found))


def _with_marks(article: Article, parsed: Document, extents: Sequence[Extent]) -> Document:
    if not extents:
        return replace(parsed, article=article)
    cuts = [parsed.token_range(*extent).start for extent in extents]
    place = [i + bisect_right(cuts, i) for i in range(len(parsed.tokens))]
    tokens = [token._replace(i=place[token.i], head=place[token.head]) for token in parsed.tokens]
    for earlier, extent in enumerate(extents):
        at = cuts[earlier] + earlier
        name = tokens[at - 1]
        tokens.insert(
            at, Token(at, _MARK, *extent, _MARK, "PUNCT", "NFP", "punct", name.i, "", name.sentence)
        )
    entities = []
    for first, stop, label in parsed.entities:
        last = min([stop, *(cut for cut in cuts if cut > first)]) - 1  # a pop-up ends a name
        entities.append(Entity(place[first], place[last] + 1, label))
    return Document(article, tuple(tokens), tuple(entities))
