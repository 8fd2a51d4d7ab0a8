"""Whose voice each mention is in, and who the speaker is."""

from __future__ import annotations

from collections.abc import Sequence

from xcoref.core.records.amending import amended
from xcoref.core.records.candidates import Candidate
from xcoref.core.records.chains import Chain, Mention
from xcoref.methods.pipeline.speaker_names import SpeakerNames
from xcoref.text.analysis.topic import Analysis
from xcoref.text.quotations.reported_speech import PROBABILITIES, ReportedSpeech
from xcoref.text.quotations.speakers import quotations


def with_voices(chains: Sequence[Chain], candidates: Sequence[Candidate], analysis: Analysis) -> list[Chain]:
    """The chains with each mention's voice filled in. A mention's id indexes ``candidates``."""
    names = SpeakerNames([m for chain in chains for m in chain.mentions], candidates, analysis)
    reports = {d: ReportedSpeech(analysis, d, quotations(analysis, d)) for d in analysis.documents}

    def voiced(mention: Mention) -> Mention:
        candidate = candidates[mention.id]
        document, head = candidate.document, candidate.head
        if quotation := names.speakers.holding(candidate):  # what is quoted is by definition not reported
            speaker = names.of(document, quotation.speaker)
            return amended(
                mention, quoted=True, scare_quoted=quotation.scare, speaker=speaker, reported_probability=1.0
            )
        report = reports[document].at(head)
        return amended(
            mention,
            reported=report is not None,
            reported_probability=PROBABILITIES[reports[document].rule_at(head)],
            reported_label=report is not None and report.rule == "label",
            speaker=names.of(document, report.speaker if report else None),
        )

    return [amended(chain, mentions=tuple(map(voiced, chain.mentions))) for chain in chains]
