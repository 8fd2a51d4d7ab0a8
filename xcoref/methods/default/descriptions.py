"""S3: descriptions join the names that the articles give them to."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from xcoref.analysis import words
from xcoref.analysis.bearers import Bearer
from xcoref.analysis.descriptions import Description
from xcoref.analysis.states import leads_a_state
from xcoref.analysis.topic import Analysis, Traits
from xcoref.cascade.context import Context
from xcoref.cascade.partition import Link, Partition
from xcoref.cascade.sieve import Sieve
from xcoref.methods.default.anchors import Anchors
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
    labels: bool = True
    short_names: bool = True
    min_evidence: float = 1.0

    levels = ("referent",)
    retired = {"epithets": True}

    def __call__(self, chains: Partition, context: Context) -> Iterator[Link]:
        analysis = context.analysis
        bearers = _Bearers(analysis, chains)
        anchors = Anchors(chains, self.matrix)
        for mention in chains.mentions:
            if bearer := analysis.traits(mention).bearer:
                anchors.seed(bearer, mention)
        for mention in chains.mentions:
            traits = analysis.traits(mention)
            if traits.titled:
                bearer = analysis.bearer_of[traits.titled]
                yield from anchors.join(bearer, mention, "title", 0.95, f"it describes {bearer.label}")
                continue
            if traits.bearer or traits.plural or chains.of(mention).type not in _UNNAMED:
                continue
            found = None
            if traits.category == "person" and self.titles:
                rule, found = "learned-title", bearers.person(mention, traits)
            elif traits.category in ("org", "place") and self.short_names:
                rule, found = "short-name", bearers.body(mention, traits)
            if found and found[1] >= self.min_evidence:
                bearer, evidence = found
                reason = f"the articles describe {bearer.label} so, and nobody nearby fits better"
                yield from anchors.join(bearer, mention, rule, evidence / (1 + evidence), reason)


class _Bearers:
    """The named people and bodies, by the nouns that the articles use for them."""

    def __init__(self, analysis: Analysis, chains: Partition) -> None:
        self._analysis = analysis
        self._chains = chains
        self._titled: dict[str, dict[Bearer, list[Description]]] = defaultdict(lambda: defaultdict(list))
        self._bodies: dict[str, list[Bearer]] = defaultdict(list)
        self._sentences: dict[Document, dict[Bearer, list[int]]] = defaultdict(lambda: defaultdict(list))
        for name in analysis.names:
            self._sentences[name.document][analysis.bearer_of[name]].append(name.head.sentence)
        for bearer in analysis.bearers:
            if bearer.category == "person":
                for title in bearer.titles:
                    self._titled[title.description.lemma][bearer].append(title.description)
            elif bearer.category in ("org", "place"):
                nouns = {part for name in bearer.uses for part in name.parts}
                nouns |= set(bearer.page.lower().split())
                nouns = {
                    n for n in nouns if analysis.nouns.category(n) == "group" and bearer.category == "org"
                }
                nouns |= {title.description.lemma for title in bearer.titles}
                if bearer.category == "org" and not bearer.relation:
                    nouns |= words.ANY_BODY
                if bearer.label.endswith(" Union") and bearer.relation == "country":
                    nouns.add("bloc")
                for noun in sorted(nouns | (words.STATE_NOUNS if bearer.relation == "country" else set())):
                    self._bodies[noun].append(bearer)

    def person(self, mention: Candidate, traits: Traits) -> tuple[Bearer, float] | None:
        description = traits.description
        if words.OTHERS & set(description.modifiers):
            return None
        fits: dict[Bearer, float] = {}
        for lemma in _synonyms(description.lemma):
            for bearer, titles in self._titled.get(lemma, {}).items():
                fit = max(self._fit(description, title, bearer) for title in titles)
                fits[bearer] = max(fit, fits.get(bearer, fit))
        excluded = self._analysis.bearers_in(description.participants)
        scores = {}
        for bearer, fit in fits.items():
            salience = self._salience(bearer, mention)
            if fit > 0 and bearer not in excluded and (salience or fit >= 2):
                scores[bearer] = fit + salience - (2 if description.determiner == "indefinite" else 0)
        best = max(scores, key=lambda r: (scores[r], len(r.uses)), default=None)
        return (best, scores[best]) if best else None

    def _fit(self, description: Description, title: Description, bearer: Bearer) -> float:
        """How much a description shares with one of a person's titles. 0 rules the person out."""
        analysis = self._analysis
        if description.lemma != title.lemma == "minister" and not leads_a_state(title):
            return 0
        if set(description.modifiers) & words.SUBORDINATE != set(title.modifiers) & words.SUBORDINATE:
            return 0
        owners, known = set(analysis.bearers_in(description.owners)), set(analysis.bearers_in(title.owners))
        countries = analysis.states.owning(description)
        if countries and bearer.country and bearer.country not in countries:
            return 0
        bodies, known_bodies = ({r for r in group if r.category == "org"} for group in (owners, known))
        if bodies and not bodies & known_bodies:
            return 0
        same_country = bearer.country in countries and not known_bodies
        if countries and not same_country and not owners & known:
            return 0
        ours, theirs = ({*d.modifiers, *d.complements} - words.FORMER for d in (description, title))
        shared = len(ours & theirs) + 2 * (bool(owners & known) or same_country)
        if description.lemma != title.lemma and not shared and description.lemma not in words.LEADERS:
            return 0
        if ours and theirs and not shared:
            return 0
        fit = (
            (1.0 if description.lemma == title.lemma else 0.1)
            + min(shared, 3)
            - 0.5 * len(set(description.modifiers) - theirs)
        )
        if not countries and leads_a_state(description):
            fit += bearer.country == analysis.states.home.get(description.document)
        former = bool(set(title.modifiers) & words.FORMER)
        return max(fit - 0.5 * (former != bool(set(description.modifiers) & words.FORMER)), 0)

    def body(self, mention: Candidate, traits: Traits) -> tuple[Bearer, float] | None:
        description = traits.description
        owners = [r for r in self._analysis.bearers_in(description.owners) if r.relation != "area"]
        if (
            description.determiner not in ("definite", "demonstrative")
            or owners
            or words.OTHERS & set(description.modifiers)
        ):
            return None
        scores = {}
        for bearer in self._bodies.get(description.lemma, ()):
            known = {part for name in bearer.uses[:20] for part in name.parts}
            known |= {word for title in bearer.titles for word in title.description.modifiers}
            # Any epithet can go with a country: "the oil-rich nation". No paper calls its own a regime.
            country = bearer.relation == "country" and not description.complements
            abroad = bearer.country != self._analysis.states.home.get(description.document)
            if description.lemma == "regime" and not abroad and len(self._bodies["regime"]) > 1:
                continue
            if (country or known >= set(description.modifiers)) and (
                salience := self._salience(bearer, mention)
            ):
                scores[bearer] = salience + (0.1 if description.lemma in words.ANY_BODY - known else 0.5)
        best = max(scores, key=lambda r: (scores[r], len(r.uses)), default=None)
        return (best, scores[best]) if best else None

    def _salience(self, bearer: Bearer, mention: Candidate) -> float:
        """From 0, for someone the article never names, to about 2 for its main and latest subject."""
        sentences = self._sentences[mention.document].get(bearer)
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
