"""Reads each mention of a story into a ``Phrase``."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any

from xcoref.core.records.candidates import Candidate
from xcoref.core.records.document import Document, Token
from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Cluster, Partition
from xcoref.methods.cascade.strategies import unit_rows
from xcoref.methods.default.contexts import Surroundings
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


def read_phrases(chains: Partition, context: Context) -> list[Phrase]:
    """One phrase for each mention, in the order of their ids. A partition's phrases are read once."""
    return context.shared(_read, chains)


def abstract_chains(chains: Partition, phrases: Sequence[Phrase]) -> set[Cluster]:
    """Of the chains of ``phrases``, those that name an event or an abstract thing. A given kind decides."""
    found: dict[Cluster, bool] = {}
    for phrase in phrases:
        chain = chains.of(phrase.mention)
        if chain.kind:
            found[chain] = chain.kind == "event"
        elif phrase.is_noun:
            found[chain] = phrase.is_event and found.get(chain, True)
    return {chain for chain, is_abstract in found.items() if is_abstract}


def _read(chains: Partition, context: Context) -> list[Phrase]:
    phrases = list(map(_PhraseReader(chains, context).read, chains.mentions))
    for phrase in _of_rival_kinds(phrases):
        phrase.has_rival_kind = True
    for n, mark in contrasts(phrases, context.wordnet):
        phrases[n].contrasts.append(mark)
    return phrases


class _PhraseReader:
    def __init__(self, chains: Partition, context: Context) -> None:
        self._analysis, self._wordnet = context.analysis, context.wordnet
        self._vocabulary = context.shared(Vocabulary)
        self._surroundings = {d: Surroundings(d, self._vocabulary) for d in context.documents}
        self._named_at = _named_heads(chains, context)

    def read(self, mention: Candidate) -> Phrase:
        traits = self._analysis.traits(mention)
        phrase = (
            self._event(mention, traits) if self._is_event(mention, traits) else self._entity(mention, traits)
        )
        description = traits.description
        possessor = description.possessor and self._named_at.get((mention.document, description.possessor.i))
        if possessor or description.owners or description.participants:
            phrase.owners = self._participants(description.owners, possessor)
            phrase.participants = self._participants(description.participants, possessor)
        phrase.content = tuple(map(self._vocabulary.stem, description.modifiers + description.complements))
        if phrase.key or phrase.meaning:
            front = mention.document.children(phrase.head.i, "compound", "amod")
            phrase.wording = self._wording(phrase, front)
            phrase.classifiers = frozenset(self._classifiers(phrase, front))
        return phrase

    def _is_event(self, mention: Candidate, traits: Traits) -> bool:
        if mention.kind or traits.category != "thing":
            return (mention.kind or traits.category) == "event"
        if self._vocabulary.is_name(mention.document, traits.description.head):
            return False
        senses = self._wordnet.lexnames(traits.lemma, "n")[:2]  # a "suit" is first of all clothes
        return self._analysis.nouns.category(traits.lemma) == "event" or not _ABSTRACT.isdisjoint(senses)

    def _event(self, mention: Candidate, traits: Traits) -> Phrase:
        vocabulary, document = self._vocabulary, mention.document
        head = _trigger(mention) if mention.kind else traits.description.head
        bag = self._surroundings[document].of(head, _only(head))
        phrase = Phrase(mention, traits, head, "thing", bag, is_event=True)
        if mention.is_pronoun:
            return phrase
        word = vocabulary.word(head)
        after = document.children(head.i, "prt") or document.tokens[head.i + 1 : mention.stop]
        phrase.key, phrase.named = word.stem, bool(traits.entity)
        if not vocabulary.is_name(document, head):
            phrase.meaning = vocabulary.meaning(word, plain(after[0]) if after else "")
        light = word.stem in words.LIGHT_VERBS and not after
        vague = light or word.stem in _REPORTING or not is_content(head)
        phrase.vagueness = _VAGUE if vague else _EVERYDAY * vocabulary.is_everyday(word.stem)
        return phrase

    def _entity(self, mention: Candidate, traits: Traits) -> Phrase:
        document, name = mention.document, traits.name
        head = name.head if name else traits.description.head
        own = range(name.first, name.stop) if name else _only(head)
        # Everybody in the news says things, so speaking tells nothing of who is meant.
        phrase = Phrase(
            mention, traits, head, _sort(traits), self._surroundings[document].of(head, own, _REPORTING)
        )
        if name and traits.entity:
            self._read_name(phrase, name, traits.entity)
        elif not mention.is_pronoun and is_content(head):
            self._read_noun(phrase)
        return phrase

    def _read_noun(self, phrase: Phrase) -> None:
        mention, word = phrase.mention, self._vocabulary.word(phrase.head)
        if self._vocabulary.is_name(mention.document, phrase.head):
            phrase.key, phrase.named = word.form, True
            return
        phrase.key, phrase.meaning = word.base, self._vocabulary.meaning(word)
        if phrase.sort == "time":
            days = (w for w in map(plain, mention.tokens) if w in words.CALENDAR and w.endswith("day"))
            phrase.key = next(days, word.base)
        if phrase.traits.category == "org":
            phrase.members = self._members(mention.document, phrase.head)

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
        vocabulary, last = self._vocabulary, name.document.tokens[name.stop - 1]
        if phrase.sort != "person" and not entity.relation and not vocabulary.is_name(name.document, last):
            word = vocabulary.word(last)
            phrase.meaning = vocabulary.meaning(word)
            phrase.key = word.base if len(name.parts) == 1 else ""
        phrase.named = not phrase.key

    def _classifiers(self, phrase: Phrase, front: Sequence[Token]) -> Iterator[str]:
        document = phrase.mention.document
        keys, name_at = self._vocabulary.keys[document], self._analysis.name_at
        for token in front:
            if name := name_at.get((document, token.i)):
                classifies = name is name_at.get((document, phrase.head.i))  # other names are owners
            else:
                relational = token.pos == "ADJ" and token.text.endswith(_RELATIONAL_ENDINGS)
                classifies = relational or token.pos == "NOUN"
            if classifies and keys[token.i]:
                yield keys[token.i]

    def _wording(self, phrase: Phrase, front: Sequence[Token]) -> Any:
        if not phrase.meaning or (phrase.key in words.ANYONE and not phrase.content):
            return ()
        vector = phrase.meaning.vector
        nouns = tuple(t.lemma for t in front if t.pos in ("NOUN", "ADJ") and t.text.islower())
        return unit_rows(vector + 0.7 * self._vocabulary.direction(nouns)) if nouns else vector

    def _participants(self, names: Sequence[Name], possessor: Participant | None) -> tuple[Participant, ...]:
        entities = [entity for entity in self._analysis.entities_in(names) if entity.relation != "area"]
        return tuple(dict.fromkeys([*map(_participant, entities), *([possessor] if possessor else [])]))


def _named_heads(chains: Partition, context: Context) -> Mapping[tuple[Document, int], Participant | None]:
    """A pronoun counts as the name in its chain: "her aides" are Ortiz's."""
    named: dict[Cluster, Participant] = {}
    for mention in chains.mentions:
        if entity := context.analysis.traits(mention).entity:
            named.setdefault(chains.of(mention), _participant(entity))
    return {(m.document, m.head.i): named.get(chains.of(m)) for m in chains.mentions}


def _of_rival_kinds(phrases: Sequence[Phrase]) -> Iterator[Phrase]:
    """An article that writes both "the trade war" and "the civil war" means two wars."""
    filed: dict[Hashable, list[Phrase]] = defaultdict(list)
    for phrase in phrases:
        if phrase.key and phrase.classifiers:
            filed[phrase.mention.document, phrase.key].append(phrase)
    for alike in filed.values():
        kinds = {phrase.classifiers for phrase in alike}
        yield from (phrase for phrase in alike if any(map(phrase.classifiers.isdisjoint, kinds)))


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
    if word in words.PRONOUN_GENDERS or word.endswith("-old"):
        return "person"
    if traits.category == "pronoun" and traits.plural:
        return "group"
    return _SORT_OF.get(traits.category, "thing")
