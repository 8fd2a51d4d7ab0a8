"""Writing chains, referents and mentions into a correction, so that they are found again after a rerun."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from xcoref.core.errors import InputError
from xcoref.core.records.chains import Chain, Mention, Referent
from xcoref.core.records.result import Result
from xcoref.core.records.wording import by_wording, one_line, typical
from xcoref.edits.corrections.actions import act
from xcoref.edits.corrections.apply import corrections_of, replayed, with_corrections
from xcoref.edits.corrections.drafts import Draft
from xcoref.edits.corrections.file import REFERENCES, checked
from xcoref.edits.corrections.history import Correction, by_identity
from xcoref.edits.corrections.precedence import judgement_key

_ARTICLES, _EACH = 12, 3  # a chain is known by so many mentions in each of so many articles
_WORDINGS = 10
_CONTEXT = 4  # words on each side of a quoted mention
_WHOLE_CHAINS = ("merge", "refuse", "check")


def correct(result: Result, corrections: Sequence[Any]) -> Result:
    """``result`` with further corrections, whose values may be its own chains, referents and mentions."""
    writer = CorrectionWriter(result, corrections_of(result))
    for given in corrections:
        writer.add(given)
    return with_corrections(result, writer.corrections)


class CorrectionWriter:
    """Adds to ``corrections``. Each new one takes effect at once, so that the next can build on it."""

    def __init__(self, result: Result, corrections: Sequence[Correction]) -> None:
        self.corrections, self._earlier = list(corrections), len(corrections)
        self.replay = replayed(result, corrections)
        self._anchors, self._chain_of = self.replay.anchors, self.replay.drafts.of
        self._mentions = {m.id: m for m in self.replay.base.mentions}

    def add(self, given: Any) -> Correction:
        written = self._written(given) if isinstance(given, Mapping) else given
        self.corrections += checked([written], first=self._number)
        name = next(reversed(by_identity(self.corrections)))
        act(self.replay, self.corrections[-1], name, len(self.corrections))
        return self.corrections[-1]

    @property
    def _number(self) -> int:
        return len(self.corrections) - self._earlier + 1

    def _written(self, given: Correction) -> Correction:
        action, judgement = given.get("action"), self.replay.base.judgement
        chains = {k: self._draft(given[k]) for k in REFERENCES if isinstance(given.get(k), Chain | Draft)}
        chosen, selection = self._selection(given, chains)
        record = {**given, **selection}
        if chosen:
            record["mentions"] = self._rows(chosen)
            if action in ("move", "split", "remove") and "from" not in record:
                chains["from"] = Counter(map(self._chain_of, chosen)).most_common(1)[0][0]
        if action == "rename" and judgement and judgement.placements:
            record["judged"] = judgement_key(judgement)
        apart = set() if action in _WHOLE_CHAINS else set(chosen)
        return record | {key: self._reference(draft, apart) for key, draft in chains.items()}

    def _selection(
        self, given: Correction, chains: Mapping[str, Draft]
    ) -> tuple[list[Mention], dict[str, Any]]:
        """The mentions that a correction is about, and the keys that say so."""
        action, several = given.get("action"), given.get("mentions")
        if isinstance(mention := given.get("mention"), Mention):
            several = [mention]
        if isinstance(several, list | tuple) and several and all(isinstance(m, Mention) for m in several):
            chosen = self._own(several)
            if "wording" not in given:
                return chosen, {"mention": self._quote(typical(chosen))}
            return chosen, {"elsewhere": self._others(self._anchors.worded(given["wording"]), chosen)}
        if isinstance(referent := given.get("referent"), Referent):
            chosen = self._own(referent.mentions)
            name = {"name": given.get("name", referent.name)} if action == "split" else {}
            namesakes = self._others(self._anchors.named_referent(referent.name), chosen)
            return chosen, {"referent": referent.name, "elsewhere": namesakes, **name}
        if isinstance(given.get("wording"), str) and "from" in chains:
            alike = self._anchors.worded(given["wording"])
            chosen = [m for m in alike if self._chain_of(m) is chains["from"]]
            return chosen, {"elsewhere": self._others(alike, chosen)}
        if action in _WHOLE_CHAINS and "chain" in chains:
            # What an earlier correction brought is listed apart, so that switching that off sends it home.
            brought = (
                self.replay.references.moved_in & self.replay.decisions.placed if action == "merge" else set()
            )
            members = chains["chain"].mentions
            chosen = [m for m in members if m.id not in brought] or members
            return chosen, {"brought": self._others(members, chosen)} if len(chosen) < len(members) else {}
        return [], {}

    def _own(self, mentions: Sequence[Mention]) -> list[Mention]:
        """The mentions as they were before any correction."""
        for m in mentions:
            if (known := self._mentions.get(m.id)) is None or (known.doc, known.start) != (m.doc, m.start):
                raise InputError(f"correction {self._number}: “{m.text}” is not a mention of this result")
        return [self._mentions[n] for n in sorted({m.id for m in mentions})]

    def _draft(self, chain: Chain | Draft) -> Draft:
        if isinstance(chain, Draft):
            return chain.survivor
        holders = Counter(map(self._chain_of, self._own(chain.mentions)))
        return next((d for d in holders if d.chain.id == chain.id), holders.most_common(1)[0][0])

    def _reference(self, draft: Draft, apart: set[Mention]) -> dict[str, Any]:
        """The mentions being corrected are no evidence of which chain is meant."""
        own, makers = self.replay.references.own(draft), self.replay.references.makers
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
        return reference | ({"made_by": makers[draft]} if draft in makers else {})

    def _others(self, mentions: Iterable[Mention], chosen: Iterable[Mention]) -> list[list[str]]:
        return self._rows(sorted({*mentions} - {*chosen}, key=lambda m: m.id))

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
