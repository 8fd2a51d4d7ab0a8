"""The one record of a mention that all evidence reads, at both levels."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

from xcoref.core.records.candidates import Candidate
from xcoref.core.records.document import Token
from xcoref.methods.default.constraints import Mark
from xcoref.methods.default.contexts import Bag
from xcoref.methods.default.vocabulary import Meaning
from xcoref.text.analysis.entities import NamedEntity
from xcoref.text.analysis.traits import Traits
from xcoref.text.analysis.words import COUNTRY_NOUNS, GOVERNMENTS

SORTS = ("person", "group", "place", "time", "thing")
Participant = NamedEntity | str  # a country's title, or the entity of any other name


@dataclass(eq=False)
class Phrase:
    """One mention. A pronoun has no key and no meaning, and a name has only that of a common noun in it."""

    mention: Candidate
    traits: Traits
    head: Token
    sort: str  # one of SORTS
    context: Bag
    is_event: bool = False  # or an abstract thing
    contrasts: list[Mark] = field(default_factory=list)  # these keep even concepts apart
    key: str = ""  # phrases with one key have the same head word
    meaning: Meaning | None = None
    named: bool = False
    vagueness: float = 0.0  # the further evidence that its word calls for
    wording: Any = ()  # the vector of its head with the words that classify it
    content: tuple[str, ...] = ()  # the stems of its modifiers and complements
    classifiers: frozenset[str] = frozenset()  # the words in front that say which kind of it is meant
    has_rival_kind: bool = False  # its article also gives its head quite other classifiers
    members: tuple[str, ...] = ()  # "farmer" in "a convoy of farmers" and in "the farmer convoy"
    owners: tuple[Participant, ...] = ()  # whose it is: "Ortiz's aides", "her aides", "Peruvian farmers"
    participants: tuple[Participant, ...] = ()

    def __post_init__(self) -> None:
        mention, self.description = self.mention, self.traits.description
        self.one, self.is_noun, self.is_verb = 1, not mention.is_pronoun, mention.is_verb
        self.is_plural = self.traits.plural
        self.is_definite = self.description.determiner in ("definite", "demonstrative")
        self.sorts, self.article = (self.sort,), (mention.document,)
        self.sentence = ((mention.document, self.head.sentence),)

    @property
    def next_sentences(self) -> dict[Hashable, float]:
        document, n = self.sentence[0]
        return {(document, n + 1): 0.6, (document, n + 2): 0.6**2, (document, n + 3): 0.6**3}

    @property
    def words(self) -> tuple[str, ...]:
        return (self.key,) if self.key and self.meaning else ()

    @property
    def plural_words(self) -> tuple[str, ...]:
        return self.words if self.is_plural else ()

    @property
    def has_meaning(self) -> bool:
        return self.meaning is not None

    @property
    def vector(self) -> Any:
        return self.meaning.vector if self.meaning else ()

    @property
    def senses(self) -> Any:
        return self.meaning.senses if self.meaning else ()

    @property
    def is_owned(self) -> bool:
        return bool(self.owners)

    @property
    def owner_countries(self) -> list[str]:
        """The countries of its owners: "her government" is that of her country."""
        return [c for owner in self.owners if (c := owner if isinstance(owner, str) else owner.country)]

    @property
    def names_a_state(self) -> bool:
        return self.traits.lemma in GOVERNMENTS or self.traits.lemma in COUNTRY_NOUNS

    @property
    def is_people(self) -> bool:
        return self.sort in ("person", "group") and self.is_noun and not self.named
