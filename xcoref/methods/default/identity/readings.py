"""Reads each mention into what S4 and S5 compare: its word, its context and its marks."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from xcoref.analysis import words
from xcoref.analysis.names import Name
from xcoref.analysis.nouns import plain
from xcoref.analysis.referents import Referent
from xcoref.analysis.topic import Traits
from xcoref.cascade.context import Context
from xcoref.cascade.partition import Cluster
from xcoref.methods.default.identity import marks
from xcoref.methods.default.identity.contexts import Bag, context_of
from xcoref.methods.default.identity.marks import Mark, Marks
from xcoref.methods.default.identity.vocabulary import Meaning, Vocabulary, is_content
from xcoref.records.candidates import Candidate
from xcoref.records.document import Document, Token

SORTS = ("person", "group", "place", "time", "thing")
_SORT_OF = {"person": "person", "people": "group", "org": "group", "place": "place", "time": "time"}
_ABSTRACT = {f"noun.{field}" for field in ("act", "event", "communication", "cognition", "state", "feeling")}
_REPORTING = words.SPEECH_VERBS | {"accord", "report", "state"}
_RELATIONAL_ENDINGS = ("al", "ic", "ar")  # "nuclear" says which kind; "bad" does not
_VAGUE, _EVERYDAY = 0.3, 0.1


@dataclass(frozen=True, eq=False)
class Reading:
    """One mention. A pronoun has no key and no meaning, and a name no meaning but that of a common noun."""

    mention: Candidate
    head: Token
    context: Bag
    marks: Marks
    key: str = ""  # mentions with one key have the same word
    meaning: Meaning | None = None
    sort: str = "thing"
    named: bool = False
    vagueness: float = 0.0  # the further evidence that its word calls for


class Reader:
    def __init__(self, context: Context) -> None:
        self._analysis, self._wordnet = context.analysis, context.wordnet
        self._vocabulary = context.shared(Vocabulary)

    def is_abstract(self, cluster: Cluster) -> bool:
        """Whether a chain is one for S5. The kind that the user gave decides."""
        if cluster.kind:
            return cluster.kind == "event"
        phrases = [
            traits for m in cluster.mentions if (traits := self._analysis.traits(m)).category != "pronoun"
        ]
        return bool(phrases) and all(map(self._is_abstract, phrases))

    def events(self, mentions: Iterable[Candidate]) -> list[Reading]:
        return self._contrasted([self._event(mention) for mention in mentions if not mention.is_pronoun])

    def entities(self, mentions: Iterable[Candidate]) -> list[Reading]:
        return self._contrasted([self._entity(mention) for mention in mentions])

    def _is_abstract(self, traits: Traits) -> bool:
        if traits.category != "thing":
            return traits.category == "event"
        if self._vocabulary.is_name(traits.description.document, traits.description.head):
            return False
        senses = self._wordnet.lexnames(traits.lemma, "n")[:2]  # a "suit" is first of all clothes
        return self._analysis.nouns.category(traits.lemma) == "event" or not _ABSTRACT.isdisjoint(senses)

    def _event(self, mention: Candidate) -> Reading:
        vocabulary, document, head = self._vocabulary, mention.document, _trigger(mention)
        word = vocabulary.word(head)
        after = [*document.children(head.i, "prt"), *document.tokens[head.i + 1 : mention.stop]]
        particle = plain(after[0]) if after else ""
        found = list(marks.event_marks(self._analysis, self._analysis.describer.describe(document, head)))
        found += self._opposites(word.stem, "v")
        vague = (
            word.stem in _REPORTING or not is_content(head) or (word.stem in words.LIGHT_VERBS and not after)
        )
        return Reading(
            mention,
            head,
            context_of(vocabulary, document, head, range(head.i, head.i + 1)),
            marks.gathered(found),
            word.stem,
            None if vocabulary.is_name(document, head) else vocabulary.meaning(word, particle),
            vagueness=_VAGUE if vague else _EVERYDAY * vocabulary.is_everyday(word.stem),
        )

    def _entity(self, mention: Candidate) -> Reading:
        traits = self._analysis.traits(mention)
        if traits.name and traits.referent:
            return self._name(mention, traits, traits.name, traits.referent)
        vocabulary, document, head = self._vocabulary, mention.document, traits.description.head
        bag, sort = self._around(document, head, range(head.i, head.i + 1)), _sort(traits)
        if mention.is_pronoun or not is_content(head):
            return Reading(mention, head, bag, marks.gathered(marks.gender_marks(plain(head))), sort=sort)
        word = vocabulary.word(head)
        if vocabulary.is_name(document, head):
            return Reading(mention, head, bag, {}, word.form, sort=sort, named=True)
        key = word.base
        if sort == "time":
            found = list(marks.time_marks(mention.tokens))
            key = next(
                (w for w in map(plain, mention.tokens) if w in words.CALENDAR and w.endswith("day")), key
            )
        else:
            found = [*marks.entity_marks(self._analysis, traits.description), *marks.gender_marks(word.base)]
            found += self._opposites(word.base, "n")
        if sort != "thing":
            found.append(("plural", traits.plural))
        if sort == "person":  # a trade minister is no health minister, in whichever articles they stand
            found += [("office", kind) for kind in self._kinds(document, head)]
        return Reading(mention, head, bag, marks.gathered(found), key, vocabulary.meaning(word), sort)

    def _name(self, mention: Candidate, traits: Traits, name: Name, referent: Referent) -> Reading:
        """The "Clinic" of "Oak Hill Clinic" is a common noun, and so is a headline's "Gunman"."""
        vocabulary, document, sort = self._vocabulary, mention.document, _sort(traits)
        bag = self._around(document, name.head, range(name.first, name.stop))
        last = document.tokens[name.stop - 1]
        meaning = None
        if sort != "person" and not referent.relation and not vocabulary.is_name(document, last):
            word = vocabulary.word(last)
            meaning = vocabulary.meaning(word)
            if len(name.parts) == 1:
                return Reading(mention, name.head, bag, {}, word.base, meaning, sort)
        found: list[Mark] = [("name", referent), ("other", False), ("none", False)]
        if sort != "thing":
            found.append(("plural", sort == "group" and traits.plural))
        if referent.gender:
            found.append(("gender", referent.gender))
        if referent.relation and referent.country:
            found.append(("country", referent.country))
        return Reading(mention, name.head, bag, marks.gathered(found), "", meaning, sort, named=True)

    def _around(self, document: Document, head: Token, own: range) -> Bag:
        """Everybody in the news says things, so speaking tells nothing of who is meant."""
        return context_of(self._vocabulary, document, head, own, _REPORTING)

    def _opposites(self, word: str, pos: str) -> Iterator[Mark]:
        """Opposites have like vectors and like contexts: "imports" and "exports"."""
        for other in self._wordnet.antonyms(word, pos):
            yield "opposite " + " or ".join(sorted((word, other))), word

    def _kinds(self, document: Document, head: Token) -> frozenset[str]:
        """The words in front of a noun that say which kind of it is meant."""
        keys, name_at = self._vocabulary.keys[document], self._analysis.name_at
        kinds = []
        for token in document.children(head.i, "compound", "amod"):
            if name := name_at.get((document, token.i)):
                says_kind = name is name_at.get((document, head.i))  # other names are owners
            elif token.pos == "ADJ":
                says_kind = token.text.endswith(_RELATIONAL_ENDINGS)
            else:
                says_kind = token.pos == "NOUN"
            if says_kind and keys[token.i]:
                kinds.append(keys[token.i])
        return frozenset(kinds)

    def _contrasted(self, readings: Sequence[Reading]) -> list[Reading]:
        """An article that writes both "the trade war" and "the civil war" means two wars."""
        filed = defaultdict(list)
        for reading in readings:
            if reading.key and (kinds := self._kinds(reading.mention.document, reading.head)):
                filed[reading.mention.document, reading.key].append((reading, kinds))
        for rows in filed.values():
            for reading, kinds in rows:
                if any(kinds.isdisjoint(other) for _, other in rows):
                    reading.marks[f"{marks.WEAK}kind of {reading.key}"] = kinds
        return list(readings)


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
