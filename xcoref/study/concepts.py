"""The concepts that tables and samples count: the codebook's, or chains joined across stories by name."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from xcoref.core.errors import InputError
from xcoref.core.records.chains import Chain, Mention
from xcoref.core.records.result import Result
from xcoref.core.records.wording import TYPE_LABELS, one_line, wording
from xcoref.edits.corrections.removed import counted_chains
from xcoref.study.named import Use, concept_names, follow_concepts, named_uses

log = logging.getLogger(__name__)

_USUAL_BEARER = 0.75  # of the mentions of all who bear a surname


class Concepts:
    """Says which concepts a mention counts under.

    Each of ``asked`` is a concept of the codebook, or a chain's name, surname or id. If none is asked for,
    the concepts are the codebook's, and without one all chains.
    """

    def __init__(self, stories: Iterable[Result], asked: Sequence[str] = ()) -> None:
        self.asked: list[str] = []  # by their own names
        self._codes: set[str] = set()
        self._chains: dict[tuple[str, str], str] = {}  # the concept of each, by its topic and id
        self._every_code = False
        chains: dict[tuple[str, str], Chain] = {}
        sizes: dict[tuple[str, str], int] = {}
        uses: list[Use] = []
        codes: dict[str, str] = {}
        for story in stories:
            codes |= {_key(row["concept"]): row["concept"] for row in story.settings.get("codebook", ())}
            if "codebook" in story.settings and all(_key(name) in codes for name in asked):
                self._every_code = not asked
                break  # the stories of a run share their codebook
            uses += named_uses(story)
            for chain in counted_chains(story):
                chains[story.topic, chain.id] = Chain(chain.id, chain.name, chain.type, ())
                sizes[story.topic, chain.id] = len(chain.mentions)
        names = _names(chains, uses)
        if not asked:
            self._chains = {} if self._every_code else names
        for name in asked:
            if code := codes.get(_key(name)):
                self._codes.add(code)
                self.asked.append(code)
            elif found := _find(name, names, chains, sizes):
                self._chains |= {key: names[key] for key in found}
                self.asked.append(names[found[0]])
            else:
                largest = (names[key] for key in sorted(sizes, key=lambda key: -sizes[key]))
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


def _names(chains: dict[tuple[str, str], Chain], uses: Sequence[Use]) -> dict[tuple[str, str], str]:
    names = {key: chain.name for key, chain in chains.items()}
    if len({topic for topic, _ in chains}) < 2:
        return names
    spelt: dict[str, str] = {}
    names |= concept_names(follow_concepts(uses))
    return {key: spelt.setdefault(wording(name), name) for key, name in names.items()}


def _find(
    asked: str,
    names: dict[tuple[str, str], str],
    chains: dict[tuple[str, str], Chain],
    sizes: dict[tuple[str, str], int],
) -> list[tuple[str, str]]:
    """The chains that the user means."""
    alone, wanted = len({topic for topic, _ in names}) == 1, wording(asked)
    if by_id := [key for key in names if asked == "/".join(key) or (alone and asked == key[1])]:
        return by_id
    bearers: Counter[str] = Counter()
    for key, name in names.items():
        is_person = TYPE_LABELS[chains[key].type] == "person" and name[:1].isupper()
        if wording(name) == wanted or (is_person and wording(name).endswith(f" {wanted}")):
            bearers[name] += sizes[key]
    usual = [name for name, n in bearers.items() if n >= _USUAL_BEARER * bearers.total()]
    meant = usual or [name for name in bearers if wording(name) == wanted]
    if bearers and not meant:
        choices = ", ".join(name for name, _ in bearers.most_common(8))
        raise InputError(f"{asked!r} may be any of {choices}; give the whole name")
    found = [key for key, name in names.items() if name in meant]
    if alone and len(found) > 1:
        ids = ", ".join(chain for _, chain in found[:8])
        raise InputError(f"{len(found)} chains are named {asked!r}; give one's id: {ids}")
    if meant and wording(meant[0]) != wanted:
        log.info("took %r for %r", asked, meant[0])
    return found
