"""Joins "I" to whoever says it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from xcoref.analysis.quotation_speakers import Speakers
from xcoref.analysis.topic import Analysis
from xcoref.cascade.partition import Link
from xcoref.records.candidates import Candidate


def speaker_links(analysis: Analysis, mentions: Sequence[Candidate]) -> Iterator[Link]:
    for left, pronoun, is_speaker in Speakers(analysis, mentions).first_persons():
        reason = "the person quoted" if is_speaker else "the same voice speaks"
        yield Link(left, pronoun, "speaker", 0.9 if is_speaker else 0.8, reason)
