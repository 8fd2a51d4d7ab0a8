"""Whose voice each mention is in, with the speaker under the name of their referent."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from xcoref.analysis.quotation_speakers import Speakers
from xcoref.analysis.topic import Analysis
from xcoref.records.candidates import Candidate
from xcoref.records.chains import Chain, Mention


def with_voices(chains: Sequence[Chain], candidates: Sequence[Candidate], analysis: Analysis) -> list[Chain]:
    """The chains with each mention's voice filled in. A mention's id indexes ``candidates``."""
    speakers = Speakers(analysis, candidates)
    mentions = [mention for chain in chains for mention in chain.mentions]
    named = {mention.referent for mention in mentions if not mention.pronoun}  # "she" is no name
    names = {candidates[m.id]: m.referent_name for m in mentions if m.referent in named}

    def voiced(mention: Mention) -> Mention:
        candidate = candidates[mention.id]
        quotation = speakers.holding(candidate)
        if quotation is None:
            return mention
        name = ""
        if word := quotation.speaker:
            speaker = speakers.mention(candidate.document, word)
            name = (speaker and names.get(speaker)) or speakers.as_written(candidate.document, word)
        return replace(mention, quoted=True, scare_quoted=quotation.scare, speaker=name)

    return [replace(chain, mentions=tuple(map(voiced, chain.mentions))) for chain in chains]
