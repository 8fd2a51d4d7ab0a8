"""The state of a result while its corrections are applied in turn."""

from __future__ import annotations

from xcoref.core.records.result import Result
from xcoref.edits.corrections.anchors import Anchors
from xcoref.edits.corrections.checks import Checks
from xcoref.edits.corrections.decisions import Decisions
from xcoref.edits.corrections.drafts import Drafts
from xcoref.edits.corrections.references import References


class Replay:
    def __init__(self, base: Result) -> None:
        self.base = base  # the result before any correction
        self.drafts, self.anchors = Drafts(base), Anchors(base)
        self.references = References(self.anchors, self.drafts)
        self.decisions, self.checks = Decisions(), Checks()
        self.id, self.number = "", 0  # of the correction that is being applied
        self.remarks: dict[int, list[str]] = {}  # by the correction's number

    def remark(self, text: str, number: int = 0) -> None:
        self.remarks.setdefault(number or self.number, []).append(text)
