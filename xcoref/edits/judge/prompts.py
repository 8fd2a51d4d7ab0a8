"""A story's prompts. One that would pass the limit becomes several, each with a stretch of the articles."""

from __future__ import annotations

import hashlib
import json
import math
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from xcoref.core.errors import InputError
from xcoref.core.records.chains import Mention
from xcoref.core.records.document import Article
from xcoref.core.records.wording import one_line, shorten
from xcoref.edits.judge import instructions
from xcoref.edits.judge.inventory import Inventory, Wording
from xcoref.edits.judge.tokens import estimate

DEFAULT_TOKENS = 40_000
FEWEST_TOKENS = 2_000

_PASSAGE = re.compile(r"(?s).{1,300}\Z|.{0,299}\n|.{0,298}[.!?] |.{0,299}\s|.{300}")
_PHRASE = 100  # characters shown of a wording
_CONTEXT = 30  # characters shown on each side of an ambiguous one
_CARRIED = 40  # chains at most
_CARRIED_SHARE = 0.15  # of the limit, at most
_CODEBOOK_SHARE = 0.05  # always set aside, so that a changed codebook leaves the parts as they are
_HEADER = re.compile(
    r'xcoref judge prompt, version \d+, check code (\w+), limit (\d{1,9}), story ("(?:[^"\\]|\\.)*")'
)

Codes = Mapping[str, Sequence[str]]  # concepts of the codebook, each with its terms


@dataclass(frozen=True)
class Prompt:
    text: str
    check: str  # a digest of the articles and chains shown, which the reply must repeat
    weights: Mapping[str, int]  # each id that is shown, with its number of mentions in this part


class Header(NamedTuple):
    check: str
    tokens: int
    story: str


class _Passage(NamedTuple):
    article: Article
    number: int  # the article's
    text: str
    mentions: list[Mention]


def read_header(text: str) -> Header | None:
    """What the first line of a prompt says of it."""
    match = _HEADER.match(text)
    try:
        return Header(match[1], int(match[2]), json.loads(match[3])) if match else None
    except ValueError:
        return None


def check_limit(tokens: object) -> int:
    if tokens is None:
        return DEFAULT_TOKENS
    if type(tokens) is not int or tokens < FEWEST_TOKENS:
        raise InputError(f"--judge-tokens must be a whole number of at least {FEWEST_TOKENS}, not {tokens!r}")
    return tokens


def make_prompts(inventory: Inventory, tokens: int, codes: Codes | None = None) -> list[Prompt]:
    """Prompts of at most about ``tokens`` tokens. The check codes do not depend on ``codes``."""
    writer = _Writer(inventory, tokens, codes or {})
    passages = list(_passages(inventory))
    whole = writer.write(passages, carry=False)
    prompts = [whole] if writer.size(whole) <= tokens else writer.parts(passages)
    return [prompt for prompt in prompts if any(prompt.weights.values())]


def _passages(inventory: Inventory) -> Iterator[_Passage]:
    by_doc: dict[str, list[Mention]] = {}
    for mention in inventory.result.mentions:
        if not mention.pronoun:
            by_doc.setdefault(mention.doc, []).append(mention)
    for number, article in enumerate(inventory.result.articles, 1):
        found = list(_PASSAGE.finditer(article.text))
        starts = [match.start() for match in found]
        passages = [_Passage(article, number, match[0], []) for match in found]
        for mention in by_doc.get(article.id, ()):
            passages[bisect_right(starts, mention.start) - 1].mentions.append(mention)
        yield from passages


class _Writer:
    def __init__(self, inventory: Inventory, tokens: int, codes: Codes) -> None:
        self._inventory, self._tokens = inventory, tokens
        self._texts = {article.id: article.text for article in inventory.result.articles}
        strict = inventory.result.settings.get("granularity") == "identity"
        rules = instructions.IDENTITY if strict else instructions.CONCEPT
        self._opening = "\n\n".join([instructions.TASK, rules, instructions.IDS])
        self._codebook = _codebook(codes, _CODEBOOK_SHARE * tokens)
        self._carried = self._main_chains()

    def size(self, prompt: Prompt) -> int:
        return estimate(prompt.text) - estimate(self._codebook) + math.ceil(_CODEBOOK_SHARE * self._tokens)

    def parts(self, passages: Sequence[_Passage]) -> list[Prompt]:
        prompt, fixed = self.write(passages, carry=True), self.size(self.write([], carry=True))
        size = self.size(prompt)
        if size <= self._tokens:
            return [prompt]
        if len(passages) <= 1 or fixed > 0.85 * self._tokens:
            raise InputError(f"a prompt does not fit in {self._tokens:,} tokens; raise --judge-tokens")
        # Shorter stretches repeat fewer wordings, so each costs a little more than its share.
        count = min(len(passages), math.ceil(1.25 * (size - fixed) / (self._tokens - fixed)))
        cuts = [len(passages) * n // count for n in range(count + 1)]
        return [part for first, stop in pairwise(cuts) for part in self.parts(passages[first:stop])]

    def write(self, passages: Sequence[_Passage], carry: bool) -> Prompt:
        shown: dict[Wording, list[Mention]] = {}
        for passage in passages:
            for mention in passage.mentions:
                shown.setdefault(self._inventory.wording_of[mention.id], []).append(mention)
        weights = Counter(dict.fromkeys(self._carried if carry else (), 0))
        for entry, mentions in shown.items():
            weights.update(dict.fromkeys((entry.id, entry.chain.id), len(mentions)))
        sections = [self._opening, "=== ARTICLES ===", *_articles(passages), *self._chains(shown, passages)]
        if carry:
            lines = ["=== MAIN CHAINS OF THE WHOLE STORY ===", instructions.CARRIED, *self._carried.values()]
            sections.append("\n".join(lines))
        # A lone surrogate could be neither saved nor sent.
        body = "\n\n".join(sections).encode("utf-8", "replace").decode()
        check = hashlib.sha256(f"{instructions.VERSION}{body}".encode()).hexdigest()[:10]
        header = (
            f"xcoref judge prompt, version {instructions.VERSION}, check code {check}, "
            f"limit {self._tokens}, story {json.dumps(self._inventory.result.topic)}"
        )
        text = f"{header}\n\n{body}\n\n{self._codebook}=== YOUR ANSWER ===\n{instructions.ANSWER}\n"
        return Prompt(text, check, dict(weights))

    def _chains(self, shown: Mapping[Wording, list[Mention]], passages: Sequence[_Passage]) -> list[str]:
        rank, numbers = self._inventory.rank, {p.article.id: p.number for p in passages}
        repeated, single = ["=== CHAINS ==="], []
        ordered = sorted(shown, key=lambda entry: (rank[entry.chain.id], rank[entry.id]))
        for chain, group in groupby(ordered, lambda entry: entry.chain.id):
            entries = list(group)
            items = "; ".join(self._item(entry, shown[entry]) for entry in entries)
            if entries[0].id != chain:
                repeated.append(f"{chain}: {items}")
            elif len(shown[entries[0]]) > 1:
                repeated.append(items)
            else:
                single.append((shown[entries[0]][0], items))
        lines = ["=== CHAINS OF A SINGLE MENTION, IN THE ORDER OF THE TEXT ==="]
        for doc, rows in groupby(sorted(single, key=lambda row: row[0].id), lambda row: row[0].doc):
            lines += [f"In article {numbers[doc]}:", *(item for _, item in rows)]
        return ["\n".join(repeated), "\n".join(lines)]

    def _item(self, entry: Wording, mentions: Sequence[Mention]) -> str:
        first = mentions[0]
        phrase = shorten(first.text, _PHRASE)
        if entry.ambiguous:
            text, (start, stop) = self._texts[first.doc], first.sentence_span
            before = text[max(start, first.start - _CONTEXT) : first.start]
            after = text[first.end : min(stop, first.end + _CONTEXT)]
            before = before.partition(" ")[2] if len(before) == _CONTEXT else before
            after = after.rpartition(" ")[0] if len(after) == _CONTEXT else after
            phrase = f"{before}[{phrase}]{after}"
        return f"{entry.id} {_quoted(phrase)}" + (f" x{len(mentions)}" if len(mentions) > 1 else "")

    def _main_chains(self) -> dict[str, str]:
        lines: dict[str, str] = {}
        room = _CARRIED_SHARE * self._tokens
        for chain, entries in self._inventory.wordings.items():
            line = f"{chain}: " + "; ".join(_quoted(shorten(e.mentions[0].text, 40)) for e in entries[:3])
            room -= estimate(line)
            if room < 0 or len(lines) == _CARRIED:
                break
            lines[chain] = line
        return lines


def _codebook(codes: Codes, room: float) -> str:
    """As many of the concepts as fit."""
    text = opening = f"=== CODEBOOK ===\n{instructions.CODEBOOK}\n"
    for concept, terms in codes.items():
        line = f"- {_quoted(concept)}, worded as {', '.join(map(_quoted, terms[:5]))}\n"
        if estimate(text + line) < room - 1:
            text += line
    return "" if text == opening else text.encode("utf-8", "replace").decode() + "\n"


def _articles(passages: Sequence[_Passage]) -> Iterator[str]:
    """Each line begins with a bar, so that no article can pose as a part of the instructions."""
    for number, group in groupby(passages, lambda passage: passage.number):
        lines = map(one_line, "".join(passage.text for passage in group).splitlines())
        yield "\n".join([f"Article {number}:", *(f"| {line}" for line in lines if line)])


def _quoted(text: str) -> str:
    return '"' + one_line(text).replace('"', "'") + '"'
