"""Chains, referents and mentions written as the report writes them, so that they are found after a rerun."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from xcoref.corrections.apply import replayed, uncorrected, with_corrections
from xcoref.corrections.drafts import Draft
from xcoref.corrections.file import REFERENCES, checked
from xcoref.corrections.history import Correction, by_identity
from xcoref.corrections.replay import Replay
from xcoref.errors import InputError
from xcoref.records.chains import Chain, Mention, Referent
from xcoref.records.result import Result
from xcoref.records.wording import by_wording, one_line

_ARTICLES, _EACH = 12, 3  # a chain is known by so many mentions in each of so many articles
_WORDINGS = 10
_CONTEXT = 4  # words on each side of a quoted mention


def correct(result: Result, corrections: Sequence[Any]) -> Result:
    """``result`` with further corrections, whose values may be its own chains, referents and mentions."""
    done = list(result.settings.get("corrections", ()))
    replay, mentions = replayed(uncorrected(result), done), {m.id: m for m in result.mentions}
    for number, given in enumerate(corrections, 1):
        if isinstance(given, Mapping):
            given = _Writer(replay, mentions, number).written(given)
        done += checked([given], first=number)
        replay.apply(done[-1], list(by_identity(done))[-1], len(done))
    return with_corrections(result, done)


class _Writer:
    def __init__(self, replay: Replay, mentions: Mapping[int, Mention], number: int) -> None:
        self._replay, self._anchors, self._mentions, self._number = replay, replay.anchors, mentions, number

    def written(self, given: Correction) -> Correction:
        record, action = dict(given), given.get("action")
        chains = {key: self._draft(given[key]) for key in REFERENCES if isinstance(given.get(key), Chain)}
        chosen: list[Mention] = []
        if isinstance(mention := given.get("mention"), Mention):
            chosen = self._own([mention])
            record["mention"] = self._quote(mention)
        elif isinstance(referent := given.get("referent"), Referent):
            chosen = self._own(referent.mentions)
            namesakes = self._anchors.named_referent(referent.name)
            record |= {
                "referent": referent.name,
                "elsewhere": self._rows(sorted({*namesakes} - {*chosen}, key=lambda m: m.id)),
            }
            if action == "split":
                record.setdefault("name", referent.name)
        elif isinstance(given.get("wording"), str) and "from" in chains:
            alike = self._anchors.worded(given["wording"])
            chosen = [m for m in alike if self._replay.drafts.of(m) is chains["from"]]
            record["elsewhere"] = self._rows(
                [m for m in alike if self._replay.drafts.of(m) is not chains["from"]]
            )
        elif action in ("merge", "refuse", "check") and "chain" in chains:
            guests = self._replay.references.guests & self._replay.placed if action == "merge" else set()
            members = chains["chain"].mentions
            chosen = [m for m in members if m.id not in guests] or members
            if len(chosen) < len(members):
                record["brought"] = self._rows([m for m in members if m.id in guests])
        if chosen:
            record["mentions"] = self._rows(chosen)
            if action in ("move", "split", "remove") and "from" not in record:
                chains["from"] = self._replay.drafts.of(chosen[0])
        apart = set() if action in ("merge", "refuse", "check") else set(chosen)
        return record | {key: self._reference(draft, apart) for key, draft in chains.items()}

    def _own(self, mentions: Sequence[Mention]) -> list[Mention]:
        """The mentions as they were before any correction."""
        for m in mentions:
            if (known := self._mentions.get(m.id)) is None or (known.doc, known.start) != (m.doc, m.start):
                raise InputError(f"correction {self._number}: “{m.text}” is not a mention of this result")
        return [next(o for o in self._anchors.in_doc[m.doc] if o.id == m.id) for m in mentions]

    def _draft(self, chain: Chain) -> Draft:
        holders = [self._replay.drafts.of(m) for m in self._own(chain.mentions)]
        return next((d for d in holders if d.chain.id == chain.id), holders[0])

    def _reference(self, draft: Draft, apart: set[Mention]) -> dict[str, Any]:
        """The mentions being corrected are no evidence of which chain is meant."""
        own = self._replay.references.own(draft)
        others = [m for m in own if m not in apart] or [m for m in draft.mentions if m not in apart] or own
        by_doc: dict[str, list[Mention]] = {}
        for mention in others:
            by_doc.setdefault(mention.doc, []).append(mention)
        docs = sorted(by_doc, key=lambda doc: -len(by_doc[doc]))[:_ARTICLES]
        sample = [m for doc in docs for _, group in by_wording(by_doc[doc])[:1] for m in group[:_EACH]]
        reference = {
            "name": draft.chain.name,
            "wordings": [one_line(group[0].text) for _, group in by_wording(own)[:_WORDINGS]],
            "size": sum(m.doc in docs for m in own),
            "mentions": self._rows(sample),
        }
        return reference | ({"made_by": self._replay.makers[draft]} if draft in self._replay.makers else {})

    def _rows(self, mentions: Sequence[Mention]) -> list[list[str]]:
        ids, anchors = {m.id for m in mentions}, self._anchors
        return [
            [doc, anchors.article_keys[doc], " ".join(k for k, m in anchors.keys(doc).items() if m.id in ids)]
            for doc in dict.fromkeys(m.doc for m in mentions)
        ]

    def _quote(self, m: Mention) -> list[str]:
        text = self._anchors.texts[m.doc]
        before, after = text[m.sentence_span[0] : m.start], text[m.end : m.sentence_span[1]]
        return [
            m.doc,
            " ".join(before.split()[-_CONTEXT:]),
            one_line(m.text),
            " ".join(after.split()[:_CONTEXT]),
        ]
