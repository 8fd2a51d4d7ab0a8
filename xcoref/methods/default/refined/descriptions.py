"""S3: descriptions join the names that the articles give them to."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from xcoref.analysis import words
from xcoref.analysis.descriptions import Description
from xcoref.analysis.referents import Referent
from xcoref.analysis.states import leads_a_state
from xcoref.analysis.topic import Analysis, Traits
from xcoref.cascade.context import Context
from xcoref.cascade.partition import Link, Partition
from xcoref.cascade.sieve import Sieve
from xcoref.methods.default.refined.common import Anchors
from xcoref.records.candidates import Candidate
from xcoref.records.chains import ChainType
from xcoref.records.document import Document

_LOOK_BACK = 60  # mentions
_UNNAMED = (ChainType.PERSON_NN, ChainType.GROUP, ChainType.COUNTRY, ChainType.MISC)


@dataclass(frozen=True, kw_only=True)
class Descriptions(Sieve):
    """ "CIA director Ana Ortiz" in one article resolves "the CIA chief" in all of them."""

    name: str = "descriptions"
    number: str = "S3"
    titles: bool = True
    epithets: bool = True
    short_names: bool = True
    min_evidence: float = 1.0

    def __call__(self, chains: Partition, context: Context) -> Iterator[Link]:
        analysis = context.analysis
        bearers = _Bearers(analysis, chains)
        anchors = Anchors(chains, self.matrix)
        for mention in chains.mentions:
            if referent := analysis.traits(mention).referent:
                anchors.seed(referent, mention)
        for mention in chains.mentions:
            traits = analysis.traits(mention)
            if traits.titled:
                referent = analysis.referent_of[traits.titled]
                yield from anchors.join(referent, mention, "title", 0.95, f"it describes {referent.label}")
                continue
            if traits.referent or traits.plural or chains.of(mention).type not in _UNNAMED:
                continue
            found = None
            if traits.category == "person" and self.titles:
                rule, found = "learned-title", bearers.person(mention, traits)
                if not found and self.epithets and (subject := _last_subject(chains, analysis, mention)):
                    reason = "a description with an adjective, right after a sentence about this person"
                    if self.matrix.allows(ChainType.PERSON_NE, chains.of(mention).type):
                        yield Link(subject, mention, "epithet", 0.45, reason)
            elif traits.category in ("org", "place") and self.short_names:
                rule, found = "short-name", bearers.body(mention, traits)
            if found and found[1] >= self.min_evidence:
                referent, evidence = found
                reason = f"the articles describe {referent.label} so, and nobody nearby fits better"
                yield from anchors.join(referent, mention, rule, evidence / (1 + evidence), reason)


def _last_subject(chains: Partition, analysis: Analysis, mention: Candidate) -> Candidate | None:
    """Who "the radical activist" is, as a subject: the named subject of the sentence before."""
    said, head = analysis.traits(mention).description, mention.head
    adjectives = [t for t in mention.document.children(head.i, "amod") if t.text.islower()]
    if head.dep != "nsubj" or said.determiner != "definite" or not adjectives or len(chains.of(mention)) > 4:
        return None
    if said.participants or said.complements or said.numbers or not words.OTHERS.isdisjoint(said.modifiers):
        return None
    subject = None
    for other in reversed(chains.mentions[max(mention.id - _LOOK_BACK, 0) : mention.id]):
        if other.document is not mention.document:
            break
        if analysis.traits(other).lemma == said.lemma and not other.is_verb:
            return None  # someone was introduced so
        if other.head.sentence == head.sentence - 1 and other.head.dep in ("nsubj", "nsubjpass"):
            subject = other if mention.document.tokens[other.head.head].dep == "ROOT" else subject
    return subject if subject and chains.of(subject).type == ChainType.PERSON_NE else None


class _Bearers:
    """The named people and bodies, by the nouns that the articles use for them."""

    def __init__(self, analysis: Analysis, chains: Partition) -> None:
        self._analysis = analysis
        self._chains = chains
        self._titled: dict[str, dict[Referent, list[Description]]] = defaultdict(lambda: defaultdict(list))
        self._bodies: dict[str, list[Referent]] = defaultdict(list)
        self._sentences: dict[Document, dict[Referent, list[int]]] = defaultdict(lambda: defaultdict(list))
        for name in analysis.names:
            self._sentences[name.document][analysis.referent_of[name]].append(name.head.sentence)
        for referent in analysis.referents:
            if referent.category == "person":
                for title in referent.titles:
                    self._titled[title.description.lemma][referent].append(title.description)
            elif referent.category in ("org", "place"):
                nouns = {part for name in referent.uses for part in name.parts}
                nouns |= set(referent.page.lower().split())
                nouns = {
                    n for n in nouns if analysis.nouns.category(n) == "group" and referent.category == "org"
                }
                nouns |= {title.description.lemma for title in referent.titles}
                if referent.category == "org" and not referent.relation:
                    nouns |= words.ANY_BODY
                if referent.label.endswith(" Union") and referent.relation == "country":
                    nouns.add("bloc")
                for noun in sorted(nouns | (words.STATE_NOUNS if referent.relation == "country" else set())):
                    self._bodies[noun].append(referent)

    def person(self, mention: Candidate, traits: Traits) -> tuple[Referent, float] | None:
        said = traits.description
        if words.OTHERS & set(said.modifiers):
            return None
        fits: dict[Referent, float] = {}
        for lemma in _synonyms(said.lemma):
            for referent, titles in self._titled.get(lemma, {}).items():
                fit = max(self._fit(said, title, referent) for title in titles)
                fits[referent] = max(fit, fits.get(referent, fit))
        excluded = self._analysis.referents_in(said.participants)
        scores = {}
        for referent, fit in fits.items():
            salience = self._salience(referent, mention)
            if fit > 0 and referent not in excluded and (salience or fit >= 2):
                scores[referent] = fit + salience - (2 if said.determiner == "indefinite" else 0)
        best = max(scores, key=lambda r: (scores[r], len(r.uses)), default=None)
        return (best, scores[best]) if best else None

    def _fit(self, said: Description, title: Description, referent: Referent) -> float:
        """How much a description shares with one of a person's titles. 0 rules the person out."""
        analysis = self._analysis
        if said.lemma != title.lemma == "minister" and not leads_a_state(title):
            return 0
        if set(said.modifiers) & words.SUBORDINATE != set(title.modifiers) & words.SUBORDINATE:
            return 0
        owners, known = set(analysis.referents_in(said.owners)), set(analysis.referents_in(title.owners))
        countries = analysis.states.owning(said)
        if countries and referent.country and referent.country not in countries:
            return 0
        bodies, known_bodies = ({r for r in group if r.category == "org"} for group in (owners, known))
        if bodies and not bodies & known_bodies:
            return 0
        same_country = referent.country in countries and not known_bodies
        if countries and not same_country and not owners & known:
            return 0
        ours, theirs = ({*d.modifiers, *d.complements} - words.FORMER for d in (said, title))
        shared = len(ours & theirs) + 2 * (bool(owners & known) or same_country)
        if said.lemma != title.lemma and not shared and said.lemma not in words.LEADERS:
            return 0
        if ours and theirs and not shared:
            return 0
        fit = (
            (1.0 if said.lemma == title.lemma else 0.1)
            + min(shared, 3)
            - 0.5 * len(set(said.modifiers) - theirs)
        )
        if not countries and leads_a_state(said):
            fit += referent.country == analysis.states.home.get(said.document)
        former = bool(set(title.modifiers) & words.FORMER)
        return max(fit - 0.5 * (former != bool(set(said.modifiers) & words.FORMER)), 0)

    def body(self, mention: Candidate, traits: Traits) -> tuple[Referent, float] | None:
        said = traits.description
        owners = [r for r in self._analysis.referents_in(said.owners) if r.relation != "area"]
        if (
            said.determiner not in ("definite", "demonstrative")
            or owners
            or words.OTHERS & set(said.modifiers)
        ):
            return None
        scores = {}
        for referent in self._bodies.get(said.lemma, ()):
            known = {part for name in referent.uses[:20] for part in name.parts}
            known |= {word for title in referent.titles for word in title.description.modifiers}
            # Any epithet can go with a country: "the oil-rich nation". No paper calls its own a regime.
            country = referent.relation == "country" and not said.complements
            abroad = referent.country != self._analysis.states.home.get(said.document)
            if said.lemma == "regime" and not abroad and len(self._bodies["regime"]) > 1:
                continue
            if (country or known >= set(said.modifiers)) and (salience := self._salience(referent, mention)):
                scores[referent] = salience + (0.1 if said.lemma in words.ANY_BODY - known else 0.5)
        best = max(scores, key=lambda r: (scores[r], len(r.uses)), default=None)
        return (best, scores[best]) if best else None

    def _salience(self, referent: Referent, mention: Candidate) -> float:
        """From 0, for someone the article never names, to about 2 for its main and latest subject."""
        sentences = self._sentences[mention.document].get(referent)
        if not sentences:
            return 0
        here = mention.head.sentence
        before = bisect_left(sentences, here + 1)
        distance = here - sentences[before - 1] if before else sentences[0] - here + 2
        return 0.35 * math.log1p(len(sentences)) + 1 / (1 + distance / 2)


def _synonyms(lemma: str) -> list[str]:
    groups = [group for group in words.ROLE_SYNONYMS if lemma in group]
    if lemma in words.ROYALS:
        groups.append(words.ROYALS if lemma == "monarch" else frozenset({"monarch"}))
    elif lemma in words.LEADERS:
        groups.append(words.LEADERS | {"minister"})
    return sorted({lemma}.union(*groups))
