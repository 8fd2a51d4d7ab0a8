"""Carries a codebook's concept from the mentions that its terms match to others in their chain.

A wrong mention costs a study more than a missed one, so only the sure ones are found.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from statistics import fmean

from xcoref.core.records.chains import Chain, ChainType, Mention
from xcoref.core.records.result import Result
from xcoref.study.labels import is_plural, kind_of

Code = tuple[str, str]  # the concept, and how it was reached

SURE = 0.78  # a found mention's confidence, times the mean of the listed ones that it follows
LISTED_SHARE = 0.15  # of a chain's nouns. With fewer, the chain is mostly about something else
_NAMED = (ChainType.PERSON_NE, ChainType.PERSON_NES, ChainType.GROUP_NE, ChainType.COUNTRY_NE)
_EDITORS = ("user", "judge")  # as the sieve of a merge


def found_mentions(
    result: Result, seeds: Mapping[int, Code], barred: Callable[[Mention], set[str]]
) -> dict[int, Code]:
    """The codes that ``seeds``, which have theirs by their own words, give to other mentions.

    ``barred`` gives the concepts that may not have a mention.
    """
    placed = {n: m.sieve for m in result.merges if m.sieve in _EDITORS for n in (m.left, m.right)}
    learned = result.settings.get("evidence") == "learned"  # no other confidence is a probability
    codes: dict[int, Code] = {}
    for chain in result.chains:
        if any(mention.id in seeds for mention in chain.mentions):
            found = dict(_nouns(chain, seeds, placed, learned))
            for referent in chain.referents:
                codes |= _with_pronouns(referent.mentions, found, seeds, barred)
    return codes


def _nouns(
    chain: Chain, seeds: Mapping[int, Code], placed: Mapping[int, str], learned: bool
) -> Iterator[tuple[int, Code]]:
    """A named body within a larger concept, as an agency within its country, keeps its code to itself."""
    parts = [r for r in chain.referents if r.name != chain.name and _listed_name(r.mentions, seeds)]
    apart = {m.id for part in parts for m in part.mentions if chain.type == ChainType.COUNTRY_NE}
    whole, trust = _usual([m for m in chain.mentions if m.id not in apart], seeds)
    nouns = [m for m in chain.mentions if not m.pronoun and m.id not in placed]
    bodies = {r.id for r in chain.referents if _is_listed_body(r.mentions, seeds)}
    enough = sum(m.id in seeds and m.referent not in bodies for m in nouns) >= LISTED_SHARE * len(nouns)
    for referent in chain.referents:
        own, _ = _usual(referent.mentions, seeds)
        editor = next((placed[m.id] for m in referent.mentions if m.id in placed), "")
        named = own and _listed_name(referent.mentions, seeds)  # and so under every form of the name
        for m in referent.mentions:
            if m.pronoun and m.id not in placed:
                continue
            if editor and (own or whole):
                yield m.id, (own or whole, editor)
            elif named and (_is_name(m) or (learned and m.confidence >= SURE)):
                yield m.id, (own, "referent")
            elif learned and whole and own in ("", whole) and enough and trust * m.confidence >= SURE:
                yield m.id, (whole, "chain")


def _listed_name(mentions: Sequence[Mention], seeds: Mapping[int, Code]) -> bool:
    return any(m.id in seeds and _is_name(m) for m in mentions)


def _is_listed_body(mentions: Sequence[Mention], seeds: Mapping[int, Code]) -> bool:
    """An organisation shares its chain with its country and with other bodies, and is none of them."""
    types = {m.own_type for m in mentions if m.id in seeds and not is_plural(m)}
    return ChainType.GROUP_NE in types and ChainType.COUNTRY_NE not in types


def _is_name(mention: Mention) -> bool:
    """A result of an earlier release gives no mention a type of its own."""
    return mention.own_type in _NAMED if mention.own_type else kind_of(mention) == "name"


def _usual(mentions: Sequence[Mention], seeds: Mapping[int, Code]) -> tuple[str, float]:
    """The concept that two thirds of the listed mentions have, and their mean confidence."""
    votes = Counter(seeds[m.id][0] for m in mentions if m.id in seeds)
    for concept, count in votes.most_common(1):
        if 3 * count >= 2 * votes.total():
            return concept, fmean(m.confidence for m in mentions if seeds.get(m.id, ("",))[0] == concept)
    return "", 0.0


def _with_pronouns(
    mentions: Sequence[Mention],
    found: Mapping[int, Code],
    seeds: Mapping[int, Code],
    barred: Callable[[Mention], set[str]],
) -> Iterator[tuple[int, Code]]:
    """A pronoun has the concept of the last noun of its referent in its article."""
    latest: dict[str, str] = {}
    for m in mentions:
        code = seeds.get(m.id) or found.get(m.id) or (latest.get(m.doc, "") * m.pronoun, "referent")
        allowed = bool(code[0]) and (m.id in seeds or code[0] not in barred(m))
        if not m.pronoun:
            latest[m.doc] = code[0] * allowed
        if allowed:
            yield m.id, code
