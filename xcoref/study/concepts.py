"""The concepts that tables and samples count: the codebook's, or chains joined across stories by name."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from xcoref.core.errors import InputError
from xcoref.core.records.chains import Chain, Mention
from xcoref.core.records.result import Result
from xcoref.core.records.wording import TYPE_LABELS, one_line, wording
from xcoref.edits.corrections.removed import counted_chains
from xcoref.study.named import Use, concept_names, follow_concepts, named_uses, usual_bearer

log = logging.getLogger(__name__)

Place = tuple[str, str]  # a chain's topic and id


class _Outline(NamedTuple):
    name: str  # across stories
    is_person: bool
    mentions: int


class Concepts:
    """Says which concepts a mention counts under.

    Each of ``asked`` is a concept of the codebook, or a chain's name, surname or id. If none is asked for,
    the concepts are the codebook's, and without one all chains.
    """

    def __init__(self, stories: Iterable[Result], asked: Sequence[str] = ()) -> None:
        self.asked: list[str] = []  # by their own names
        self._codes: set[str] = set()
        self._chains: dict[Place, str] = {}  # the concept of each
        self._every_code = False
        chains: dict[Place, _Outline] = {}
        uses: list[Use] = []
        codes: dict[str, str] = {}
        for story in stories:
            codes |= {_key(row["concept"]): row["concept"] for row in story.settings.get("codebook", ())}
            if "codebook" in story.settings and all(_key(name) in codes for name in asked):
                self._every_code = not asked
                break  # the stories of a run share their codebook
            uses += named_uses(story)
            for c in counted_chains(story):
                chains[story.topic, c.id] = _Outline(c.name, TYPE_LABELS[c.type] == "person", len(c.mentions))
        chains = _across_stories(chains, uses)
        if not asked:
            self._chains = {place: chain.name for place, chain in chains.items()}
        for name in asked:
            if code := codes.get(_key(name)):
                self._codes.add(code)
                self.asked.append(code)
            elif found := _find(name, chains):
                self._chains |= {place: chains[place].name for place in found}
                self.asked.append(chains[found[0]].name)
            else:
                largest = (chain.name for chain in sorted(chains.values(), key=lambda c: -c.mentions))
                known = ", ".join([*dict.fromkeys([*codes.values(), *largest])][:8])
                raise InputError(f"no concept or chain is named {name!r}; try one such as {known}")

    def of(self, story: Result, chain: Chain, mention: Mention) -> set[str]:
        """A mention may be in a codebook's concept and in a chain, if both were asked for."""
        code = mention.code if self._every_code or mention.code in self._codes else ""
        return {code, self._chains.get((story.topic, chain.id), "")} - {""}

    def mentions(self, story: Result) -> Iterator[tuple[str, Mention]]:
        """Each concept's mentions. Pronouns are not counted."""
        for chain in story.chains:
            for mention in (m for m in chain.mentions if not m.pronoun):
                for concept in self.of(story, chain, mention):
                    yield concept, mention


def _key(name: str) -> str:
    return one_line(name).casefold()


def _across_stories(chains: dict[Place, _Outline], uses: Sequence[Use]) -> dict[Place, _Outline]:
    """Gives each chain the one name, in one spelling, that it has in all stories."""
    if len({topic for topic, _ in chains}) < 2:
        return chains
    names = {place: chain.name for place, chain in chains.items()} | concept_names(follow_concepts(uses))
    spelt: dict[str, str] = {}
    return {p: chains[p]._replace(name=spelt.setdefault(wording(name), name)) for p, name in names.items()}


def _find(asked: str, chains: Mapping[Place, _Outline]) -> list[Place]:
    """The chains that the user means."""
    alone, wanted = len({topic for topic, _ in chains}) == 1, wording(asked)
    if by_id := [place for place in chains if asked == "/".join(place) or (alone and asked == place[1])]:
        return by_id
    bearers: Counter[str] = Counter()
    for name, is_person, mentions in chains.values():
        has_surname = is_person and name[:1].isupper() and wording(name).endswith(f" {wanted}")
        if has_surname or wording(name) == wanted:
            bearers[name] += mentions
    meant = [usual] if (usual := usual_bearer(bearers)) else [n for n in bearers if wording(n) == wanted]
    if bearers and not meant:
        choices = ", ".join(name for name, _ in bearers.most_common(8))
        raise InputError(f"{asked!r} may be any of {choices}; give the whole name")
    found = [place for place, chain in chains.items() if chain.name in meant]
    if alone and len(found) > 1:
        ids = ", ".join(chain for _, chain in found[:8])
        raise InputError(f"{len(found)} chains are named {asked!r}; give one's id: {ids}")
    if meant and wording(meant[0]) != wanted:
        log.info("took %r for %r", asked, meant[0])
    return found
