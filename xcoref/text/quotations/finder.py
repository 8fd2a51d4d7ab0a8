"""Where a document's quotations lie: in its layout, between marks, or after a colon."""

from __future__ import annotations

from collections.abc import Iterator

from xcoref.text.analysis.nouns import plain
from xcoref.text.parsing.inserts import blanked, inserts
from xcoref.text.quotations import layout
from xcoref.text.quotations.context import Quotation, QuotedText
from xcoref.text.quotations.lexicon import AFTER_TITLES, BEFORE_TITLES
from xcoref.text.quotations.marks import Pair, pairs

_OPENING_MARKS = ('"', "'", "`", "«")


def find_quotations(text: QuotedText) -> list[Quotation]:
    """The outermost quotations in order, each also added to ``text``. Only the layout names speakers here."""
    outer = [text.add(found) for found in _laid_out(text) if found.tokens.start not in text.quotation_at]
    whole = text.document.text
    for pair in pairs(blanked(whole, inserts(whole)), text.extents):
        for marked in _marked(text, pair):
            holder = text.quotation_at.get(marked.tokens.start) or text.quotation_at.get(marked.tokens[-1])
            if not holder:
                outer.append(text.add(marked))
            elif holder.form == "marks" or len(marked.tokens) < len(holder.tokens):
                holder.inner.append(marked)
    outer += map(text.add, _announced(text))
    return sorted(outer, key=lambda quotation: quotation.tokens.start)


def _laid_out(text: QuotedText) -> Iterator[Quotation]:
    document = text.document
    for form, voices in (
        ("turn", layout.turns(text.analysis, document, text.extents)),
        ("post", layout.posts(document.text, text.extents)),
        ("marks", layout.indented(document.text, text.extents)),
    ):
        for said, name in voices:
            if text.words(tokens := document.token_range(*said)):
                yield Quotation(tokens, form, text.name_in(name))


def _marked(text: QuotedText, pair: Pair) -> list[Quotation]:
    """One quotation for each paragraph that opens a mark anew, since its speaker may be another."""
    tokens = text.document.token_range(pair.start, pair.end)
    if not text.words(tokens) or _is_title(text, tokens):
        return []
    later = text.paragraphs[text.paragraph_number(tokens[0]) + 1 : text.paragraph_number(tokens[-1]) + 1]
    starts = [p.start for p in later if p and text.tokens[p.start].text.startswith(_OPENING_MARKS)]
    parts = list(map(range, [tokens.start, *starts], [*starts, tokens.stop]))
    found: list[Quotation] = []
    for part in reversed(parts):
        runs_on = part.stop < tokens.stop
        in_doubt = runs_on or not pair.closed or part.stop > text.paragraph(part.start).stop
        stop = _end_without_a_mark(text, part, runs_on or pair.closed) if in_doubt else part.stop
        if text.words(range(part.start, stop)):
            last = (found[-1].last_part or found[-1]) if found and stop == part.stop else None
            found.append(Quotation(range(part.start, stop), "marks", last_part=last))
    return found[::-1]


def _end_without_a_mark(text: QuotedText, part: range, goes_on: bool) -> int:
    """Where the closing mark was lost: before a tag such as ", Ortiz said", or with a fragment's sentence."""
    paragraph = text.paragraph(part.start)
    stop = min(part.stop, paragraph.stop)
    for token in text.tokens[part.start : stop]:
        if token.text in (",", "?", "!") and text.cues.is_closing_tag(range(token.i + 1, stop)):
            return token.i + 1
    first = text.words(part)[:1]
    if not goes_on and part.start > paragraph.start and first and first[0].text.islower():
        return min(text.tail(range(part.start, part.start + 1)).stop, part.stop)
    return part.stop


def _is_title(text: QuotedText, tokens: range) -> bool:
    """Marks also set off a work or a nickname, which the article names in its own voice."""
    words = text.words(tokens)
    if not all(t.text[0].isupper() or len(t.text) < 5 for t in words) or words[0].text[0].islower():
        return False
    if not words[-1].text[0].isupper() or tokens.start == text.paragraph(tokens.start).start:
        return False
    before = [t for t in text.tokens[max(tokens.start - 2, 0) : tokens.start] if t.text != ","]
    after = text.tokens[tokens.stop : tokens.stop + 1]
    if before and after and before[-1].pos == after[0].pos == "PROPN" and before[-1].ent == "PERSON":
        return True
    if before and before[-1].tag == "POS":
        return before[0].ent == "ORG"
    return any(plain(t) in BEFORE_TITLES for t in before[-1:]) or any(plain(t) in AFTER_TITLES for t in after)


def _announced(text: QuotedText) -> Iterator[Quotation]:
    """A paragraph without marks that a colon announces: "Ortiz wrote:". Plain text shows no indent."""
    for paragraph in text.paragraphs[1:]:
        first = paragraph.start
        if not (paragraph and first) or text.tokens[first - 1].text != ":" or first - 1 in text.quotation_at:
            continue
        if not text.tokens[first].text[0].isalnum() or text.unquoted(paragraph) != paragraph:
            continue
        cues = [cue for cue in text.cues.within(text.sentence_before(first)) if cue.speech]
        # "Ortiz said that three things are needed:" has reported its speech already.
        if cues and not any(t.i > t.head for t in text.document.children(cues[-1].word.i, "ccomp")):
            yield Quotation(paragraph, "block", cues[-1].speaker)
