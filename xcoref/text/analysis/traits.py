"""What one mention is, taken alone: its category, its description, and the name that it holds."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from xcoref.core.records.candidates import Candidate, span_head
from xcoref.core.records.document import Document, Token
from xcoref.text.analysis import words
from xcoref.text.analysis.descriptions import Describer, Description, counted, trigger
from xcoref.text.analysis.entities import NamedEntity
from xcoref.text.analysis.kinds import classifier
from xcoref.text.analysis.names import Name
from xcoref.text.analysis.nouns import Nouns, plain
from xcoref.text.analysis.titles import Title, front_title

_WITH_A_STATE = ("with", "between", "by", "against")


@dataclass(slots=True, eq=False)  # not frozen, which would take three times as long to build
class Traits:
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


class TraitReader:
    def __init__(
        self,
        nouns: Nouns,
        name_at: Mapping[tuple[Document, int], Name],
        titles: Mapping[Name, Sequence[Title]],
        entity_of: Mapping[Name, NamedEntity],
    ) -> None:
        self._nouns, self._name_at, self._titles, self._entity_of = nouns, name_at, titles, entity_of
        self._describe = Describer(nouns, name_at).describe
        self._title_at: dict[tuple[Document, int], tuple[Name, Title]] = {}
        for name, own in titles.items():
            for title in own:
                self._title_at.setdefault((name.document, title.description.head.i), (name, title))
        # By the position of "group" in "the Acme group", which is one mention of Acme.
        self.classified = {
            (name.document, noun.i): name
            for name, entity in entity_of.items()
            if (noun := classifier(name, nouns)) and _may_be(entity, noun.lemma)
        }

    def read(self, mention: Candidate) -> Traits:
        document = mention.document
        if mention.is_pronoun:
            description = self._describe(document, mention.head, range(0))
            return Traits("pronoun", description, plain(mention.head) in words.PLURAL_PRONOUNS)
        head = counted(document, self._mended_head(mention), mention.stop)
        if mention.first <= (inner := trigger(document, head)).i < mention.stop:
            head = inner
        name = self._name_at.get((document, head.i))
        titled, title = self._title_at.get((document, head.i), (None, None))
        if mention.kind == "event":
            titled, title = None, None
        if titled and mention.first <= titled.first < mention.stop:
            name, head = titled, titled.head
        if name and self._stands_for(mention, name):
            description = self._describe(document, name.head)
            return self._with_classifier(mention, description) or self._of_name(name, description)
        description = title.description if title else self._describe(document, head)
        plural = head.tag in ("NNS", "NNPS") or description.lemma == "people"
        category = self._category(mention, head, description.lemma, plural)
        return self._with_classifier(mention, description) or Traits(
            category, description, plural, titled=titled
        )

    def _stands_for(self, mention: Candidate, name: Name) -> bool:
        category = self._entity_of[name].category
        # Taggers run a headline's words into one name. A given span that holds fewer knows better.
        if (mention.first > name.first or mention.stop < name.stop) and category != "person":
            return False
        return mention.kind != "event" or category == "thing"

    def _of_name(self, name: Name, description: Description) -> Traits:
        entity = self._entity_of[name]
        located = not _acts(name) if entity.relation == "capital" else _is_located(name, self._nouns)
        return Traits(entity.category, description, name.head.tag in ("NNS", "NNPS"), name, entity, located)

    def _with_classifier(self, mention: Candidate, description: Description) -> Traits | None:
        name = self.classified.get((mention.document, description.head.i))
        if not name or not mention.first <= name.first < mention.stop or mention.kind == "event":
            return None
        return Traits(self._entity_of[name].category, description, False, name, self._entity_of[name])

    def _mended_head(self, mention: Candidate) -> Token:
        """A span that ends in a name after a title is headed by the name, whatever the parse says."""
        last = mention.tokens[-1]
        name = self._name_at.get((mention.document, last.i))
        title = front_title(self._titles[name]) if name else None
        return last if title and mention.head.i in title.extent else _past_preposition(mention)

    def _category(self, mention: Candidate, head: Token, lemma: str, plural: bool) -> str:
        if head.text.endswith("old") and "year-old" in mention.text:
            return "person"
        if mention.kind == "event" or (head.pos in ("VERB", "AUX") and mention.kind is None):
            return "event"
        if head.ent in ("DATE", "TIME") and self._nouns.category(lemma) != "event":
            return "time"
        category = self._nouns.category(lemma) if head.pos != "ADJ" else "thing"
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


def _acts(name: Name) -> bool:
    """Whether a capital stands for its government: "Lima refused", "talks with Lima", but not "in Lima"."""
    head, tokens = name.head, name.document.tokens
    while head.dep == "conj":
        head = tokens[head.head]
    parent = tokens[head.head]
    return head.dep in ("nsubj", "poss") or (head.dep == "pobj" and plain(parent) in _WITH_A_STATE)


def _may_be(entity: NamedEntity, noun: str) -> bool:
    if noun in words.NAMED_PLACES:
        return entity.category == "place" and entity.relation != "country"
    return entity.category in ("org", "thing") and not entity.relation


def _past_preposition(mention: Candidate) -> Token:
    """A given span such as "in a Lima jail" is about its noun."""
    head, rest = mention.head, range(mention.head.i + 1, mention.stop)
    while head.pos in ("ADP", "SCONJ") and rest and mention.kind != "event":
        head = span_head(mention.document, rest)
        rest = range(head.i + 1, mention.stop)
    return head
