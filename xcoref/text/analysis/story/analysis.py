"""The analysis that the default method works on."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from xcoref.core.records.candidates import Candidate
from xcoref.core.records.document import Document
from xcoref.resources.gazetteer import Gazetteer
from xcoref.resources.wordnet import WordNet
from xcoref.text.analysis import words
from xcoref.text.analysis.entities import NamedEntity
from xcoref.text.analysis.names import Name
from xcoref.text.analysis.nouns import plain
from xcoref.text.analysis.states import States
from xcoref.text.analysis.story.boilerplate import Boilerplate
from xcoref.text.analysis.story.entities import StoryEntities
from xcoref.text.analysis.story.kinds import classifier, kinds_of
from xcoref.text.analysis.story.labels import labels
from xcoref.text.analysis.story.names import NameMender
from xcoref.text.analysis.story.setting import Setting
from xcoref.text.analysis.titles import Title
from xcoref.text.analysis.topic import Analysis, Traits

_WITH_A_STATE = ("with", "between", "by", "against")


class StoryAnalysis(Analysis):
    states: Setting

    def __init__(
        self, documents: Sequence[Document], wordnet: WordNet, gazetteer: Gazetteer, country: str = ""
    ) -> None:
        self.country = country
        self.boilerplate = Boilerplate(documents)
        super().__init__(documents, wordnet, gazetteer)
        self._kinds = {entity: kinds_of(entity, self.nouns) for entity in self.entities}
        self.labels = {document: list(labels(document)) for document in documents}
        # By each head's position: a sentence that denies a label, and the head's part in it.
        self.denials: dict[tuple[Document, int], list[tuple[str, str]]] = {}
        for document, found in self.labels.items():
            for target, label, _ in (one for one in found if one.rule == "denied"):
                for part, head in ("target", target), ("label", label):
                    mark = f"denial at {label.i} of {document.id}", part
                    self.denials.setdefault((document, head.i), []).append(mark)
        # "The Acme group" is one mention of Acme.
        self.classified = {
            (name.document, noun.i): name
            for name in self.names
            if (noun := classifier(name, self.nouns)) and self._may_be(self.entity_of[name], noun.lemma)
        }

    def kinds(self, entity: NamedEntity) -> frozenset[str]:
        """The nouns that say what an entity is."""
        return self._kinds[entity]

    def _skipped(self, document: Document) -> frozenset[int]:
        return super()._skipped(document) | self.boilerplate.tokens[document]

    def _find_names(self, gazetteer: Gazetteer) -> list[Name]:
        return NameMender(self.nouns, gazetteer).mend(super()._find_names(gazetteer), self.skipped)

    def _find_entities(self, gazetteer: Gazetteer) -> dict[Name, NamedEntity]:
        return StoryEntities(self.names, self.titles, self.nouns, gazetteer).entity_of

    def _find_states(self, gazetteer: Gazetteer) -> States:
        return Setting(self.entity_of, self.names, gazetteer, self.nouns.wordnet.is_common_word, self.country)

    def _suits(self, title: Title, entity: NamedEntity) -> bool:
        """A firm can be an "owner" or a "rival", though WordNet files those under people."""
        return super()._suits(title, entity) or (entity.category == "org" and title.rule == "title")

    def _may_be(self, entity: NamedEntity, noun: str) -> bool:
        if noun in words.NAMED_PLACES:
            return entity.category == "place" and entity.relation != "country"
        return entity.category in ("org", "thing") and not entity.relation

    def _read(self, mention: Candidate) -> Traits:
        traits = super()._read(mention)
        name = self.classified.get((mention.document, traits.description.head.i))
        if name and mention.first <= name.first < mention.stop and mention.kind != "event":
            entity = self.entity_of[name]
            return Traits(entity.category, traits.description, False, name, entity)
        if traits.name and traits.entity and traits.entity.relation == "capital":
            return replace(traits, located=not _acts(traits.name))
        if not traits.name and traits.description.head.text.endswith("old") and "year-old" in mention.text:
            return replace(traits, category="person")
        return traits


def _acts(name: Name) -> bool:
    """Whether a capital stands for its government: "Lima refused", "talks with Lima", but not "in Lima"."""
    head, tokens = name.head, name.document.tokens
    while head.dep == "conj":
        head = tokens[head.head]
    parent = tokens[head.head]
    return head.dep in ("nsubj", "poss") or (head.dep == "pobj" and plain(parent) in _WITH_A_STATE)
