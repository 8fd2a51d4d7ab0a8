"""Terms that a codebook may lack, and concepts for a user who has no codebook yet."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from xcoref.core.records.chains import Chain, Mention
from xcoref.core.records.result import Result
from xcoref.study.codebook import Codebook
from xcoref.study.codebook_tables import concept_key
from xcoref.study.coding import LISTED, Coder
from xcoref.study.inflection import nouns
from xcoref.study.labels import is_adjective, is_plural, kind_of, label
from xcoref.study.terms import bare
from xcoref.text.analysis.words import word_set

SHOWN = 25  # for each concept
EXAMPLES = 5
_FEWEST_ALIKE = 3  # articles, for a term that only its surroundings speak for
_LEAST_EVIDENCE = 0.2  # for each mention; below it lie everyday nouns that were found once
_USUAL = 0.6  # the share of a noun's mentions from which its longer term stands in for it
_GENERAL = 8  # senses from "person" up to WordNet's root
_NEIGHBOURS = 3  # words on each side of a mention
_WORD = re.compile(r"[^\W\d_]+")
# Nouns for people that say little without the word before them: "refugee families".
_PEOPLE = word_set(
    """people person individual man woman child kid boy girl baby toddler infant minor teen teenager youth
    adult parent mother father family population community"""
)
_VAGUE = word_set("people person individual man woman other one those folk member thing stuff part time way")


@dataclass
class Proposal:
    term: str
    mentions: int = 0
    articles: int = 0
    stories: int = 0
    found: int = 0  # of its mentions, those that coreference gave the concept
    likeness: float = 0.0  # summed: how much their surroundings resemble those of the listed mentions
    examples: list[Any] = field(default_factory=list)
    found_examples: list[Any] = field(default_factory=list)
    last: tuple[str, str] | None = None

    def count(self, story: Result, mention: Mention) -> bool:
        """Count a mention. Returns whether it is the first in its article."""
        first = self.last != (story.topic, mention.doc)
        self.mentions += 1
        self.articles += first
        self.stories += not self.last or self.last[0] != story.topic
        self.last = story.topic, mention.doc
        return first


@dataclass
class TermCount:
    """What a term would count. Pronouns are left out."""

    mentions: int = 0
    new: int = 0  # of these, those that the concept does not have yet
    articles: int = 0
    stories: int = 0
    labels: Counter[str] = field(default_factory=Counter)
    examples: list[Any] = field(default_factory=list)


def term_count(
    stories: Iterable[Result],
    codebook: Codebook | None,
    concept: str,
    term: str,
    example: Callable[[Result, Mention], object] = lambda story, mention: mention,
) -> TermCount:
    """The mentions that a term would list for a concept, with an example from each of the first articles."""
    alone = Codebook({concept: term})
    [(concept, texts)] = alone.include.items()
    edited = codebook.with_terms(concept, term) if codebook else alone
    concept = next(name for name in edited.include if concept_key(name) == concept_key(concept))
    count = TermCount()
    for story in stories:
        coder, docs = Coder(edited, story), set()
        for mention in story.mentions:
            if mention.pronoun or not any(t.text in texts for t in coder.inclusions(mention)):
                continue
            if coder.by_wording(mention) == (concept, LISTED):
                count.mentions += 1
                count.new += mention.code != concept
                count.labels[label(mention)] += 1
                if mention.doc not in docs and len(count.examples) < EXAMPLES:
                    count.examples.append(example(story, mention))
                docs.add(mention.doc)
        count.articles += len(docs)
        count.stories += bool(docs)
    return count


def _nouns(story: Result) -> Iterator[tuple[Chain, Mention, tuple[str, ...]]]:
    """Each noun phrase by article, with the terms that would match it: its noun, and its last two words."""
    found = ((m, c) for c in story.chains for m in c.mentions if m.kind == "entity" and not m.pronoun)
    for mention, chain in sorted(found, key=lambda pair: pair[0].id):
        if terms := _terms(label(mention)):
            yield chain, mention, terms


@lru_cache(maxsize=1 << 14)
def _terms(label: str) -> tuple[str, ...]:
    name = re.sub(r"[|*?;,()]", " ", label).split()
    if not name or not any(map(str.isalpha, name[-1])):
        return ()
    return tuple(" ".join(name[-n:]) for n in range(1, min(len(name), 2) + 1))


def _surroundings(mention: Mention, text: str) -> set[str]:
    """The words that describe a mention, and those next to it."""
    first, stop = mention.sentence_span
    head = mention.head_span[1]
    before = _WORD.findall(text[max(first, mention.start - 60) : mention.start].lower())[-_NEIGHBOURS:]
    after = _WORD.findall(text[head : min(stop, head + 60)].lower())[:_NEIGHBOURS]
    return {*label(mention).split()[:-1], *(f"<{word}" for word in before), *(f">{word}" for word in after)}


def _senses(noun: str) -> frozenset[int]:
    """A noun's commonest sense in WordNet, with those just above it unless they are very general."""
    wordnet = nouns().wordnet
    own = wordnet.synsets(noun, "n")[:1]
    above = (parent for sense in own for parent in wordnet.hypernyms(sense))
    return frozenset([*own, *(parent for parent in above if len(wordnet.ancestors(parent)) > _GENERAL)])


def _usual_terms(found: dict[str, Proposal]) -> dict[str, Proposal]:
    """Prefers "border crosser" to "crosser" if it covers most of its mentions, or of the found ones."""
    kept = {term: proposal for term, proposal in found.items() if term not in _VAGUE}
    for term, proposal in found.items():
        noun = term.rpartition(" ")[2]
        if noun != term and noun in found and noun not in _VAGUE:
            usual = proposal.mentions >= _USUAL * found[noun].mentions and proposal.mentions > 1
            if usual or proposal.found >= max(2, _USUAL * found[noun].found):
                kept.pop(noun, None)
            elif noun not in _PEOPLE or proposal.articles < _FEWEST_ALIKE:
                del kept[term]
    return kept


class Proposer:
    """Proposes terms for each concept. Call ``learn`` with every story, and then ``count`` with each again.

    A term ranks high if coreference found its mentions, or if the words around them are those around the
    listed mentions and not those around other nouns of their kind (a naive Bayes score), or if WordNet has
    it next to a listed noun.
    """

    def __init__(self, codebook: Codebook) -> None:
        self._codebook = codebook
        self._kinds: dict[str, Counter[str]] = {concept: Counter() for concept in codebook.include}
        self._around: dict[str, Counter[str]] = {concept: Counter() for concept in codebook.include}
        self._around_kind: dict[str, Counter[str]] = defaultdict(Counter)  # "" counts the mentions
        self._found: dict[str, dict[str, Proposal]] = {concept: {} for concept in codebook.include}
        self._found_for: dict[str, set[str]] = defaultdict(set)  # the concepts that each noun was found for

    def learn(self, story: Result) -> None:
        texts = {article.id: article.text for article in story.articles}
        for _, mention, terms in _nouns(story):
            kind = kind_of(mention)
            around = {""} if kind == "name" else {"", *_surroundings(mention, texts[mention.doc])}
            self._around_kind[kind].update(around)
            if mention.coded_by == LISTED:
                self._kinds[mention.code][kind] += 1
                self._around[mention.code].update(around)
            elif mention.code:
                self._found_for[terms[0]].add(mention.code)

    def count(self, story: Result, example: Callable[[Chain, Mention], object]) -> None:
        texts = {article.id: article.text for article in story.articles}
        coder = Coder(self._codebook, story)
        by_kind: dict[str, list[str]] = defaultdict(list)
        for concept, kinds in self._kinds.items():
            if kinds and (kind := kinds.most_common(1)[0][0]) != "name":  # all names are used alike
                by_kind[kind].append(concept)
        for chain, mention, terms in _nouns(story):
            if mention.coded_by == LISTED:
                continue
            kind = "people" if is_adjective(mention) else kind_of(mention)
            alike = [mention.code] if mention.code else by_kind[kind]
            # An accepted term takes all its mentions, so those of another kind count too.
            if not (concepts := sorted(self._found_for[terms[0]].union(alike))):
                continue
            around, barred = _surroundings(mention, texts[mention.doc]), coder.barred(mention)
            for concept in concepts:
                if concept in barred:
                    continue
                likeness = self._likeness(concept, kind, around) if concept in alike else 0.0
                found = mention.code == concept
                for term in terms:
                    proposal = self._found[concept].setdefault(term, Proposal(term))
                    proposal.found += found
                    proposal.likeness += likeness
                    examples = proposal.found_examples if found else proposal.examples
                    if (proposal.count(story, mention) or not examples) and len(examples) < EXAMPLES:
                        examples.append(example(chain, mention))

    def _likeness(self, concept: str, kind: str, around: set[str]) -> float:
        """The log odds that a mention with these surroundings is a listed one, within -3 and 3."""
        ours, everyone = self._around[concept], self._around_kind[kind]
        prior = min(ours[""] / max(everyone[""], 1), 0.9) or 1e-6
        # Each word's share of listed mentions, drawn towards the prior where the word is rare.
        shares = (min(1.0, (ours[word] + 4 * prior) / (everyone[word] + 4)) for word in sorted(around))
        return max(-3.0, min(3.0, sum(math.log(share / prior) for share in shares)))

    def ranked(self, concept: str) -> list[Proposal]:
        heads = {label.rpartition(" ")[2].lower() for label in self._codebook.include[concept]} - _VAGUE
        senses = frozenset().union(*map(_senses, heads))

        def akin(p: Proposal) -> bool:
            noun = p.term.rpartition(" ")[2]
            return noun not in heads and noun not in _PEOPLE and not senses.isdisjoint(_senses(noun))

        def evidence(p: Proposal) -> float:
            return 3 * p.found + max(0.0, p.likeness) + 2 * p.mentions * akin(p)

        def score(p: Proposal) -> float:
            return evidence(p) / (p.mentions + 5) * math.log(1 + p.articles)

        rejected = {bare(term).lower() for term in self._codebook.exclude[concept]}
        counted = {t: p for t, p in self._found[concept].items() if rejected.isdisjoint((t, t.split()[-1]))}
        sound = [
            p for p in _usual_terms(counted).values() if p.found or p.articles >= _FEWEST_ALIKE or akin(p)
        ]
        narrower: dict[str, Proposal] = {}
        ranked = [p for p in sound if evidence(p) > _LEAST_EVIDENCE * p.mentions]
        ranked.sort(key=lambda p: (-score(p), p.term))
        # One longer term for each noun, or the many kinds of "child" crowd out the other nouns.
        return [
            p for p in ranked if " " not in p.term or narrower.setdefault(p.term.rpartition(" ")[2], p) is p
        ][:SHOWN]


class Recurring:
    """The groups and things that stories return to, as a start for a codebook."""

    def __init__(self) -> None:
        self._found: dict[str, dict[str, Proposal]] = {"people": {}, "thing": {}}

    def count(self, story: Result, example: Callable[[Chain, Mention], object]) -> None:
        for chain, mention, terms in _nouns(story):
            kind = kind_of(mention)
            if kind == "thing" or (kind == "people" and is_plural(mention)):
                for term in terms:
                    proposal = self._found[kind].setdefault(term, Proposal(term))
                    proposal.found += len(chain.mentions) > 1
                    if proposal.count(story, mention) and len(proposal.examples) < EXAMPLES:
                        proposal.examples.append(example(chain, mention))

    def ranked(self, kind: str) -> list[Proposal]:
        """A noun that all English uses often, such as "issue", needs more mentions to rank as high."""

        def score(p: Proposal) -> float:
            everyday = sum(nouns().wordnet.sense_counts(p.term.rpartition(" ")[2], "n"))
            return math.sqrt(p.found * p.articles) / math.log(4 + everyday)

        sound = (p for p in _usual_terms(self._found[kind]).values() if p.articles > 1 and p.found)
        return sorted(sound, key=lambda p: (-score(p), p.term))[:SHOWN]
