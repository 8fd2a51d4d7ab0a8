"""Carries a codebook's concept from the mentions that its terms match to others in their chain.

A wrong mention costs a study more than a missed one, so each way has conditions.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from xcoref.records.chains import Chain, ChainType, Mention
from xcoref.records.result import Result
from xcoref.study.inflection import GATHERINGS, nouns
from xcoref.study.labels import core, is_adjective, is_generic, is_plural, kind_of, label, only_counts

Code = tuple[str, str]  # the concept, and how it was reached

_LEAST_OF_A_CHAIN = 0.3  # of its nouns, those that must have the concept before the others follow
_LEAST_OF_A_THING = 0.25  # the same for the referent of a thing, whose links are the least sure
_STEM = 3  # letters that a name shares with its adjective
_EDITORS = ("user", "judge")  # as the sieve of a merge


def found_mentions(
    result: Result, seeds: Mapping[int, Code], barred: Callable[[Mention], set[str]]
) -> dict[int, Code]:
    """The codes that ``seeds``, which have theirs by their own words, give to other mentions.

    ``barred`` gives the concepts that may not have a mention.
    """
    placed = {n: m.sieve for m in result.merges if m.sieve in _EDITORS for n in (m.left, m.right)}
    listed = [(m, seeds[m.id][0]) for chain in result.chains for m in chain.mentions if m.id in seeds]
    classes, codes = _classes(listed), dict(_shortened(result, listed))
    for chain in result.chains:
        if leading := {m.id: seeds[m.id] for m in chain.mentions if m.id in seeds and _leads(m)}:
            codes |= Spread(
                chain, leading, {m.id: barred(m) for m in chain.mentions}, placed, classes
            ).codes()
    return codes


def _leads(seed: Mention) -> bool:
    """Whether to trust a mention's chain. For its capital, "the Dam" is often joined to some name."""
    lemma = core(seed).lemma
    if kind_of(seed) != "name" or seed.text.lower() not in (f"{a} {lemma}" for a in ("the", "a", "an")):
        return True
    return not (nouns().wordnet.is_common_word(lemma) and nouns().category(lemma) == "thing") or (
        seed.text[-2:].isupper()
    )


def _shortened(result: Result, listed: Sequence[tuple[Mention, str]]) -> Iterator[tuple[int, Code]]:
    """Adjectives that stand for the people whom they describe: "the uninsured" for "uninsured adults"."""
    described: dict[str, set[str]] = {}
    for mention, concept in listed:
        if kind_of(mention) == "people":
            for word in label(mention).split()[:-1]:
                described.setdefault(word, set()).add(concept)
    for mention in (m for chain in result.chains for m in chain.mentions if m.head in described):
        if len(concepts := described[mention.head]) == 1 and is_adjective(mention):
            yield mention.id, (min(concepts), "adjective")


def _classes(listed: Sequence[tuple[Mention, str]]) -> set[str]:
    """The concepts that a story mostly uses for many, like "nurses", and not for one, like "the mayor"."""
    balance: Counter[str] = Counter()
    for mention, concept in listed:
        balance[concept] += 1 if is_generic(mention) else -1
    return {concept for concept, lead in balance.items() if lead > 0}


@dataclass(frozen=True)
class Spread:
    chain: Chain
    seeds: Mapping[int, Code]  # the mentions that have a concept by their own words
    barred: Mapping[int, set[str]]  # the concepts that exclude each mention
    placed: Mapping[int, str]  # who placed a mention by hand: the user or the judge
    classes: set[str]  # the concepts that are a kind of people, and so no one person

    def codes(self) -> Iterator[tuple[int, Code]]:
        referents = [referent.mentions for referent in self.chain.referents]
        concepts = [self._concept_of(mentions) for mentions in referents]
        whole = self._whole(referents, concepts)
        kind = self._kind(self.chain.mentions, whole)
        for mentions, concept in zip(referents, concepts, strict=True):
            editor = next((self.placed[m.id] for m in mentions if m.id in self.placed), "")
            if concept:
                yield from self._members(mentions, (concept, "referent"), self._kind(mentions, concept))
            elif whole and (editor or self._fits(mentions, whole, kind)):
                yield from self._members(mentions, (whole, editor or "chain"), "" if editor else kind)

    def _concept_of(self, mentions: Sequence[Mention]) -> str:
        """The concept of a referent: the one that its terms give it, unless exclusions speak against it.

        A person who is once called "an immigrant" is not thereby a mention of immigrants wherever named.
        """
        votes = Counter(self.seeds[m.id][0] for m in mentions if m.id in self.seeds and self._names(m))
        if not votes:
            return ""
        concept, count = votes.most_common(1)[0]
        against = sum(concept in self.barred[m.id] for m in mentions)
        things = [m for m in mentions if not m.pronoun and not m.applied and kind_of(m) != "people"]
        if self._kind(mentions, concept) == "thing" and count < _LEAST_OF_A_THING * len(things):
            return ""
        return concept if count > against and count >= 2 * (votes.total() - count) else ""

    def _names(self, seed: Mention) -> bool:
        """Whether a mention names its referent, and does not just say what kind of person that is."""
        (concept, how), lemma = self.seeds[seed.id], core(seed).lemma
        if is_plural(seed) or nouns().category(lemma) != "person" or lemma in GATHERINGS | {"family"}:
            return True
        return how != "phrase" and not is_generic(seed) and concept not in self.classes

    def _whole(self, referents: Sequence[Sequence[Mention]], concepts: Sequence[str]) -> str:
        """The concept of the chain. An agency among a country's many bodies does not give it one."""
        sizes: Counter[str] = Counter()
        for mentions, concept in zip(referents, concepts, strict=True):
            sizes[concept] += sum(not m.pronoun for m in mentions)
        total = sizes.total()
        del sizes[""]
        (concept, size), *others = sizes.most_common() or [("", 0)]
        return concept if size >= _LEAST_OF_A_CHAIN * total and size >= 2 * sum(n for _, n in others) else ""

    def _fits(self, mentions: Sequence[Mention], concept: str, wanted: str) -> bool:
        """Whether another referent of the chain is a label for the concept, or of the concept's kind."""
        if any(m.applied for m in mentions):
            return True
        said = [m for m in mentions if not m.pronoun]
        if not said or any(concept in self.barred[m.id] for m in said):
            return False
        kind = Counter(map(kind_of, said)).most_common(1)[0][0]
        if wanted == "people":
            return kind == "people" and any(is_plural(m) or core(m).lemma in GATHERINGS for m in said)
        alike = _is_object(said) or not self._lists_objects[concept]  # money for a dam is not the dam
        return wanted == kind == "thing" and self.chain.type == ChainType.MISC and alike

    @cached_property
    def _lists_objects(self) -> dict[str, bool]:
        seeds: dict[str, list[Mention]] = {}
        for mention in (m for m in self.chain.mentions if m.id in self.seeds):
            seeds.setdefault(self.seeds[mention.id][0], []).append(mention)
        return {concept: _is_object(mentions) for concept, mentions in seeds.items()}

    def _kind(self, mentions: Sequence[Mention], concept: str) -> str:
        """The usual kind of those among ``mentions`` that have the concept by their own words."""
        kinds = Counter(kind_of(m) for m in mentions if self.seeds.get(m.id, ("",))[0] == concept)
        return kinds.most_common(1)[0][0] if kinds else ""

    def _agrees(self, mention: Mention, wanted: str) -> bool:
        """Whether a noun can stand for a concept of this kind. A policy is no label for a person."""
        if not wanted or mention.applied or mention.id in self.placed:
            return True
        kind = kind_of(mention)
        if wanted == "people" and self._of_other_name(mention):
            return False
        if wanted == "thing":
            return kind == "thing" or (kind == "name" and self.chain.type == ChainType.MISC)
        if wanted == "people" or self.chain.type == ChainType.PERSON_NE:
            return kind in ("people", "name") or (kind == "body" and wanted == "people")
        return mention.kind == "entity" and (kind != "thing" or self.chain.type == ChainType.MISC)

    def _of_other_name(self, mention: Mention) -> bool:
        """Whether the listed people have a name, and these another: "Tory leaders" are no "Liberals"."""
        names = [word for word in mention.text[: core(mention).start].split() if word[0].isupper()]
        stems = {word.lower()[:_STEM] for word in names if not only_counts(word)}
        return bool(self._listed_names and stems) and stems.isdisjoint(self._listed_names)

    @cached_property
    def _listed_names(self) -> set[str]:
        heads = [m.text[core(m).start :] for m in self.chain.mentions if m.id in self.seeds]
        named = [head for head in heads if head[:1].isupper()]
        return {head.lower()[:_STEM] for head in named} if len(named) == len(heads) else set()

    def _members(self, mentions: Sequence[Mention], code: Code, wanted: str) -> Iterator[tuple[int, Code]]:
        """The nouns that agree with the ``wanted`` kind, and the pronouns that follow them."""
        follows: dict[str, bool] = {}
        for m in mentions:
            if not m.pronoun or m.id in self.seeds:
                fits = self.seeds[m.id][0] == code[0] if m.id in self.seeds else self._agrees(m, wanted)
                follows[m.doc] = fits and code[0] not in self.barred[m.id]
            placed = m.pronoun and m.id in self.placed
            if (follows.get(m.doc) or placed) and code[0] not in self.barred[m.id]:
                yield m.id, code


def _is_object(mentions: Sequence[Mention]) -> bool:
    """Whether most of these name something that is built or made, by their commonest sense."""
    senses = (nouns().wordnet.lexnames(core(m).lemma, "n")[:1] for m in mentions if m.kind == "entity")
    return 2 * sum(sense == ("noun.artifact",) for sense in senses) > len(mentions)
