"""A chain's wordsets: the content words that its mentions often use together."""

from __future__ import annotations

import math
from collections.abc import Mapping

from xcoref.core.records.candidates import Candidate
from xcoref.methods.baselines.tca.items import Item
from xcoref.methods.cascade.partition import Cluster
from xcoref.methods.paper.phrases import wordings

_SUPPORT, _KEEP, _COMMONEST_SHARE = 4, 6, 0.9


def wordsets(cluster: Cluster) -> list[Item]:
    """The best maximal frequent sets, by ln(1 + size) · log2(support)."""
    rows: dict[str, int] = {}  # for each word, one bit a mention that has it
    mentions: list[Candidate] = []
    for phrase, wording in wordings(cluster).items():
        for word in (word.text.lower() for word in phrase.words if not word.stop):
            rows[word] = rows.get(word, 0) | ((1 << wording.uses) - 1) << len(mentions)
        mentions += [wording.first] * wording.uses
    found = maximal_sets(rows, min(_SUPPORT, len(mentions)))
    heads = {phrase.head.text.lower() for phrase in wordings(cluster)}
    commonest = max(rows, key=lambda word: (rows[word].bit_count(), word in heads), default=None)
    if commonest and rows[commonest].bit_count() >= _COMMONEST_SHARE * len(mentions):
        found[commonest,] = rows[commonest]
    ranked = sorted(
        found, key=lambda words: (-math.log1p(len(words)) * math.log2(found[words].bit_count()), words)
    )
    return [Item(words, mentions[found[words].bit_length() - 1]) for words in ranked[:_KEEP]]


def maximal_sets(rows: Mapping[str, int], support: int) -> dict[tuple[str, ...], int]:
    """Each set of words that ``support`` rows share, and no further word with it; with those rows' bits.

    The search visits each set of rows once, so four equal mentions of 20 words cost one step, not 2^20.
    """
    frequent = {word: bits for word, bits in rows.items() if bits.bit_count() >= support}
    waiting = [(bits, list(frequent)) for bits in set(frequent.values())]
    seen, found = set(frequent.values()), {}
    while waiting:
        bits, words = waiting.pop()
        words = [word for word in words if (frequent[word] & bits).bit_count() >= support]
        narrower = {frequent[word] & bits for word in words} - {bits}
        if not narrower:
            found[tuple(words)] = bits
        waiting += [(fewer, words) for fewer in narrower - seen]
        seen |= narrower
    return found
