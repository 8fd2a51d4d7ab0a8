"""The part of a result that an export or a data frame shows."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from xcoref.config import CHOICES, unknown
from xcoref.errors import InputError
from xcoref.records.chains import Mention
from xcoref.records.result import Result
from xcoref.study.table import LISTED, VOICES, in_voice

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Selection:
    """Iterating gives each story with the chosen mentions alone. ``stories`` is read more than once."""

    stories: Iterable[Result]
    is_corpus: bool = False
    voice: str = "both"
    listed: bool = False  # only the mentions that a codebook's term matched
    granularity: str = "concept"  # "identity" makes each referent a chain

    def __iter__(self) -> Iterator[Result]:
        for story in self.stories:
            if self.granularity == "identity":
                story = _by_referent(story)
            if self.voice != "both" or self.listed:
                chains = (replace(c, mentions=tuple(filter(self._keeps, c.mentions))) for c in story.chains)
                story = replace(story, chains=tuple(chain for chain in chains if chain.mentions), merges=())
            yield story

    @property
    def is_whole(self) -> bool:
        return (self.voice, self.listed, self.granularity) == ("both", False, "concept")

    def check(self) -> None:
        """Refuse a choice that the stories cannot answer."""
        if self.voice not in VOICES:
            raise InputError(unknown("voice", self.voice, VOICES))
        if self.granularity not in CHOICES["granularity"]:
            raise InputError(unknown("granularity", self.granularity, CHOICES["granularity"]))
        if self.listed and not any("codebook" in story.settings for story in self.stories):
            raise InputError("only a result with a codebook has listed mentions; run again with --codebook")
        if self.voice != "both" and not any(m.quoted for story in self.stories for m in story.mentions):
            log.warning("no mention is marked as quoted; if release 1.0.0 made this result, run it again")

    def _keeps(self, mention: Mention) -> bool:
        return in_voice(mention, self.voice) and (mention.coded_by == LISTED or not self.listed)


def _by_referent(story: Result) -> Result:
    chains = [
        replace(
            chain, id=referent.id or chain.id, name=referent.name or chain.name, mentions=referent.mentions
        )
        for chain in story.chains
        for referent in chain.referents
    ]
    return replace(story, chains=tuple(sorted(chains, key=lambda chain: -len(chain.mentions))), merges=())
