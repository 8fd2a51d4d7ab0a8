"""The analysis of one story: its names, their entities, its setting, and the traits of any phrase."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from xcoref.core.records.document import Document
from xcoref.resources.gazetteer import Gazetteer
from xcoref.resources.wordnet import WordNet
from xcoref.text.analysis.boilerplate import find_boilerplate
from xcoref.text.analysis.descriptions import Describer
from xcoref.text.analysis.entities import NamedEntity, revised
from xcoref.text.analysis.entity_finder import find_entities
from xcoref.text.analysis.kinds import kinds_of
from xcoref.text.analysis.labels import denials, labels
from xcoref.text.analysis.name_finder import NameFinder
from xcoref.text.analysis.name_mender import NameMender
from xcoref.text.analysis.names import Name
from xcoref.text.analysis.nouns import nouns_of
from xcoref.text.analysis.states import find_states
from xcoref.text.analysis.titles import Title, TitleReader
from xcoref.text.analysis.traits import TraitReader


class Analysis:
    """Each article is read in the light of the others.

    It is built from the documents alone, so given and found mentions are read alike.
    """

    def __init__(
        self, documents: Sequence[Document], wordnet: WordNet, gazetteer: Gazetteer, country: str = ""
    ) -> None:
        self.documents, self.country = documents, country
        self.nouns = nouns = nouns_of(wordnet)
        self.boilerplate = find_boilerplate(documents)
        self.skipped = self.boilerplate.skipped

        tagged = NameFinder(nouns, gazetteer).find(documents, self.skipped)
        self.names = NameMender(nouns, gazetteer).mend(tagged, self.skipped)
        self.name_at = {(n.document, i): n for n in self.names for i in range(n.first, n.stop)}
        self.describer = Describer(nouns, self.name_at)
        reader = TitleReader(nouns, self.describer, self.name_at)
        titles = {name: reader.read(name) for name in self.names}

        found = find_entities(self.names, titles, nouns, gazetteer)
        self.titles = {n: [title for title in titles[n] if self._suits(title, found[n])] for n in self.names}
        titled = revised({name: found[name] for name in self.names}, self._with_titles)
        self.states = find_states(titled, gazetteer, wordnet, country)
        self.entity_of = self.states.entity_of
        self.entities = list(dict.fromkeys(self.entity_of.values()))
        self._kinds = {entity: kinds_of(entity, nouns) for entity in self.entities}

        self.labels = {document: list(labels(document)) for document in documents}
        self.denials = denials(self.labels)
        traits = TraitReader(nouns, self.name_at, self.titles, self.entity_of)
        self.classified = traits.classified
        self.traits = cache(traits.read)

    def kinds(self, entity: NamedEntity) -> frozenset[str]:
        """The nouns that say what an entity is."""
        return self._kinds[entity]

    def entities_in(self, names: Sequence[Name]) -> list[NamedEntity]:
        return list(dict.fromkeys(map(self.entity_of.__getitem__, names)))

    def _suits(self, title: Title, entity: NamedEntity) -> bool:
        """A person is not "a deal", nor a firm "a lawyer": such pairs are faults of the parse."""
        if entity.category == "org" and title.rule == "title":
            return True  # a firm can be an "owner" or a "rival", though WordNet files those under people
        is_person = self.nouns.category(title.description.lemma) == "person"
        return entity.category != "people" and is_person == (entity.category == "person")

    def _with_titles(self, entity: NamedEntity) -> NamedEntity:
        return replace(entity, titles=[title for name in entity.uses for title in self.titles[name]])
