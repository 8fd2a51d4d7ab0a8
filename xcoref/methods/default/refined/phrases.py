"""A mention as S4 and S5 compare it: its trigger, its words and who takes part."""

from __future__ import annotations

from collections.abc import Container, Hashable

from xcoref.analysis import words
from xcoref.analysis.names import Name
from xcoref.analysis.referents import Referent
from xcoref.analysis.topic import Analysis
from xcoref.cascade.partition import Cluster, Partition
from xcoref.records.candidates import Candidate
from xcoref.records.chains import ChainType
from xcoref.records.document import Document

# A country's title, or the bearer of any other name. A name never becomes a word vector,
# so swapping names changes nothing.
Party = Referent | str
_WINDOW = 10  # tokens on each side


class Cast:
    """Who each name, pronoun and description stands for, by the chains so far."""

    def __init__(self, chains: Partition, analysis: Analysis) -> None:
        self.analysis = analysis
        self._chains = chains
        self._phrases: dict[Candidate, Phrase] = {}
        self._words: dict[Document, list[Hashable]] = {}
        named: dict[Cluster, Party] = {}
        for mention in chains.mentions:
            if name := analysis.traits(mention).name:
                named.setdefault(chains.of(mention), self.party(name))
        self._at = {(m.document, m.head.i): named.get(chains.of(m)) for m in chains.mentions}

    def party(self, name: Name) -> Party:
        referent = self.analysis.referent_of[name]
        return referent.country if referent.relation in ("country", "demonym", "capital") else referent

    def at(self, document: Document, i: int) -> Party | None:
        name = self.analysis.name_at.get((document, i))
        return self.party(name) if name else self._at.get((document, i))

    def phrase(self, mention: Candidate) -> Phrase:
        if mention not in self._phrases:
            self._phrases[mention] = Phrase(mention, self)
        return self._phrases[mention]

    def phrases(self, types: Container[ChainType]) -> list[Phrase]:
        """The mentions in chains of these types, but for pronouns and names."""
        mentions = (m for m in self._chains.mentions if self._chains.of(m).type in types)
        return [self.phrase(m) for m in mentions if self.is_comparable(m)]

    def is_comparable(self, mention: Candidate) -> bool:
        traits = self.analysis.traits(mention)
        # One misread apposition would otherwise tie a name to every use of a noun.
        return not (mention.is_pronoun or traits.referent or traits.titled)

    def words(self, document: Document) -> list[Hashable]:
        """For each token its lemma or its name's bearer, and None for a function word."""
        if document not in self._words:
            name_at, bearer = self.analysis.name_at, self.analysis.referent_of
            self._words[document] = [
                bearer[name_at[document, t.i]]
                if (document, t.i) in name_at
                else t.lemma.lower()
                if t.pos in ("NOUN", "PROPN", "VERB", "ADJ")
                else None
                for t in document.tokens
            ]
        return self._words[document]


class Phrase:
    def __init__(self, mention: Candidate, cast: Cast) -> None:
        self.mention = mention
        self.cast = cast
        self.traits = cast.analysis.traits(mention)
        self.said = said = self.traits.description
        self.document = said.document
        self.is_verb = said.head.pos in ("VERB", "AUX")
        self.content = tuple(dict.fromkeys(said.modifiers + said.complements))
        self.parties_in_order = self._parties()  # a set's order would depend on the hash seed
        self.parties = frozenset(self.parties_in_order)
        # How the phrase sets itself apart from the known one: "other migrants", "a new deal".
        self.contrast = words.OTHERS.intersection(said.modifiers)
        if said.determiner in ("indefinite", "bare") and not words.FRESH.isdisjoint(said.modifiers):
            self.contrast = frozenset({"new"})
        self.is_another = bool(self.contrast)
        self.is_vague = said.lemma in words.ANYONE or said.lemma in words.ANYTHING

    def __hash__(self) -> int:
        return self.mention.id

    def object(self) -> str:
        """The lemma of what a verb acts on, unless that is a name or a pronoun."""
        children, head, analysis = self.document.children, self.said.head, self.cast.analysis
        nouns = children(head.i, "dobj", "nsubjpass") or [
            noun for prep in children(head.i, "prep")[:1] for noun in children(prep.i, "pobj")
        ]
        common = [t for t in nouns if t.pos == "NOUN" and (self.document, t.i) not in analysis.name_at]
        return analysis.nouns.lemma(common[0]) if common else ""

    def owners(self) -> frozenset[Party]:
        """Whose they are: "Ortiz's aides", "her aides", "Peruvian farmers"."""
        found = {self.cast.party(name) for name in self.said.owners}
        if self.said.possessor and (possessor := self.cast.at(self.document, self.said.possessor.i)):
            found.add(possessor)
        return frozenset(p for p in found if isinstance(p, str) or p.relation != "area")

    def window(self) -> list[Hashable]:
        """The content words around the head, within its sentence."""
        head, around = self.said.head, self.cast.words(self.document)
        sentence = self.document.sentences[head.sentence]
        before = around[max(sentence.start, head.i - _WINDOW) : head.i]
        return list(filter(None, before + around[head.i + 1 : min(sentence.stop, head.i + _WINDOW + 1)]))

    def governor(self) -> tuple[str, str] | None:
        """The word that a noun depends on, and how: ("file", "dobj")."""
        tokens, head = self.document.tokens, self.said.head
        parent = tokens[head.head]
        above, link = (tokens[parent.head], parent.lemma) if head.dep == "pobj" else (parent, head.dep)
        return None if self.is_verb or above.pos == "PROPN" else (above.lemma.lower(), link)

    def _parties(self) -> tuple[Party, ...]:
        parties = [self.cast.party(name) for name in self.said.participants]
        # What takes two, as a meeting "with" someone does, is known by the two, however they are named.
        if any(prep.text in ("with", "between") for prep in self.document.children(self.said.head.i, "prep")):
            parties.extend(filter(None, (self.cast.at(self.document, t.i) for t in self.said.arguments)))
        # "The Peruvian leader Ortiz" is one party, not a person and a country.
        countries = {p.country for p in parties if isinstance(p, Referent)}
        return tuple(party for party in dict.fromkeys(parties) if party not in countries)
