"""S4: groups of persons, with their members and labels, and countries with their agents."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from xcoref.analysis import words
from xcoref.analysis.descriptions import counted
from xcoref.cascade.context import Context
from xcoref.cascade.partition import Link, Partition
from xcoref.cascade.sieve import Sieve
from xcoref.methods.default.refined.common import Anchors
from xcoref.methods.default.refined.countries import join_countries
from xcoref.methods.default.refined.families import Family, Term, find_families
from xcoref.methods.default.refined.instances import link_family
from xcoref.methods.default.refined.members import join_members
from xcoref.methods.default.refined.phrases import Cast, Phrase
from xcoref.methods.default.refined.rest import cluster_rest
from xcoref.records.chains import ChainType
from xcoref.records.document import Document

_TYPES = frozenset({ChainType.PERSON_NNS, ChainType.GROUP})
_SMALL_COUNTS = frozenset({"two", "three", "2", "3"}) | words.ORDINALS  # these recur by chance


@dataclass(frozen=True, kw_only=True)
class Groups(Sieve):
    """Named bodies and countries take in their people; then the labels of unnamed groups form families."""

    name: str = "groups"
    number: str = "S4"
    members: bool = True
    countries: bool = True
    home_country: bool = True
    collectives: bool = True
    min_evidence: float = 0.8
    context_weight: float = 1.0
    wordnet_weight: float = 0.3
    max_distance: float = 0.4

    def __call__(self, chains: Partition, context: Context) -> Iterator[Link]:
        analysis = context.analysis
        if self.members:
            yield from join_members(chains, Cast(chains, analysis), self.matrix)
        if self.countries:
            yield from join_countries(chains, analysis, self.matrix, self.home_country)
        cast = Cast(chains, analysis)
        types = _TYPES & self.matrix.types
        yield from self._same_person(chains, cast)
        phrases = cast.phrases(types)
        yield from self._same_count(chains, phrases)
        terms = _terms(phrases)
        families = find_families(terms, context, self.min_evidence, self.context_weight, self.wordnet_weight)
        if self.collectives:
            _add_collectives(families)
        for family in families:
            yield from link_family(family, Phrase.owners, chains, self.matrix)
        if self.max_distance:
            yield from cluster_rest(chains, cast, context.embeddings, types, self.matrix, self.max_distance)

    def _same_person(self, chains: Partition, cast: Cast) -> Iterator[Link]:
        """An unnamed "the officer" holds within an article, "the Lima officer" across them."""
        anchors = Anchors(chains, self.matrix)
        introduced: dict[tuple[Document, str], Phrase] = {}
        for phrase in cast.phrases({ChainType.PERSON_NN}):
            said = phrase.said
            first = introduced.get((phrase.document, said.lemma))
            if said.determiner == "indefinite":
                introduced[phrase.document, said.lemma] = phrase
            elif first and _takes_up(phrase, first):
                reason = f"the article has just introduced a “{said.lemma}”"
                yield Link(first.mention, phrase.mention, "introduced", 0.7, reason)
                continue
            scope = None if said.owners or said.modifiers else phrase.document
            key = said.lemma, said.modifiers, phrase.parties, scope
            if not phrase.is_another and (said.determiner == "definite" or said.owners):
                yield from anchors.join(key, phrase.mention, "same-description", 0.6, "the same description")

    def _same_count(self, chains: Partition, phrases: Sequence[Phrase]) -> Iterator[Link]:
        """ "People" alone could be anyone, but "fourteen people" are the same in each article."""
        anchors = Anchors(chains, self.matrix)
        for phrase in phrases:
            said = phrase.said
            if phrase.is_vague and not phrase.is_another and not _SMALL_COUNTS.issuperset(said.numbers):
                key = said.lemma, said.numbers, phrase.owners()
                yield from anchors.join(key, phrase.mention, "same-description", 0.7, "the same count")


def _takes_up(phrase: Phrase, first: Phrase) -> bool:
    """ "The guard" takes up "a prison guard" if it says nothing new."""
    known = phrase.said.determiner in ("definite", "demonstrative") and not phrase.is_another
    return known and set(phrase.said.modifiers) <= set(first.content) and phrase.parties <= first.parties


def _terms(phrases: Sequence[Phrase]) -> list[Term]:
    """One term a head word. "People" and "group" say too little, and are left to the rest of the phrase."""
    terms: dict[str, Term] = {}
    for phrase in phrases:
        lemma = phrase.said.lemma
        if lemma in ("member", "participant"):  # "the convoy's members"
            wholes = [
                t for t in phrase.document.children(phrase.said.head.i, "compound", "poss") if t.pos == "NOUN"
            ]
            lemma = phrase.cast.analysis.nouns.lemma(wholes[-1]) if wholes else lemma
        if lemma not in words.ANYONE and lemma not in words.PARTITIVES:
            terms.setdefault(lemma, Term(lemma, "n")).phrases.append(phrase)
    return list(terms.values())


def _made_of(phrase: Phrase) -> list[str]:
    document = phrase.document
    preps = [prep for prep in document.children(phrase.said.head.i, "prep") if prep.text == "of"]
    nouns = [counted(document, noun) for prep in preps for noun in document.children(prep.i, "pobj")]
    return [phrase.cast.analysis.nouns.lemma(noun) for noun in nouns]


def _add_collectives(families: Sequence[Family]) -> None:
    """A convoy joins its farmers if the articles twice say "farmer convoy" or "convoy of farmers"."""
    family_of = {term.lemma: family for family in families for term in family}
    terms = [term for family in families for term in family]
    people = {term.lemma for term in terms if term.phrases[0].traits.category == "people"}
    for term in (term for term in terms if term.lemma not in people):
        made_of = [word for phrase in term.phrases for word in _made_of(phrase) if word in people]
        beside = Counter(made_of + [w for p in term.phrases for w in p.said.modifiers[-1:] if w in people])
        if not beside or beside.most_common(1)[0][1] < 2:
            continue
        home = family_of[beside.most_common(1)[0][0]]
        reason = f"the articles say who the “{term.lemma}” is made up of"
        # Whoever else it is said to be made up of, "a convoy of growers", comes along.
        for moved in [term, *(t for word in dict.fromkeys(made_of) for t in family_of[word])]:
            if family_of[moved.lemma] is not home:
                family_of[moved.lemma].remove(moved)
                home.append(moved)
                family_of[moved.lemma] = home
                moved.rule, moved.score, moved.reason = "collective", 0.8, reason
