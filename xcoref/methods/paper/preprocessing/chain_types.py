"""The nine chain types, from rank-weighted WordNet senses and name tags (the paper's section 3.1)."""

from __future__ import annotations

from collections.abc import Sequence
from operator import add
from typing import NamedTuple

from xcoref.core.records.candidates import Candidate
from xcoref.core.records.chains import ChainType
from xcoref.methods.cascade.partition import Profile
from xcoref.methods.paper.phrases import DistinctPhrase, NameTag, Wording
from xcoref.methods.paper.preprocessing.names import Names
from xcoref.methods.paper.preprocessing.wording import PhraseTable
from xcoref.resources.wordnet import WordNet

_NAMED_GROUP_SHARE = 0.15


class Scores(NamedTuple):
    """Sums over mentions: W is the heads' WordNet weight for a class, and N counts heads that name it."""

    w_person: float = 0
    w_group: float = 0
    w_country: float = 0
    n_person: int = 0
    n_group: int = 0
    n_country: int = 0
    plural: int = 0
    singular: int = 0
    names: int = 0  # mentions that are names of any kind


def chain_type(s: Scores, title_is_name: bool = False) -> ChainType:
    """The first rule that applies decides."""
    person, group, country = s.w_person + s.n_person, s.w_group + s.n_group, s.w_country + s.n_country
    plural = s.plural > 0 and s.plural >= s.singular
    if not (person or group or country):
        return ChainType.GROUP_NE if s.names or title_is_name else ChainType.MISC
    if person and group:
        if s.n_group > person:
            return ChainType.GROUP_NE
        if s.n_group and plural:
            return ChainType.PERSON_NES
    if person >= max(group, country):
        return ChainType.PERSON_NE if s.n_person else ChainType.PERSON_NNS if plural else ChainType.PERSON_NN
    if group >= country:
        return ChainType.GROUP_NE if s.n_group >= _NAMED_GROUP_SHARE * s.w_group else ChainType.GROUP
    return ChainType.COUNTRY_NE if s.n_country else ChainType.COUNTRY


class Typer:
    """Makes the profile of each single mention of a topic."""

    def __init__(self, mentions: Sequence[Candidate], names: Names, wordnet: WordNet) -> None:
        self.names = names
        self.phrases = list(map(PhraseTable(names).describe, mentions))
        self._scores = {phrase: _scores(phrase, wordnet) for phrase in dict.fromkeys(self.phrases)}

    def __call__(self, mention: Candidate) -> TypedChain:
        return TypedChain(self, mention, self._scores[self.phrases[mention.id]])


class TypedChain:
    """A chain's distinct phrases and its type, kept up to date as it grows."""

    def __init__(self, typer: Typer, mention: Candidate, scores: Scores) -> None:
        self._typer, self._scores, self._title_is_name = typer, scores, False
        phrase = self.phrase(mention)
        self.wordings = {} if phrase.pronoun else {phrase: Wording(mention, 1)}
        self.type = chain_type(scores)

    def phrase(self, mention: Candidate) -> DistinctPhrase:
        return self._typer.phrases[mention.id]

    def take_title(self, title: str) -> None:
        self._title_is_name = self._typer.names.tag(title) is not None
        self.type = chain_type(self._scores, self._title_is_name)

    def absorb(self, other: Profile) -> None:
        assert isinstance(other, TypedChain)
        # Pronouns count only in chains that hold nothing else.
        if bool(self.wordings) == bool(other.wordings):
            self._scores = Scores(*map(add, self._scores, other._scores))
        elif other.wordings:
            self._scores = other._scores
        for phrase, wording in other.wordings.items():
            if own := self.wordings.get(phrase):
                first = own.first if own.first.id < wording.first.id else wording.first
                wording = Wording(first, own.uses + wording.uses)
            self.wordings[phrase] = wording
        self.type = chain_type(self._scores, self._title_is_name)

    def conflicts(self, other: Profile) -> bool:
        return False  # the published methods know no such constraint


def _scores(phrase: DistinctPhrase, wordnet: WordNet) -> Scores:
    if phrase.event:
        return Scores()
    tag = phrase.head.tag
    return Scores(
        *wordnet.class_weights(phrase.head.text, plural=phrase.plural),
        tag is NameTag.PERSON,
        tag is NameTag.GROUP,
        tag is NameTag.COUNTRY,
        phrase.plural,
        phrase.singular,
        phrase.core_is_name,
    )
