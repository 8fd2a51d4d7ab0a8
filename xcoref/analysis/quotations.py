"""The quotations of a document, each with the word that names its speaker."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from xcoref.analysis import quotation_layout as layout
from xcoref.analysis.nouns import plain
from xcoref.analysis.quotation_cues import Cue, Cues
from xcoref.analysis.quotation_marks import Pair, pairs
from xcoref.analysis.quotation_words import AFTER_TITLES, BEFORE_TITLES, DISTANCING
from xcoref.analysis.topic import Analysis
from xcoref.parsing.paragraphs import paragraphs
from xcoref.records.candidates import span_head
from xcoref.records.document import Document, Token

_LONGEST_TERM = 4  # words. Longer stretches in marks are somebody's speech, even if nobody is named.
_REACH = 80  # tokens on either side of a quotation in which its cue is sought
_STOPS = (".", "?", "!", "…", "...")


@dataclass(eq=False)
class Quotation:
    """A stretch of tokens that is not the article's own voice."""

    tokens: range
    form: str  # marks, turn, post or block
    speaker: Token | None = None
    scare: bool = False
    inner: list[Quotation] = field(default_factory=list)


class Quotations:
    """The quotations of one document. In '"I quit," Ortiz said', the speaker is the word "Ortiz"."""

    def __init__(self, analysis: Analysis, document: Document) -> None:
        self.outer = _Reader(analysis, document).read()
        self._at = {i: quotation for quotation in self.outer for i in quotation.tokens}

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


class _Reader:
    def __init__(self, analysis: Analysis, document: Document) -> None:
        self._analysis = analysis
        self._document = document
        self._tokens = document.tokens
        self._extents = list(paragraphs(document.text))
        self._starts = [document.token_range(*extent).start for extent in self._extents]
        self._held: dict[int, Quotation] = {}
        self._cues = Cues(analysis, document, self._held)

    def read(self) -> list[Quotation]:
        document = self._document
        outer = []
        for form, voices in (
            ("turn", layout.turns(self._analysis, document, self._extents)),
            ("post", layout.posts(document.text, self._extents)),
        ):
            for said, name in voices:
                quotation = Quotation(document.token_range(*said), form, self._named(name))
                if quotation.tokens and quotation.tokens.start not in self._held:
                    outer.append(self._hold(quotation))
        for pair in pairs(document.text, self._extents):
            if (marked := self._marked(pair)) is None:
                continue
            if holder := self._held.get(marked.tokens.start) or self._held.get(marked.tokens[-1]):
                holder.inner.append(marked)
            else:
                outer.append(self._hold(marked))
        outer += [self._hold(block) for block in self._blocks()]
        outer.sort(key=lambda quotation: quotation.tokens.start)
        for quotation in outer:
            if quotation.form == "marks":
                self._attribute(quotation)
            self._attribute_inner(quotation)
        return outer

    def _hold(self, quotation: Quotation) -> Quotation:
        self._held.update(dict.fromkeys(quotation.tokens, quotation))
        return quotation

    def _marked(self, pair: Pair) -> Quotation | None:
        tokens = self._document.token_range(pair.start, pair.end)
        return Quotation(tokens, "marks") if self._words(tokens) and not self._is_title(tokens) else None

    def _is_title(self, tokens: range) -> bool:
        """Marks also set off a work or a nickname, which the article names in its own voice."""
        found = self._words(tokens)
        if not all(t.text[0].isupper() or len(t.text) < 5 for t in found) or found[0].text[0].islower():
            return False
        if (
            not any(t.text[0].isupper() for t in found[-1:])
            or tokens.start == self._paragraph(tokens.start).start
        ):
            return False
        before = [t for t in self._tokens[max(tokens.start - 2, 0) : tokens.start] if t.text != ","]
        after = self._tokens[tokens.stop : tokens.stop + 1]
        if before and after and before[-1].pos == after[0].pos == "PROPN" and before[-1].ent == "PERSON":
            return True
        if before and before[-1].tag == "POS":
            return before[0].ent == "ORG"
        return any(plain(t) in BEFORE_TITLES for t in before[-1:]) or any(
            plain(t) in AFTER_TITLES for t in after
        )

    def _blocks(self) -> Iterator[Quotation]:
        """A paragraph without marks that a colon announces: "Ortiz wrote:". Plain text shows no indent."""
        for first, stop in zip(self._starts[1:], [*self._starts[2:], len(self._tokens)], strict=False):
            if not 0 < first < stop or self._tokens[first - 1].text != ":" or first - 1 in self._held:
                continue
            if first in self._held or not self._tokens[first].text[0].isalnum():
                continue
            cues = [cue for cue in self._cues.within(self._sentence_before(first)) if cue.speech]
            if not cues or any(t.i > t.head for t in self._document.children(cues[-1].word.i, "ccomp")):
                continue  # "Ortiz said that three things are needed:" has reported its speech already
            if not any(i in self._held for i in range(first, stop)):
                yield Quotation(range(first, stop), "block", cues[-1].speaker)

    def _attribute(self, quotation: Quotation) -> None:
        tokens = quotation.tokens
        before, after = self._lead_in(tokens), self._tail(tokens)
        last = self._last(tokens)
        short = len(self._words(tokens)) <= _LONGEST_TERM
        if name := self._credit(tokens):
            quotation.speaker = name
        elif short and self._is_distanced(before):
            quotation.scare = True
        elif not self._words(before) or self._tokens[before[-1]].text == ":":
            speaker = self._cues.tag(self._unquoted(after)) if last not in (".", "") or not before else None
            cue = self._choose(tokens, before, after, False)
            quotation.speaker = speaker or (cue.speaker if cue else None)
            if quotation.speaker is None:
                quotation.scare = short and last not in (*_STOPS, ",") and bool(self._words(after))
                quotation.speaker = None if quotation.scare else self._carried(tokens.start)
        else:
            tagged = last in (",", "?", "!") and self._is_plain_tag(self._unquoted(after))
            speaker = self._cues.tag(self._unquoted(after)) if tagged else None
            cue = self._choose(tokens, before, after, short)
            quotation.speaker = speaker or (cue.speaker if cue else None)
            quotation.scare = short and quotation.speaker is None
            if quotation.speaker is None and not short:
                quotation.speaker = self._carried(before.start)

    def _attribute_inner(self, outer: Quotation) -> None:
        """Speech within speech has a speaker only if a cue stands right beside it."""
        for inner in outer.inner:
            cues = Cues(self._analysis, self._document, inner.tokens)
            before = range(max(outer.tokens.start, inner.tokens.start - 5), inner.tokens.start)
            spoken = [cue for cue in cues.within(before) if cue.speech]
            inner.speaker = spoken[-1].speaker if spoken else None

    def _choose(self, tokens: range, before: range, after: range, short: bool) -> Cue | None:
        """The cue of the quotation's own sentence: one of speech that governs it, else the nearest."""
        cues = self._cues.within(before) + self._cues.within(after)
        above = self._above(tokens)
        governing = sorted((c for c in cues if c.word.i in above), key=lambda c: above.index(c.word.i))
        earlier = [c for c in reversed(cues) if c.word.i < tokens.start]
        later = [c for c in cues if c.word.i >= tokens.stop]
        spoken = [c for c in (*governing, *earlier, *later) if c.speech]
        if short:  # "Ortiz's 'reform' failed, and critics said so" reports nobody's words
            spoken = [c for c in spoken if c in governing or c in earlier or plain(c.word) == "according"]
            clause = next((i for i in above if self._is_second_clause(self._tokens[i])), None)
            return next((c for c in spoken if clause is None or c.word.i >= clause), None)
        verbs = [c for c in spoken if c.word.pos != "NOUN" or c in governing]
        return next(iter((*verbs, *spoken, *governing[::-1], *earlier[::-1])), None)

    def _is_second_clause(self, verb: Token) -> bool:
        """Whether a verb lies beyond the main verb's reach: "failed" in "She said so, but it failed"."""
        joined = verb.dep == "conj" and self._tokens[verb.head].dep == "ROOT"
        has_subject = bool(self._document.children(verb.i, "nsubj", "nsubjpass"))
        return joined and has_subject and not self._document.children(verb.i, "mark")

    def _above(self, tokens: range) -> list[int]:
        """The words that govern a quotation, nearest first."""
        first = self._document.sentences[self._tokens[self._words(tokens)[0].i].sentence]
        token = span_head(self._document, range(max(tokens.start, first.start), min(tokens.stop, first.stop)))
        found = []
        while token.head != token.i:
            token = self._tokens[token.head]
            found.append(token.i)
        return found

    def _carried(self, first: int) -> Token | None:
        """A quotation without a cue goes on from the words before it: their speaker, else their subject."""
        for _ in range(2):
            if first == 0:
                return None
            if (earlier := self._held.get(first - 1)) and not earlier.scare:
                return earlier.speaker if earlier.form == "marks" else None
            sentence = self._sentence_before(first)
            quoted = [q.speaker for i in sentence if (q := self._held.get(i)) and q.speaker]
            if quoted:
                return quoted[-1]
            cues = self._cues.within(sentence)
            cues.sort(key=lambda c: (not c.speech or c.word.pos == "NOUN", c.word.dep != "ROOT"))
            if cues:
                return cues[0].speaker
            if sentence.start == self._paragraph(first - 1).start:
                return None
            first = sentence.start
        return None

    def _credit(self, tokens: range) -> Token | None:
        n = bisect_right(self._starts, tokens[-1]) - 1
        start, end = self._tokens[tokens[-1]].end, self._extents[n][1]
        if tokens.stop == self._paragraph(tokens[-1]).stop and n + 1 < len(self._extents):
            start, end = self._extents[n + 1]
        return self._named(layout.credit(self._document.text, start, end))

    def _named(self, extent: layout.Extent | None) -> Token | None:
        tokens = self._words(self._document.token_range(*extent)) if extent else []
        names = [(t, name) for t in tokens if (name := self._analysis.name_at.get((self._document, t.i)))]
        people = [t for t, name in names if self._analysis.bearer_of[name].category == "person"]
        return next(reversed(people or tokens), None)

    def _is_distanced(self, before: range) -> bool:
        if not before:
            return False
        last = self._document.slice(max(before.stop - 3, before.start), before.stop).lower().split()[-1]
        return last in DISTANCING

    def _is_plain_tag(self, after: range) -> bool:
        """Whether a verb of speech follows with nothing that it could report but the quotation."""
        verb = next((self._tokens[i] for i in after if self._tokens[i].pos == "VERB"), None)
        if verb is None or not self._cues.is_speech(verb) or verb.tag == "VBG":
            return False
        return not any(t.i > verb.i for t in self._document.children(verb.i, "ccomp", "xcomp"))

    # Sentences are cut by their stops here: parsers often break them at a quotation mark.

    def _lead_in(self, tokens: range) -> range:
        """The words of a quotation's sentence that stand before it."""
        first, lowest = tokens.start, max(self._paragraph(tokens.start).start, tokens.start - _REACH)
        while first > lowest and not self._ends_sentence(first - 1):
            first -= 1
        return range(first, tokens.start)

    def _tail(self, tokens: range) -> range:
        """The words of a quotation's sentence that follow it."""
        stop, highest = tokens.stop, min(self._paragraph(tokens[-1]).stop, tokens.stop + _REACH)
        while stop < highest and not self._ends_sentence(stop - 1):
            stop += 1
        return range(tokens.stop, stop)

    def _sentence_before(self, stop: int) -> range:
        return range(self._lead_in(range(stop - 1, stop)).start, stop)

    def _ends_sentence(self, i: int) -> bool:
        token, following = self._tokens[i], self._tokens[min(i + 1, len(self._tokens) - 1)]
        if quotation := self._held.get(i):
            if i != quotation.tokens[-1] or following.text[0].islower():
                return False
            last = self._last(quotation.tokens)
            rest = range(i + 1, min(i + 5, self._paragraph(i).stop))
            return last == "." or (last in _STOPS and not self._is_plain_tag(self._unquoted(rest)))
        if token.text in _STOPS:
            abbreviated = (
                token.text == "." and self._tokens[i - 1].text.istitle() and len(self._tokens[i - 1].text) < 5
            )
            return not abbreviated or following.sentence != token.sentence
        return token.text.endswith(".") and following.sentence != token.sentence and len(token.text) > 1

    def _last(self, tokens: range) -> str:
        """The punctuation that ends a quotation, inside its marks or as a comma right after them."""
        inside = self._document.slice(max(tokens.start, tokens.stop - 4), tokens.stop).rstrip("\"'”’» ")[-1:]
        if inside in (*_STOPS, ","):
            return inside
        return "," if any(t.text == "," for t in self._tokens[tokens.stop : tokens.stop + 1]) else ""

    def _unquoted(self, positions: range) -> range:
        return range(positions.start, next((i for i in positions if i in self._held), positions.stop))

    def _paragraph(self, i: int) -> range:
        n = bisect_right(self._starts, i)
        return range(self._starts[n - 1], self._starts[n] if n < len(self._starts) else len(self._tokens))

    def _words(self, positions: range) -> Sequence[Token]:
        return [t for t in self._tokens[positions.start : positions.stop] if any(map(str.isalnum, t.text))]
