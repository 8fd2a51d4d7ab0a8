"""Whose voice each mention is in, with the speaker under the name of their referent."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from xcoref.core.records.amending import amended
from xcoref.core.records.candidates import Candidate
from xcoref.core.records.chains import Chain, Mention
from xcoref.core.records.document import Document, Token
from xcoref.text.analysis.topic import Analysis
from xcoref.text.quotations.reported_speech import PROBABILITIES, ReportedSpeech
from xcoref.text.quotations.speakers import Speakers, quotations


def with_voices(chains: Sequence[Chain], candidates: Sequence[Candidate], analysis: Analysis) -> list[Chain]:
    """The chains with each mention's voice filled in. A mention's id indexes ``candidates``."""
    speakers = Speakers(analysis, candidates)
    reports = {d: ReportedSpeech(analysis, d, quotations(analysis, d)) for d in analysis.documents}
    mentions = [mention for chain in chains for mention in chain.mentions]
    named = {mention.referent for mention in mentions if not mention.pronoun}  # "she" is no name
    names = {candidates[m.id]: m.referent_name for m in mentions if m.referent in named}

    @cache
    def name_of(document: Document, word: Token | None) -> str:
        if word is None or (word := speakers.nameable(document, word)) is None:
            return ""
        speaker = speakers.mention(document, word)
        return (speaker and names.get(speaker)) or speakers.as_written(document, word)

    def voiced(mention: Mention) -> Mention:
        candidate = candidates[mention.id]
        document, head = candidate.document, candidate.head
        if quotation := speakers.holding(candidate):  # what is quoted is by definition not reported
            speaker = name_of(document, quotation.speaker)
            return amended(
                mention, quoted=True, scare_quoted=quotation.scare, speaker=speaker, reported_probability=1.0
            )
        report = reports[document].at(head)
        return amended(
            mention,
            reported=report is not None,
            reported_probability=PROBABILITIES[reports[document].rule_at(head)],
            reported_label=report is not None and report.rule == "label",
            speaker=name_of(document, report.speaker if report else None),
        )

    return [amended(chain, mentions=tuple(map(voiced, chain.mentions))) for chain in chains]
