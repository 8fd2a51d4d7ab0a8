"""Sentences and tokens for the bracket formats. A result keeps no parse, so they are cut anew."""

from __future__ import annotations

import logging
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from xcoref.core.records.chains import Chain, Mention
from xcoref.core.records.document import Article
from xcoref.core.records.result import Result
from xcoref.core.records.wording import one_line
from xcoref.writing.explanation import address

log = logging.getLogger(__name__)

_TOKEN = re.compile(r"(?:[^\W\d]\.){2,}|\w[\w\u0300-\u036f]*(?:[-.,](?=\d)\w+)*|['’]s\b|\S")


class Bracket(NamedTuple):
    chain: Chain
    length: int  # in tokens
    head: int  # counted from 1 inside the mention
    mention: Mention


@dataclass
class Word:
    start: int
    end: int
    text: str
    opens: list[Bracket] = field(default_factory=list)  # longest first, one-word mentions included
    closes: list[Bracket] = field(default_factory=list)  # shortest first


def details(mention: Mention) -> dict[str, str]:
    """What is known of a mention beside its chain, under the names of mentions.csv."""
    names = (
        *("referent", "referent_name", "applied", "quoted", "scare_quoted", "reported", "speaker"),
        *("code", "coded_by", "tone", "portrayal"),
    )
    return {name: one_line(str(value)) for name in names if (value := getattr(mention, name))}


def mentions_by_article(result: Result) -> Iterator[tuple[Article, list[tuple[Mention, Chain]]]]:
    """Each article with its mentions, by position, the longer first."""
    found: dict[str, list[tuple[Mention, Chain]]] = {article.id: [] for article in result.articles}
    for chain in result.chains:
        for mention in chain.mentions:
            found[mention.doc].append((mention, chain))
    for article in result.articles:
        yield article, sorted(found[article.id], key=lambda pair: (pair[0].start, -pair[0].end, pair[0].id))


def bracketed_sentences(result: Result) -> Iterator[tuple[Article, list[list[Word]]]]:
    """Each article's sentences. No token crosses the edge of a mention, and no mention that of a sentence."""
    for article, mentions in mentions_by_article(result):
        words = _words(article.text, {edge for m, _ in mentions for edge in (m.start, m.end)})
        _add_brackets(words, mentions)
        yield article, _sentences(article.text, words, [m for m, _ in mentions])


def _words(text: str, edges: set[int]) -> list[Word]:
    cuts = sorted(edges | {0, len(text)})
    return [
        Word(token.start(), token.end(), token[0])
        for first, stop in zip(cuts, cuts[1:], strict=False)
        for token in _TOKEN.finditer(text, first, stop)
    ]


def _add_brackets(words: list[Word], mentions: list[tuple[Mention, Chain]]) -> None:
    starts, ends = [word.start for word in words], [word.end for word in words]
    spans = [(bisect_left(starts, m.start), bisect_right(ends, m.end), m, chain) for m, chain in mentions]
    taken: set[tuple[int, int]] = set()
    open_until: dict[str, list[int]] = {}
    for first, stop, mention, chain in sorted(spans, key=lambda span: (span[0], -span[1])):
        around = [end for end in open_until.get(chain.id, ()) if end > first]
        if first >= stop or (first, stop) in taken or any(end < stop for end in around):
            log.warning(
                "mention %d (%s) is left out: brackets cannot hold a span twice, or crossings in a chain",
                mention.id,
                address(mention),
            )
            continue
        taken.add((first, stop))
        open_until[chain.id] = [*around, stop]
        head = min(max(bisect_right(ends, mention.head_span[0]), first), stop - 1)
        bracket = Bracket(chain, stop - first, head - first + 1, mention)
        words[first].opens.append(bracket)
        if bracket.length > 1:
            words[stop - 1].closes.insert(0, bracket)


def _sentences(text: str, words: list[Word], mentions: list[Mention]) -> list[list[Word]]:
    edges = sorted({edge for mention in mentions for edge in mention.sentence_span})
    sentences: list[list[Word]] = []
    depth, previous = 0, None
    for word in words:
        if previous is None or (depth == 0 and _breaks(text, edges, previous.end, word.start)):
            sentences.append([])
        sentences[-1].append(word)
        depth += sum(bracket.length > 1 for bracket in word.opens) - len(word.closes)
        previous = word
    return sentences


def _breaks(text: str, edges: list[int], start: int, end: int) -> bool:
    """Whether the gap between two words holds the edge of a known sentence, or a blank line."""
    return bisect_left(edges, start) < bisect_right(edges, end) or text.count("\n", start, end) > 1
