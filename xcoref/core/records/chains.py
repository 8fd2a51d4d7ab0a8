"""The records of a finished resolution: mentions, chains and the merges that made them."""

from __future__ import annotations

import reprlib
from dataclasses import dataclass
from enum import StrEnum


class ChainType(StrEnum):
    """The paper's nine types. NE marks a named entity, NN a common noun, and a final S a plural."""

    PERSON_NE = "person-ne"
    PERSON_NES = "person-nes"
    PERSON_NN = "person-nn"
    PERSON_NNS = "person-nns"
    GROUP_NE = "group-ne"
    GROUP = "group"
    COUNTRY_NE = "country-ne"
    COUNTRY = "country"
    MISC = "misc"


@dataclass(frozen=True)
class Mention:
    """A phrase in an article: ``text`` equals the article's text from ``start`` to ``end``."""

    id: int
    doc: str
    start: int
    end: int
    text: str
    head: str  # the head word's lemma
    head_span: tuple[int, int]
    sentence_span: tuple[int, int]
    modifiers: tuple[str, ...] = ()
    kind: str = "entity"
    pronoun: bool = False
    confidence: float = 1.0  # from 0 to 1: how firmly the mention belongs to its chain
    referent: str = ""  # the id of the one person, body or event that it names; a referent lies in one chain
    referent_name: str = ""
    applied: bool = False  # its sentence applies it to the concept as a label: "called him a traitor"
    quoted: bool = False  # inside quotation marks or a transcript's turn, and so not the outlet's own voice
    scare_quoted: bool = False  # the marks hold a term at a distance, and report nobody's speech
    speaker: str = ""  # who is quoted or reported, where the text says so
    code: str = ""  # the codebook's concept
    coded_by: str = ""  # "codebook" where a listed term matched, else how it was found
    # Each probability is that of the value beside it, and None where the field was not measured.
    tone: str = ""  # "blame" or "praise" where the wording itself takes a side: "the corrupt regime"
    tone_probability: float | None = None
    portrayal: str = ""  # the sentence is "negative", "neutral" or "positive" toward this mention
    portrayal_probability: float | None = None
    reported: bool = False  # attributed to someone without quotation marks
    reported_probability: float | None = None
    reported_label: bool = False  # what is reported is this very wording: "Ortiz called it a threat"
    own_type: str = ""  # the ChainType that it would have alone; empty for a pronoun

    @property
    def voice(self) -> str:
        """Whose choice of words this is: the outlet's "own", or "quoted" from someone else.

        A label that the sentence attributes to someone is theirs, marks or none. A paraphrase is reported
        too, but the outlet chose its words.
        """
        others = self.quoted or self.scare_quoted or (self.reported and self.reported_label)
        return "quoted" if others else "own"

    def __repr__(self) -> str:
        return f"<Mention {self.id} {reprlib.repr(self.text)} at {self.doc}:{self.start}-{self.end}>"


@dataclass(frozen=True)
class Referent:
    """The mentions of exactly one person, body or event: "the FBI" within the concept "United States"."""

    id: str
    name: str
    mentions: tuple[Mention, ...]

    def __repr__(self) -> str:
        return f"<Referent {self.id} {reprlib.repr(self.name)}: {_count(self.mentions)}>"


@dataclass(frozen=True)
class Chain:
    """The mentions of one person, group, country, event or other concept, in document order."""

    id: str
    name: str
    type: ChainType
    mentions: tuple[Mention, ...]
    page: str = ""  # the linked page's title
    corrected: bool = False  # the user changed its name or members

    @property
    def referents(self) -> tuple[Referent, ...]:
        """The referents that make up this concept, largest first."""
        groups: dict[str, list[Mention]] = {}
        for mention in self.mentions:
            groups.setdefault(mention.referent, []).append(mention)
        ordered = sorted(groups.values(), key=lambda group: (-len(group), group[0].id))
        return tuple(Referent(group[0].referent, group[0].referent_name, tuple(group)) for group in ordered)

    def __repr__(self) -> str:
        return f"<Chain {self.id} {reprlib.repr(self.name)} ({self.type}): {_count(self.mentions)}>"


def _count(mentions: tuple[Mention, ...]) -> str:
    return f"{len(mentions):,} mention{'s' * (len(mentions) != 1)}"


@dataclass(frozen=True)
class Merge:
    """Why the mentions with ids ``left`` and ``right``, and so their chains, were joined.

    The merges of a chain form a tree over its mentions: one path explains any two of them.
    """

    sieve: str
    rule: str
    score: float
    left: int
    right: int
    reason: str = ""  # in plain words
    level: str = "concept"  # "referent" where the two mentions name the very same thing


@dataclass(frozen=True)
class Suggestion:
    """Two chains that stayed apart but may be one concept, each given by the id of one of its mentions."""

    left: int
    right: int
    probability: float
