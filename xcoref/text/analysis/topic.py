"""The analysis of one topic: its names, their entities, and the traits of any phrase."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from xcoref.core.records.candidates import Candidate, span_head
from xcoref.core.records.document import Document, Token
from xcoref.resources.gazetteer import Gazetteer
from xcoref.resources.wordnet import WordNet
from xcoref.text.analysis import words
from xcoref.text.analysis.boilerplate import boilerplate
from xcoref.text.analysis.descriptions import Describer, Description, counted, trigger
from xcoref.text.analysis.entities import NamedEntity
from xcoref.text.analysis.entity_finder import EntityFinder
from xcoref.text.analysis.name_finder import NameFinder
from xcoref.text.analysis.names import Name
from xcoref.text.analysis.nouns import Nouns, nouns_of, plain
from xcoref.text.analysis.states import States
from xcoref.text.analysis.titles import Title, TitleReader


@dataclass(frozen=True, eq=False)
class Traits:
    """What one mention is, taken alone."""

    category: str  # pronoun, person, people, org, place, time, event or thing
    description: Description
    plural: bool
    name: Name | None = None
    entity: NamedEntity | None = None
    located: bool = False  # the name says where
    titled: Name | None = None  # the name that this mention is a title or apposition of

    @property
    def lemma(self) -> str:
        return self.description.lemma


class Analysis:
    """Built from the documents alone, so given and found mentions are read alike."""

    def __init__(self, documents: Sequence[Document], wordnet: WordNet, gazetteer: Gazetteer) -> None:
        self.documents = documents
        self.nouns = nouns_of(wordnet)
        self.skipped = {document: self._skipped(document) for document in documents}
        self.names = self._find_names(gazetteer)
        self.name_at = {(n.document, i): n for n in self.names for i in range(n.first, n.stop)}
        self.describer = Describer(self.nouns, self.name_at)
        reader = TitleReader(self.nouns, self.describer, self.name_at)
        self.titles = {name: reader.read(name) for name in self.names}
        self.entity_of = self._find_entities(gazetteer)
        self._drop_odd_titles()
        self.entities = list(dict.fromkeys(self.entity_of[name] for name in self.names))
        self._title_at = self._index_titles()
        self.compounds = Counter(
            (self.entity_of[n], n.document.tokens[n.head.head].lemma.lower())
            for n in self.names
            if n.head.dep in ("compound", "nmod", "amod")
        )
        self.states = self._find_states(gazetteer)
        self._traits: dict[tuple[Document, int, int, int], Traits] = {}

    def traits(self, mention: Candidate) -> Traits:
        key = mention.document, mention.first, mention.stop, mention.head.i
        if key not in self._traits:
            self._traits[key] = self._read(mention)
        return self._traits[key]

    def entities_in(self, names: Sequence[Name]) -> list[NamedEntity]:
        return list(dict.fromkeys(self.entity_of[name] for name in names))

    def front_title(self, name: Name) -> Title | None:
        titles = self.titles[name]
        return titles[0] if titles and titles[0].rule == "title" else None

    def _skipped(self, document: Document) -> frozenset[int]:
        return boilerplate(document)

    def _find_names(self, gazetteer: Gazetteer) -> list[Name]:
        return NameFinder(self.nouns, gazetteer).find(self.documents, self.skipped)

    def _find_entities(self, gazetteer: Gazetteer) -> dict[Name, NamedEntity]:
        return EntityFinder(self.names, self.titles, self.nouns, gazetteer).entity_of

    def _find_states(self, gazetteer: Gazetteer) -> States:
        return States(self.entity_of, self.names, gazetteer)

    def _drop_odd_titles(self) -> None:
        """A person is not "a deal", nor a firm "a lawyer": such pairs are faults of the parse."""
        for entity in dict.fromkeys(self.entity_of.values()):
            for name in entity.uses:
                self.titles[name] = [t for t in self.titles[name] if self._suits(t, entity)]
            entity.titles = [title for name in entity.uses for title in self.titles[name]]

    def _suits(self, title: Title, entity: NamedEntity) -> bool:
        is_person = self.nouns.category(title.description.lemma) == "person"
        return entity.category != "people" and is_person == (entity.category == "person")

    def _index_titles(self) -> dict[tuple[Document, int], tuple[Name, Title]]:
        index: dict[tuple[Document, int], tuple[Name, Title]] = {}
        for name, titles in self.titles.items():
            for title in titles:
                index.setdefault((name.document, title.description.head.i), (name, title))
        return index

    def _read(self, mention: Candidate) -> Traits:
        document = mention.document
        if mention.is_pronoun:
            description = self.describer.describe(document, mention.head, range(0))
            return Traits("pronoun", description, plain(mention.head) in words.PLURAL_PRONOUNS)
        head = counted(document, self._mended_head(mention), mention.stop)
        if (inner := trigger(document, head, self.nouns)).i in range(mention.first, mention.stop):
            head = inner
        name = self.name_at.get((document, head.i))
        titled, title = self._title_at.get((document, head.i), (None, None))
        if mention.kind == "event":
            titled, title = None, None
        if titled and mention.first <= titled.first < mention.stop:
            name, head = titled, titled.head
        if name and _is_fragment(mention, name) and self.entity_of[name].category != "person":
            name = None
        if name and (mention.kind != "event" or self.entity_of[name].category == "thing"):
            entity = self.entity_of[name]
            description = self.describer.describe(document, name.head)
            plural = name.head.tag in ("NNS", "NNPS")
            return Traits(
                entity.category, description, plural, name, entity, located=_is_located(name, self.nouns)
            )
        description = title.description if title else self.describer.describe(document, head)
        plural = head.tag in ("NNS", "NNPS") or description.lemma == "people"
        return Traits(
            self._category(mention, head, description.lemma, plural), description, plural, titled=titled
        )

    def _mended_head(self, mention: Candidate) -> Token:
        """A span that ends in a name after a title is headed by the name, whatever the parse says."""
        last = mention.tokens[-1]
        name = self.name_at.get((mention.document, last.i))
        title = self.front_title(name) if name else None
        return last if title and mention.head.i in title.extent else _past_preposition(mention)

    def _category(self, mention: Candidate, head: Token, lemma: str, plural: bool) -> str:
        if mention.kind == "event" or (head.pos in ("VERB", "AUX") and mention.kind is None):
            return "event"
        if head.ent in ("DATE", "TIME") and self.nouns.category(lemma) != "event":
            return "time"
        category = self.nouns.category(lemma) if head.pos != "ADJ" else "thing"
        if category == "person":
            return "people" if plural else "person"
        if lemma == "group":
            return "org"
        if lemma in words.COUNTRY_NOUNS:
            return "place"
        return {"group": "org", "quantity": "thing"}.get(category, category)


def _is_located(name: Name, nouns: Nouns) -> bool:
    """Whether a name says where: "in Lima", "flew to Lima", "the Lima summit"."""
    tokens, head = name.document.tokens, name.head
    parent = tokens[head.head]
    if head.dep == "compound":
        return nouns.category(nouns.lemma(parent)) not in ("person", "group")
    if head.dep == "pobj" and plain(parent) in ("in", "at", "near", "outside", "inside", "around", "across"):
        return True
    verb = tokens[parent.head] if head.dep == "pobj" and plain(parent) in ("to", "from", "into") else parent
    if head.dep not in ("pobj", "dobj"):
        return False
    return verb.lemma in ("visit", "trip") or nouns.wordnet.lexnames(verb.lemma, "v")[:1] == ("verb.motion",)


def _is_fragment(mention: Candidate, name: Name) -> bool:
    """Taggers run a headline's words into one name. A given span that holds fewer knows better."""
    return mention.first > name.first or mention.stop < name.stop


def _past_preposition(mention: Candidate) -> Token:
    """A given span such as "in a Lima jail" is about its noun."""
    head, rest = mention.head, range(mention.head.i + 1, mention.stop)
    while head.pos in ("ADP", "SCONJ") and rest and mention.kind != "event":
        head = span_head(mention.document, rest)
        rest = range(head.i + 1, mention.stop)
    return head


@lru_cache(maxsize=1)
def _analyse(documents: tuple[Document, ...], wordnet: WordNet, gazetteer: Gazetteer) -> Analysis:
    return Analysis(documents, wordnet, gazetteer)


def analyse(documents: Sequence[Document], wordnet: WordNet, gazetteer: Gazetteer) -> Analysis:
    """The latest topic's analysis is kept, since the backbone and the sieves both need it."""
    return _analyse(tuple(documents), wordnet, gazetteer)
