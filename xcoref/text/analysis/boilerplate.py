"""What a page carries beside its story: bylines, datelines, captions, pop-ups, notices and calls to click."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from xcoref.core.records.document import Document
from xcoref.core.records.wording import one_line, plural, shorten
from xcoref.text.analysis.repeats import Passage, notices, second_printings
from xcoref.text.analysis.words import REPORTING
from xcoref.text.parsing.inserts import inserts
from xcoref.text.parsing.paragraphs import DASHES, paragraphs, unwrapped

_NAME = r"[A-Z][\w.'’-]*"
_WHOLE_LINE = re.compile(
    rf"""^[ \t*_]*(?:
        (?:By|BY|Written\ by|Reported\ by)[ :]+{_NAME}(?:[ ,|/&]+(?:and\ |for\ |the\ )*{_NAME}){{1,11}}
            (?:\ ?[,|—–-][^\n.]{{0,60}})?
      | (?i:byline|author|source|section|length|load-date|dateline|photo|image|credit|photograph|published
            |updated|posted|related|read\ more|read\ also|see\ also|watch|more|tags)\ ?:[^\n]{{0,200}}
      | (?:Published|Updated|Posted)\ (?:on\ |at\ )?[A-Z\d][^\n]{{0,40}}\d[^\n]{{0,20}}
      | (?i:advertisement|sponsored|story\ continues\ below[\w ]*|share\ this\ \w+|continue\ reading[\w ]*)
      | (?i:read\ (?:more|on|the\ full\ \w+)|keep\ reading)[ »›>…]*
      | [^\n]{{10,160}}[^\s.!”"]\ Read\ more  # a headline with its link
      | (?i:(?:subscribe|sign\ in|log\ ?in)\ to\ continue)
      | (?:©|\(c\)\ \d|Copyright\ [©\d])[^\n]{{0,200}}
      | \(?(?:Additional\ r|R)eporting\ by\ [^\n]{{0,300}}
    )[ \t*_.\r]*$""",
    re.MULTILINE | re.VERBOSE,
)
_DATELINE = re.compile(
    rf"""^(?:
        [A-Z][A-Z.'’ -]{{2,30}}(?:,\ {_NAME}(?:\ [\w.]+){{0,2}}){{0,2}}\ ?(?:\([\w. ]+\))?\ ?(?:[—–]|--|-\ )
      | (?:[\w.,]+\ ){{0,4}}\([A-Z][\w. ]{{1,20}}\)\ ?(?:[—–]|--|-\ )
      | (?:[\w.,]+\ ){{0,3}}\([A-Z]{{2,5}}\)(?=[A-Z])
    )""",
    re.MULTILINE | re.VERBOSE,
)
_PARTY_TAG = re.compile(
    r"\b[RDI]-(?:[A-Z][a-z]+\.|(?:[A-Z]\.){2}|[A-Z]{2}\b|[A-Z][a-z]+(?=[,)]))"
)  # "R-Ohio"
_CREDIT = re.compile(
    r"\((?:[\w ]*Photo|Image|Credit)\b[^()\n]{0,80}\)|https?://\S+|\S+@\w+\.\w+|pic\.\S+/\S+"
)
_CALL = re.compile(
    r"""^\W*(?:(?:click|tap)\ here|sign\ up\ (?:for|to|here)|subscribe\ (?:to|now|here|today)
        |follow\ [^\n]{1,40}\ on\ (?:twitter|x|facebook|instagram)|download\ (?:the|our)\ [\w ]{0,30}app)\b
    |\bcontributed\ (?:to\ this\ (?:report|story|article)|reporting)\b|\ball\ rights\ reserved\b""",
    re.IGNORECASE | re.VERBOSE,
)
_LABELLED = re.compile(r"\W*(?P<label>[A-Za-z][\w -]{1,20}) ?:(?P<rest>.{1,200})")
_NEVER_CREDITS = ("watch", "photos", "pictured", "gallery", "slideshow")
_LONGEST_CREDIT = 5  # words
_CAPTION = re.compile(
    r"""^\W*(?:(?:image|photo|picture|media|video)\ (?:caption|copyright|credit|source)\b
        |(?:file\ photo|caption|pictured|photos?|photograph|illustration|slideshow|gallery)\ ?(?::|by\ )
        |(?-i:FILE)\ ?[-–—:]|(?-i:CLOSE\ [A-Z][a-z])|in\ this\ [\w., ]{0,40}\ (?:photo|image)\b
        |\d+\ (?:photos|pictures|images)\W*$|(?:hide|show|toggle)\ caption\b)""",
    re.IGNORECASE | re.VERBOSE,
)
_PICTURE_CREDIT = re.compile(
    r"""(?:\((?:[\w ]*Photo|Image|Credit)\b[^()\n]{0,80}\)|[/(|]\ ?(?:AFP|AP|EPA|Reuters|Getty\ Images)\)?
        |\bGetty\ Images\)?|\b(?:hide|toggle)\ caption)\W*$""",
    re.IGNORECASE | re.VERBOSE,
)
_LONGEST_CAPTION, _CAPTION_END = 400, 120  # characters


class Boilerplate(NamedTuple):
    """Token positions, by article."""

    skipped: dict[Document, frozenset[int]]  # these are not the story
    copies: dict[Document, frozenset[int]]  # these say again what the article has elsewhere
    notes: list[str]  # for the user, on what was left out


def find_boilerplate(documents: Sequence[Document]) -> Boilerplate:
    blocks = {d: [s for e in paragraphs(d.text) if (s := d.token_range(*e))] for d in documents}
    headlines = {d: _labelled_headline(d) for d in documents}
    captions = [(d, s) for d in documents for s in _captions(d, blocks[d], headlines[d])]
    repeated = list(notices(documents))
    pop_ups = [(d, s) for d in documents for e in inserts(d.text) if (s := d.token_range(*e))]
    skipped = _positions(documents, captions + repeated + pop_ups)
    copies = [(d, s) for d in documents for s in second_printings(d, blocks[d]) if s[0] not in skipped[d]]
    kinds = {"caption": captions, "pop-up": pop_ups, "repeated sentence": repeated, "second printing": copies}
    return Boilerplate(
        {d: skipped[d] | _credits(d, headlines[d]) for d in documents},
        _positions(documents, copies),
        [_note(kind, passages) for kind, passages in kinds.items() if passages],
    )


def _positions(documents: Sequence[Document], passages: Sequence[Passage]) -> dict[Document, frozenset[int]]:
    found: dict[Document, list[int]] = {document: [] for document in documents}
    for document, span in passages:
        found[document] += span
    return {document: frozenset(positions) for document, positions in found.items()}


def _note(kind: str, passages: Sequence[Passage]) -> str:
    texts = Counter(shorten(document.slice(span.start, span.stop), 60) for document, span in passages)
    examples = ", ".join(f"“{text}”" for text, _ in texts.most_common(3))
    return f"no mentions were taken from {plural(len(passages), kind)}, such as {examples}"


def _labelled_headline(document: Document) -> range:
    """The words after the label in a headline such as "WATCH: ...", which is a link only further down.

    A first line that holds only a name or a date, as "Source: The Tarn Post" does, is no headline.
    """
    first = next(paragraphs(document.text), None)
    if not (match := first and _LABELLED.fullmatch(document.text, *first)):
        return range(0)
    tokens = document.token_range(*match.span("rest"))
    words = [t for t in document.tokens[tokens.start : tokens.stop] if t.text.isalpha()]
    says_something = any(t.pos in ("VERB", "NOUN") and not t.ent for t in words)
    is_title = len(words) > _LONGEST_CREDIT or match["label"].lower() in _NEVER_CREDITS
    return (
        tokens
        if says_something or (is_title and not all(t.ent in ("DATE", "TIME") for t in words))
        else range(0)
    )


def _credits(document: Document, headline: range) -> set[int]:
    """The positions of bylines, datelines, credits, addresses and calls to click."""
    skipped: set[int] = set()
    text = unwrapped(document.text).translate(DASHES)
    for match in _WHOLE_LINE.finditer(text):
        skipped.update(document.token_range(*match.span()))
    if headline and document.tokens[0].text.lower() in _NEVER_CREDITS:
        skipped.update(range(headline.start))
    skipped.difference_update(headline)
    for pattern in (_DATELINE, _CREDIT, _PARTY_TAG):
        for match in pattern.finditer(text):
            skipped.update(document.token_range(*match.span()))
    for sentence in document.sentences:
        if _CALL.search(document.slice(sentence.start, sentence.stop)):
            skipped.update(sentence)
    return skipped


def _captions(document: Document, blocks: Sequence[range], headline: range) -> Iterator[range]:
    """Paragraphs with a caption's label or credit, and those that describe a picture twice in a row."""
    texts = [one_line(document.slice(block.start, block.stop)) for block in blocks]
    twice = {a for a, b in pairwise(texts) if a == b != texts[0]}
    for block, text in zip(blocks, texts, strict=True):
        marked = _CAPTION.match(text) or _PICTURE_CREDIT.search(text[-_CAPTION_END:])
        credited = marked and (len(text) <= _LONGEST_CAPTION or text in twice) and block[-1] not in headline
        if credited or (text in twice and _describes_a_scene(document, block)):
            yield block


def _describes_a_scene(document: Document, block: range) -> bool:
    """A caption has no verb or a simple present: "Divers inspect the hull". A lead or a post seldom does."""
    sentence = document.sentences[document.tokens[block.start].sentence]
    tokens = document.tokens[sentence.start : sentence.stop]
    if any(t.text in ('"', "!") or t.text.lower() in ("i", "we", "our") for t in tokens):
        return False
    root = next((t for t in tokens if t.head == t.i), tokens[0])
    present = root.pos == "VERB" and root.tag in ("VBZ", "VBP") and root.lemma not in REPORTING
    return present or root.pos in ("NOUN", "PROPN")
