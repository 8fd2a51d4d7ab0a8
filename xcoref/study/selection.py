"""The part of a result that an export, a chart or a data frame shows, and how it is divided."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from xcoref.core.config import CHOICES, unknown
from xcoref.core.errors import InputError
from xcoref.core.records.chains import Chain, Mention
from xcoref.core.records.result import Result
from xcoref.study.coding import LISTED
from xcoref.study.concepts import Concepts

VOICES = ("both", "own", "quoted")


def has_voices(story: Result) -> bool:
    """Release 1.0.0 marked no quotations."""
    return story.models.get("xcoref") != "1.0.0"


@dataclass(frozen=True)
class Selection:
    """Iterating gives each story with the chosen mentions alone. ``stories`` is read more than once."""

    stories: Iterable[Result]
    is_corpus: bool = False
    voice: str = "both"
    listed: bool = False  # only the mentions that a codebook's term matched
    granularity: str = "concept"  # "identity" makes each referent a chain
    concepts: Sequence[str] = ()  # only these, as ``Concepts`` finds them
    by: str | Iterable[str] = "outlet"  # the keys of a table of counts
    only: str | Iterable[str] = ()  # the values to keep of the first key that is no period
    words: str | Iterable[str] = ()  # the families that take the place of labels
    layout: str | None = None  # of the table of wordings

    def __iter__(self) -> Iterator[Result]:
        for story in self.whole():
            if self.voice != "both" or self.listed or self.concepts:
                chains = (replace(chain, mentions=self._kept(story, chain)) for chain in story.chains)
                story = replace(story, chains=tuple(chain for chain in chains if chain.mentions), merges=())
            yield story

    def whole(self) -> Iterator[Result]:
        """The stories with every mention, from which concepts and speakers take their names."""
        return (_by_referent(s) if self.granularity == "identity" else s for s in self.stories)

    @cached_property
    def counted(self) -> Concepts:
        return Concepts(self.whole(), self.concepts)

    @property
    def is_whole(self) -> bool:
        return not (self.voice != "both" or self.listed or self.granularity != "concept" or self.concepts)

    def check(self) -> None:
        """Refuse a choice that the stories cannot answer."""
        if self.voice not in VOICES:
            raise InputError(unknown("voice", self.voice, VOICES))
        if self.granularity not in CHOICES["granularity"]:
            raise InputError(unknown("granularity", self.granularity, CHOICES["granularity"]))
        if self.listed and not any("codebook" in story.settings for story in self.stories):
            raise InputError("only a result with a codebook has listed mentions; run again with --codebook")
        if self.voice != "both" and not any(map(has_voices, self.stories)):
            raise InputError(
                "voices were not measured: release 1.0.0 made this result, and marked no quotations; "
                "run it again, or leave out --voice"
            )

    def keeps(self, mention: Mention) -> bool:
        """Whether a mention is of the chosen voice, and listed if it must be."""
        return self.voice in ("both", mention.voice) and (mention.coded_by == LISTED or not self.listed)

    def _kept(self, story: Result, chain: Chain) -> tuple[Mention, ...]:
        kept = filter(self.keeps, chain.mentions)
        return tuple(m for m in kept if not self.concepts or self.counted.of(story, chain, m))


def _by_referent(story: Result) -> Result:
    chains = [
        replace(
            chain, id=referent.id or chain.id, name=referent.name or chain.name, mentions=referent.mentions
        )
        for chain in story.chains
        for referent in chain.referents
    ]
    return replace(story, chains=tuple(sorted(chains, key=lambda chain: -len(chain.mentions))), merges=())
