"""Tells apart the things that one family of words names: one meeting from another."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from xcoref.cascade.partition import Link, Partition
from xcoref.methods.default.refined.common import Anchors
from xcoref.methods.default.refined.families import Family
from xcoref.methods.default.refined.phrases import Party, Phrase
from xcoref.records.document import Document
from xcoref.resources.matrices import TypeMatrix

Marks = Callable[[Phrase], frozenset[Party]]

_CORE_SHARE = 0.3  # a party in this share of an instance's phrases defines it
_RIVALS = 8  # the instances, largest first, among which a bare phrase chooses
_RIVAL_SUPPORT, _RIVAL_SHARE = 3, 0.5  # phrases, and their share of the main instance's
_ESTABLISHED = 5  # phrases, after which a story has its "the deal"
_NEARNESS, _DECAY = 1.5, 0.6  # the pull of the last phrase in the article, and what a sentence leaves of it
_IN_SENTENCE = 2.0  # the pull of an instance's parties in the same sentence


@dataclass(eq=False)
class Instance:
    """One meeting, deal or group, known by its parties."""

    phrases: list[Phrase] = field(default_factory=list)
    parties: Counter[Party] = field(default_factory=Counter)
    support: int = 0  # the phrases that name parties
    certainty: dict[Phrase, float] = field(default_factory=dict)  # of the phrases that could be another's
    sentences: dict[Document, list[int]] = field(default_factory=lambda: defaultdict(list))

    def add(self, phrases: Sequence[Phrase], parties: frozenset[Party]) -> None:
        self.phrases += phrases
        self.support += len(phrases)
        self.parties.update(dict.fromkeys(parties, len(phrases)))
        for phrase in phrases:
            self.sentences[phrase.document].append(phrase.said.head.sentence)

    def admits(self, parties: frozenset[Party]) -> bool:
        return not self.parties.keys().isdisjoint(parties) and not self.contradicts(parties)

    def contradicts(self, parties: frozenset[Party]) -> bool:
        """Whether a person or country of one stands where the other has another."""
        core = {party for party, n in self.parties.items() if n >= _CORE_SHARE * self.support}
        ours, theirs = ({_kind(p) for p in side} for side in (parties - core, core - parties))
        return bool(ours & theirs & {"person", "country"})


def _kind(party: Party) -> str:
    return "country" if isinstance(party, str) else party.category


def split_family(phrases: Sequence[Phrase], marks: Marks) -> list[Instance]:
    """Phrases that name parties make the instances. The others go to the one that their context suggests."""
    groups: dict[frozenset[Party], list[Phrase]] = defaultdict(list)
    others: dict[frozenset[str], Instance] = defaultdict(Instance)
    for phrase in phrases:
        if phrase.is_another:
            others[phrase.contrast].phrases.append(phrase)
        else:
            groups[marks(phrase)].append(phrase)
    bare = groups.pop(frozenset(), [])
    found: list[Instance] = []
    undecided: list[tuple[Phrase, list[Instance]]] = []
    for parties in sorted(groups, key=lambda parties: (-min(len(parties), 2), -len(groups[parties]))):
        options = [instance for instance in found if instance.admits(parties)]
        if len(options) > 1 and len(parties) == 1:
            undecided += [(phrase, options) for phrase in groups[parties]]
            continue
        if not options:
            found.append(Instance())
        best = max(options or found[-1:], key=lambda instance: sum(instance.parties[p] for p in parties))
        best.add(groups[parties], parties)
    for phrase, options in undecided:
        _choose(phrase, options).phrases.append(phrase)
    for stray in _strays(found, len(bare)):
        found.remove(stray)
        bare += stray.phrases
    rivals = sorted(found, key=lambda instance: -instance.support)[:_RIVALS]
    # A story that mostly says just "the bridge" has one bridge, and a lone other does not rival it.
    if len(bare) > 2 * sum(instance.support for instance in rivals[1:]):
        least = max(_RIVAL_SUPPORT, _RIVAL_SHARE * rivals[0].support) if rivals else 0
        rivals = [i for i in rivals if i is rivals[0] or i.support >= least]
    if not rivals:
        found.append(Instance())
    for phrase in bare:
        _choose(phrase, rivals or found).phrases.append(phrase)
    return [instance for instance in (*found, *others.values()) if instance.phrases]


def _strays(found: Sequence[Instance], bare: int) -> list[Instance]:
    """A lone "the lawsuit in Lima" is the story's lawsuit: it adds a party, and contradicts none."""
    main = max(found, key=lambda instance: instance.support, default=None)
    if main is None or main.support + bare < _ESTABLISHED:
        return []
    return [
        instance
        for instance in found
        if instance is not main
        and len(instance.phrases) == 1
        and instance.phrases[0].said.determiner in ("definite", "demonstrative")
        and not main.contradicts(frozenset(instance.parties))
    ]


def _choose(phrase: Phrase, options: Sequence[Instance]) -> Instance:
    if len(options) == 1:
        return options[0]
    document, here = phrase.document, phrase.said.head.sentence
    around = {phrase.cast.at(document, i) for i in document.sentences[here]}

    def pull(instance: Instance) -> float:
        near = max(
            (_DECAY ** (here - s) for s in instance.sentences.get(document, ()) if s <= here), default=0
        )
        seen = sum(instance.parties[party] for party in around if party) / instance.support
        return math.log(instance.support) + _NEARNESS * near + _IN_SENTENCE * seen

    pulls = [pull(instance) for instance in options]
    best = options[pulls.index(max(pulls))]
    best.certainty[phrase] = 1 / sum(math.exp(value - max(pulls)) for value in pulls)
    return best


def link_family(family: Family, marks: Marks | None, chains: Partition, matrix: TypeMatrix) -> Iterator[Link]:
    """Join each instance's phrases: first those with one head word, then the words."""
    term_of = {phrase: term for term in family for phrase in term.phrases}
    if len(term_of) < 2:
        return
    rank = {term: n for n, term in enumerate(family)}
    for instance in split_family(list(term_of), marks) if marks else [Instance(list(term_of))]:
        anchors = Anchors(chains, matrix)
        # "The 2016 election" and "the 2020 election" cannot merge: the commoner gets the bare phrases.
        numbered = Counter(
            phrase.said.numbers
            for phrase in instance.phrases
            if phrase.said.numbers and not phrase.traits.plural
        )
        # The surest phrase of each word comes first: the others hang from it, and inherit its confidence.
        scores = {p: _typicality(p) * math.sqrt(instance.certainty.get(p, 1.0)) for p in instance.phrases}
        # The later members of a list come last: if one cannot join, it alone stays out.
        ordered = sorted(
            sorted(instance.phrases, key=lambda p: -scores[p]),
            key=lambda p: (p.mention.head.dep == "conj", rank[term_of[p]], -numbered[p.said.numbers]),
        )
        for phrase in ordered:
            term, score = term_of[phrase], scores[phrase]
            reason = f"the same head word, “{term.lemma}”"
            if instance.certainty.get(phrase, 1.0) < 1:
                reason += "; of several such, the context suggests this one"
            yield from anchors.join(term, phrase.mention, "same-head", score, reason)
            yield from anchors.join(
                None, phrase.mention, term.rule or "same-head", term.score * score, term.reason or reason
            )


def _typicality(phrase: Phrase) -> float:
    """ "The deal" is surely the known one. "A deal" or "deals" may be any."""
    if phrase.is_verb:
        return 0.7
    if phrase.parties or phrase.said.determiner in ("definite", "demonstrative", "possessed"):
        return 0.9
    return 0.6 if phrase.said.determiner == "indefinite" else 0.7
