"""Who says a quotation in marks, or that it is a scare quote which nobody says."""

from __future__ import annotations

from xcoref.core.records.candidates import span_head
from xcoref.core.records.document import Document, Token
from xcoref.text.analysis.nouns import plain
from xcoref.text.quotations import layout
from xcoref.text.quotations.context import STOPS, Quotation, QuotedText
from xcoref.text.quotations.cues import Cues
from xcoref.text.quotations.lexicon import CALLING, DISTANCING

_LONGEST_TERM = 4  # words. Longer stretches in marks are somebody's speech, even if nobody is named.


def attribute(text: QuotedText, quotation: Quotation) -> None:
    """Fills in the speaker, for which those of the earlier quotations must be known."""
    if quotation.form == "marks":
        quotation.speaker, quotation.scare = _speaker(text, quotation)
    for inner in quotation.inner:  # speech within speech has a speaker only if a cue stands right beside it
        cues = Cues(text.analysis, text.document, inner.tokens)
        before = range(max(quotation.tokens.start, inner.tokens.start - 5), inner.tokens.start)
        inner.speaker = next((cue.speaker for cue in reversed(cues.within(before)) if cue.speech), None)


def _speaker(text: QuotedText, quotation: Quotation) -> tuple[Token | None, bool]:
    """The speaker, and whether the marks are scare quotes."""
    tokens = quotation.tokens
    if name := _credited(text, tokens):
        return name, False
    before, after = text.lead_in(tokens), text.tail(tokens)
    short = len(text.words(tokens)) <= _LONGEST_TERM
    if short and before and _is_distanced(text.document, before):
        return None, True
    last, tag = text.final_punctuation(tokens), text.unquoted(after)
    opens = not text.words(before) or text.tokens[before[-1]].text == ":"
    if opens:
        tagged = last not in (".", "") or not before
        scare = short and last not in (*STOPS, ",") and bool(text.words(after))
    else:
        tagged = last in (",", "?", "!") and text.cues.is_bare_tag(tag)
        scare = short
    speaker = text.cues.tag(tag) if tagged else None
    speaker = speaker or _cued(text, tokens, before, after, short and not opens)
    if speaker or scare:
        return speaker, not speaker
    if text.cues.hides_speaker(before) or text.cues.hides_speaker(tag):
        return None, False
    if part := quotation.last_part:
        speaker = _credited(text, part.tokens) or text.cues.tag(text.unquoted(text.tail(part.tokens)))
    return speaker or _carried_over(text, tokens.start if opens else before.start, opens), False


def _credited(text: QuotedText, tokens: range) -> Token | None:
    """The name after a dash, in the rest of the quotation's paragraph or in the next."""
    n = text.paragraph_number(tokens[-1])
    start, end = text.tokens[tokens[-1]].end, text.extents[n][1]
    if tokens.stop == text.paragraphs[n].stop and n + 1 < len(text.extents):
        start, end = text.extents[n + 1]
    return text.name_in(layout.credit(text.document.text, start, end))


def _is_distanced(document: Document, before: range) -> bool:
    return document.slice(max(before.stop - 3, before.start), before.stop).lower().split()[-1] in DISTANCING


def _cued(text: QuotedText, tokens: range, before: range, after: range, is_term: bool) -> Token | None:
    """By the quotation's own sentence: a cue of speech that governs it, else the nearest."""
    cues = text.cues.within(before) + text.cues.within(after)
    if not cues:
        return None
    above = _governors(text, tokens)
    governing = sorted((c for c in cues if c.word.i in above), key=lambda c: above.index(c.word.i))
    earlier = [c for c in reversed(cues) if c.word.i < tokens.start]
    if earlier and earlier[0].word.lemma in CALLING and earlier[0].word.dep == "pcomp":
        return earlier[0].speaker  # 'attacked Ortiz for calling it "a sham"', however the label is parsed
    later = [c for c in cues if c.word.i >= tokens.stop and not _is_aside(c.word)]
    spoken = [c for c in (*governing, *earlier, *later) if c.speech]
    if is_term:  # "Ortiz's 'reform' failed, and critics said so" reports nobody's words
        spoken = [c for c in spoken if c in governing or c in earlier or plain(c.word) == "according"]
        clause = next((i for i in above if _is_second_clause(text.document, text.tokens[i])), None)
        return next((c.speaker for c in spoken if clause is None or c.word.i >= clause), None)
    verbs = [c for c in spoken if c.word.pos != "NOUN" or c in governing]
    acting = (c for c in (*governing[::-1], *earlier[::-1]) if text.cues.is_definite(c.speaker))
    return next((c.speaker for c in (*verbs, *spoken, *acting)), None)


def _is_aside(verb: Token) -> bool:
    """Whether a verb tells of something else than the quotation before it: "people who came to tell"."""
    return verb.dep in ("relcl", "acl", "xcomp") or (verb.tag == "VB" and verb.dep == "advcl")


def _is_second_clause(document: Document, verb: Token) -> bool:
    """Whether a verb lies beyond the main verb's reach: "failed" in "She said so, but it failed"."""
    joined = verb.dep == "conj" and document.tokens[verb.head].dep == "ROOT"
    has_subject = bool(document.children(verb.i, "nsubj", "nsubjpass"))
    return joined and has_subject and not document.children(verb.i, "mark")


def _governors(text: QuotedText, tokens: range) -> list[int]:
    """The words that govern a quotation, nearest first."""
    first = text.document.sentences[text.words(tokens)[0].sentence]
    token = span_head(text.document, range(max(tokens.start, first.start), min(tokens.stop, first.stop)))
    found = []
    while token.head != token.i:
        token = text.tokens[token.head]
        found.append(token.i)
    return found


def _carried_over(text: QuotedText, first: int, is_whole: bool) -> Token | None:
    """A quotation without a cue goes on from the last speaker. A whole sentence may follow any subject."""
    for _ in range(2):
        if first == 0:
            return None
        if (earlier := text.quotation_at.get(first - 1)) and not earlier.scare:
            return earlier.speaker if earlier.form == "marks" else None
        sentence = text.sentence_before(first)
        if quoted := [q.speaker for i in sentence if (q := text.quotation_at.get(i)) and q.speaker]:
            return quoted[-1]
        if cues := text.cues.within(sentence):
            cue = min(cues, key=lambda c: (not c.speech or c.word.pos == "NOUN", c.word.dep != "ROOT"))
            return cue.speaker if cue.speech or (is_whole and text.cues.is_definite(cue.speaker)) else None
        if sentence.start == text.paragraph(first - 1).start:
            return None
        first = sentence.start
    return None
