"""Reads each mention of a story into a ``Phrase``."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from xcoref.core.records.candidates import Candidate
from xcoref.core.records.document import Document, Token
from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Cluster, Partition
from xcoref.methods.cascade.strategies import unit_rows
from xcoref.methods.default import marks
from xcoref.methods.default.constraints import WEAK, Mark
from xcoref.methods.default.contexts import context_of
from xcoref.methods.default.contrasts import contrasts
from xcoref.methods.default.phrase import Participant, Phrase
from xcoref.methods.default.vocabulary import Vocabulary, is_content
from xcoref.text.analysis import words
from xcoref.text.analysis.entities import NamedEntity
from xcoref.text.analysis.names import Name
from xcoref.text.analysis.nouns import plain
from xcoref.text.analysis.traits import Traits

_SORT_OF = {"person": "person", "people": "group", "org": "group", "place": "place", "time": "time"}
_ABSTRACT = {f"noun.{name}" for name in ("act", "event", "communication", "cognition", "state", "feeling")}
_REPORTING = words.SPEECH_VERBS | {"accord", "report", "state"}
_RELATIONAL_ENDINGS = ("al", "ic", "ar")  # "nuclear" says which kind; "bad" does not
_VAGUE, _EVERYDAY = 0.3, 0.1


class Phrases:
    """A story's phrases, read once, when a sieve first asks for them."""

    def __init__(self, context: Context) -> None:
        self._analysis, self._wordnet = context.analysis, context.wordnet
        self.vocabulary = Vocabulary(context)
        self._all: list[Phrase] = []

    def read(self, chains: Partition) -> list[Phrase]:
        """One phrase for each mention, in the order of their ids."""
        if not self._all:
            self._all = [self._event(m) if self._is_event(m) else self._entity(m) for m in chains.mentions]
            self._add_participants(chains)
            self._add_kinds()
            for n, found in contrasts(self._all, self._wordnet):
                self._all[n].contrasts.append(found)
        return self._all

    def is_abstract(self, chain: Cluster) -> bool:
        """Whether a chain names an event or an abstract thing. The kind that the user gave decides."""
        nouns = [m for m in chain.mentions if not m.is_pronoun or m.kind]
        return chain.kind == "event" or (not chain.kind and bool(nouns) and all(map(self._is_event, nouns)))

    def _is_event(self, mention: Candidate) -> bool:
        traits = self._analysis.traits(mention)
        if mention.kind or traits.category != "thing":
            return (mention.kind or traits.category) == "event"
        if self.vocabulary.is_name(mention.document, traits.description.head):
            return False
        senses = self._wordnet.lexnames(traits.lemma, "n")[:2]  # a "suit" is first of all clothes
        return self._analysis.nouns.category(traits.lemma) == "event" or not _ABSTRACT.isdisjoint(senses)

    def _event(self, mention: Candidate) -> Phrase:
        vocabulary, document, traits = self.vocabulary, mention.document, self._analysis.traits(mention)
        head = _trigger(mention) if mention.kind else traits.description.head
        phrase = Phrase(mention, traits, head, "thing", context_of(vocabulary, document, head, _only(head)))
        if mention.is_pronoun:
            return phrase
        word = vocabulary.word(head)
        after = [*document.children(head.i, "prt"), *document.tokens[head.i + 1 : mention.stop]]
        own = traits.description if traits.description.head is head else None
        description = own or self._analysis.describer.describe(document, head)
        phrase.marks = [*marks.event_marks(self._analysis, description), *self._opposites(word.stem, "v")]
        phrase.key, phrase.named = word.stem, bool(traits.entity)
        if not vocabulary.is_name(document, head):
            phrase.meaning = vocabulary.meaning(word, plain(after[0]) if after else "")
        light = word.stem in words.LIGHT_VERBS and not after
        vague = light or word.stem in _REPORTING or not is_content(head)
        phrase.vagueness = _VAGUE if vague else _EVERYDAY * vocabulary.is_everyday(word.stem)
        return phrase

    def _entity(self, mention: Candidate) -> Phrase:
        traits = self._analysis.traits(mention)
        vocabulary, document, name = self.vocabulary, mention.document, traits.name
        head = name.head if name else traits.description.head
        # Everybody in the news says things, so speaking tells nothing of who is meant.
        bag = context_of(
            vocabulary, document, head, range(name.first, name.stop) if name else _only(head), _REPORTING
        )
        phrase = Phrase(mention, traits, head, _sort(traits), bag)
        if name and traits.entity:
            self._read_name(phrase, name, traits.entity)
        elif mention.is_pronoun or not is_content(head):
            phrase.marks += marks.gender_marks(plain(head))
        elif vocabulary.is_name(document, head):
            phrase.key, phrase.named = vocabulary.word(head).form, True
        else:
            self._read_noun(phrase)
        return phrase

    def _read_noun(self, phrase: Phrase) -> None:
        mention, word = phrase.mention, self.vocabulary.word(phrase.head)
        phrase.key, phrase.meaning = word.base, self.vocabulary.meaning(word)
        if phrase.sort == "time":
            phrase.marks += marks.time_marks(mention.tokens)
            days = (w for w in map(plain, mention.tokens) if w in words.CALENDAR and w.endswith("day"))
            phrase.key = next(days, word.base)
        else:
            phrase.marks += marks.entity_marks(self._analysis, phrase.description)
            phrase.marks += (*marks.gender_marks(word.base), *self._opposites(word.base, "n"))
        if phrase.traits.category == "org":
            phrase.members = self._members(mention.document, phrase.head)
        if phrase.sort != "thing":
            phrase.marks.append(("plural", phrase.traits.plural))
        if (
            phrase.sort == "person"
        ):  # a trade minister is no health minister, in whichever articles they stand
            phrase.marks += [("office", kind) for kind in self._classifiers(mention.document, phrase.head)]

    def _members(self, document: Document, head: Token) -> tuple[str, ...]:
        nouns = self._analysis.nouns
        after = [
            t for p in document.children(head.i, "prep") if p.text == "of" for t in document.children(p.i)
        ]
        people = (
            t for t in (*after, *document.children(head.i, "compound")) if t.tag == "NNS" or t.i < head.i
        )
        lemmas = (t.lemma for t in people if t.pos == "NOUN" and t.lemma not in words.ANYONE)
        return tuple(lemma for lemma in lemmas if nouns.category(lemma) == "person")

    def _read_name(self, phrase: Phrase, name: Name, entity: NamedEntity) -> None:
        """A name that ends in a common noun has that noun's meaning: "Oak Hill Clinic"."""
        last = name.document.tokens[name.stop - 1]
        if (
            phrase.sort != "person"
            and not entity.relation
            and not self.vocabulary.is_name(name.document, last)
        ):
            word = self.vocabulary.word(last)
            phrase.meaning = self.vocabulary.meaning(word)
            if len(name.parts) == 1:
                phrase.key = word.base
                return
        phrase.named = True
        phrase.marks += ("name", entity), ("other", False), ("none", False)
        if phrase.sort != "thing":
            phrase.marks.append(("plural", phrase.sort == "group" and phrase.traits.plural))
        if entity.gender:
            phrase.marks.append(("gender", entity.gender))
        if entity.relation and entity.country:
            phrase.marks.append(("country", entity.country))

    def _opposites(self, word: str, pos: str) -> Iterator[Mark]:
        """Opposites have like vectors and like contexts: "imports" and "exports"."""
        for other in self._wordnet.antonyms(word, pos):
            yield "opposite " + " or ".join(sorted((word, other))), word

    def _classifiers(self, document: Document, head: Token) -> frozenset[str]:
        """The words in front of a noun that say which kind of it is meant."""
        keys, name_at = self.vocabulary.keys[document], self._analysis.name_at
        found = []
        for token in document.children(head.i, "compound", "amod"):
            if name := name_at.get((document, token.i)):
                classifies = name is name_at.get((document, head.i))  # other names are owners
            else:
                relational = token.pos == "ADJ" and token.text.endswith(_RELATIONAL_ENDINGS)
                classifies = relational or token.pos == "NOUN"
            if classifies and keys[token.i]:
                found.append(keys[token.i])
        return frozenset(found)

    def _add_participants(self, chains: Partition) -> None:
        """A pronoun counts as the name in its chain: "her aides" are Ortiz's."""
        named: dict[Cluster, Participant] = {}
        for phrase in self._all:
            if phrase.traits.entity:
                named.setdefault(chains.of(phrase.mention), _participant(phrase.traits.entity))
        at = {(m.document, m.head.i): named.get(chains.of(m)) for m in chains.mentions}
        for phrase in self._all:
            description, stem = phrase.description, self.vocabulary.stem
            possessor = description.possessor and at.get((description.document, description.possessor.i))
            phrase.owners = self._participants(description.owners, possessor)
            phrase.participants = self._participants(description.participants, possessor)
            phrase.content = tuple(map(stem, (*description.modifiers, *description.complements)))
            phrase.wording = self._wording(phrase)

    def _wording(self, phrase: Phrase) -> Any:
        if not phrase.meaning or (phrase.key in words.ANYONE and not phrase.content):
            return ()
        front = phrase.mention.document.children(phrase.head.i, "compound", "amod")
        nouns = tuple(t.lemma for t in front if t.pos in ("NOUN", "ADJ") and t.text.islower())
        return (
            unit_rows(phrase.meaning.vector + 0.7 * self.vocabulary.direction(nouns))
            if nouns
            else phrase.meaning.vector
        )

    def _participants(self, names: Sequence[Name], possessor: Participant | None) -> tuple[Participant, ...]:
        entities = [entity for entity in self._analysis.entities_in(names) if entity.relation != "area"]
        return tuple(dict.fromkeys([*map(_participant, entities), *([possessor] if possessor else [])]))

    def _add_kinds(self) -> None:
        """An article that writes both "the trade war" and "the civil war" means two wars."""
        filed: dict[Hashable, list[tuple[Phrase, frozenset[str]]]] = defaultdict(list)
        for phrase in self._all:
            if phrase.key and (found := self._classifiers(phrase.mention.document, phrase.head)):
                filed[phrase.mention.document, phrase.key].append((phrase, found))
        for rows in filed.values():
            distinct = {found for _, found in rows}
            for phrase, found in rows:
                if any(map(found.isdisjoint, distinct)):
                    phrase.marks += [(f"{WEAK}kind of {phrase.key}", word) for word in found]


def _participant(entity: NamedEntity) -> Participant:
    return entity.country if entity.relation in ("country", "demonym", "capital") else entity


def _only(token: Token) -> range:
    return range(token.i, token.i + 1)


def _trigger(mention: Candidate) -> Token:
    """The word that names the event: "hostage" in "took them hostage", "run" in "on the run"."""
    telling = [t for t in mention.tokens if is_content(t) and t.lemma not in words.LIGHT_VERBS]
    if mention.head in telling or not telling:
        return mention.head
    return next((t for t in telling if t.dep == "dobj" and t.head == mention.head.i), telling[-1])


def _sort(traits: Traits) -> str:
    word = plain(traits.description.head)
    if word in words.MALE_PRONOUNS or word in words.FEMALE_PRONOUNS or word.endswith("-old"):
        return "person"
    if traits.category == "pronoun" and traits.plural:
        return "group"
    return _SORT_OF.get(traits.category, "thing")
