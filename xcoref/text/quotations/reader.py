"""The quotations of a document, each with the word that names its speaker."""

from __future__ import annotations

from bisect import bisect_right

from xcoref.core.records.document import Document
from xcoref.text.analysis.topic import Analysis
from xcoref.text.quotations.attribution import attribute
from xcoref.text.quotations.context import Quotation, QuotedText
from xcoref.text.quotations.finder import find_quotations


class Quotations:
    """The quotations of one document. In '"I quit," Ortiz said', the speaker is the word "Ortiz"."""

    def __init__(self, analysis: Analysis, document: Document) -> None:
        text = QuotedText(analysis, document)
        self.outer = find_quotations(text)
        for quotation in self.outer:
            attribute(text, quotation)
        self._at = text.quotation_at

    def __contains__(self, i: object) -> bool:
        return i in self._at

    def at(self, i: int) -> Quotation | None:
        """The quotation that holds token ``i``. Of nested ones it is the outer, whom the article quotes."""
        return self._at.get(i)

    def voice_at(self, i: int) -> Quotation | None:
        """The innermost speech that holds token ``i``, and so the one whose speaker says "I" there."""
        outer = self._at.get(i)
        if outer is None:
            return None
        n = bisect_right(outer.inner, i, key=lambda inner: inner.tokens.start) - 1
        return outer.inner[n] if n >= 0 and i in outer.inner[n].tokens else outer
