"""A quotation, and the paragraph and sentence around it."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass, field

from xcoref.core.records.document import Document, Token
from xcoref.text.analysis.topic import Analysis
from xcoref.text.parsing.paragraphs import paragraphs
from xcoref.text.quotations.cues import Cues

STOPS = (".", "?", "!", "…", "...")
_REACH = 80  # tokens on either side of a quotation in which its sentence is sought


@dataclass(eq=False)
class Quotation:
    """A stretch of tokens that is not the article's own voice."""

    tokens: range
    form: str  # marks, turn, post or block
    speaker: Token | None = None
    scare: bool = False
    inner: list[Quotation] = field(default_factory=list)
    last_part: Quotation | None = None  # of one that runs on, unclosed, into later paragraphs


class QuotedText:
    """A document with the quotations found so far, in ``quotation_at`` by token.

    Sentences are cut by their stops here: parsers often break them at a quotation mark.
    """

    def __init__(self, analysis: Analysis, document: Document) -> None:
        self.analysis = analysis
        self.document = document
        self.tokens = document.tokens
        self.extents = list(paragraphs(document.text))  # in characters
        self._starts = [document.token_range(*extent).start for extent in self.extents]
        self.paragraphs = list(map(range, self._starts, [*self._starts[1:], len(self.tokens)]))
        self.quotation_at: dict[int, Quotation] = {}
        self.cues = Cues(analysis, document, self.quotation_at)

    def add(self, quotation: Quotation) -> Quotation:
        self.quotation_at.update(dict.fromkeys(quotation.tokens, quotation))
        return quotation

    def paragraph_number(self, i: int) -> int:
        return bisect_right(self._starts, i) - 1

    def paragraph(self, i: int) -> range:
        return self.paragraphs[self.paragraph_number(i)]

    def words(self, positions: range) -> list[Token]:
        return [t for t in self.tokens[positions.start : positions.stop] if any(map(str.isalnum, t.text))]

    def unquoted(self, positions: range) -> range:
        """The positions up to the first quotation among them."""
        return range(positions.start, next((i for i in positions if i in self.quotation_at), positions.stop))

    def lead_in(self, tokens: range) -> range:
        """The words of a quotation's sentence that stand before it."""
        first, lowest = tokens.start, max(self.paragraph(tokens.start).start, tokens.start - _REACH)
        while first > lowest and not self.ends_sentence(first - 1):
            first -= 1
        return range(first, tokens.start)

    def tail(self, tokens: range) -> range:
        """The words of a quotation's sentence that follow it."""
        stop, highest = tokens.stop, min(self.paragraph(tokens[-1]).stop, tokens.stop + _REACH)
        while stop < highest and not self.ends_sentence(stop - 1):
            stop += 1
        return range(tokens.stop, stop)

    def sentence_before(self, stop: int) -> range:
        return range(self.lead_in(range(stop - 1, stop)).start, stop)

    def ends_sentence(self, i: int) -> bool:
        token, following = self.tokens[i], self.tokens[min(i + 1, len(self.tokens) - 1)]
        if quotation := self.quotation_at.get(i):
            if i != quotation.tokens[-1] or following.text[0].islower():
                return False
            last = self.final_punctuation(quotation.tokens)
            rest = range(i + 1, min(i + 5, self.paragraph(i).stop))
            return last == "." or (last in STOPS and not self.cues.is_bare_tag(self.unquoted(rest)))
        if token.text in STOPS:
            before = self.tokens[i - 1].text
            abbreviated = token.text == "." and before.istitle() and len(before) < 5
            return not abbreviated or following.sentence != token.sentence
        return token.text.endswith(".") and following.sentence != token.sentence and len(token.text) > 1

    def final_punctuation(self, tokens: range) -> str:
        """What ends a quotation, inside its marks or as a comma right after them."""
        ending = "".join(t.text for t in self.tokens[max(tokens.start, tokens.stop - 4) : tokens.stop])
        inside = ending.rstrip("\"'»")[-1:]
        if inside in (*STOPS, ","):
            return inside
        return "," if any(t.text == "," for t in self.tokens[tokens.stop : tokens.stop + 1]) else ""

    def name_in(self, extent: tuple[int, int] | None) -> Token | None:
        """The word of a label or credit that names the speaker: a person's name, else the last."""
        analysis = self.analysis
        tokens = self.words(self.document.token_range(*extent)) if extent else []
        names = [(t, name) for t in tokens if (name := analysis.name_at.get((self.document, t.i)))]
        people = [t for t, name in names if analysis.entity_of[name].category == "person"]
        return next(reversed(people or tokens), None)
