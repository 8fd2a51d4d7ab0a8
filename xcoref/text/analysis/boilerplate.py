"""The parts of an article that are not its prose: bylines, datelines, credits and calls to click."""

from __future__ import annotations

import re

from xcoref.core.records.document import Document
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


def labelled_headline(document: Document) -> range:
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


def boilerplate(document: Document) -> frozenset[int]:
    """The positions of the tokens that belong to no sentence of the story."""
    skipped: set[int] = set()
    text = unwrapped(document.text).translate(DASHES)
    for match in _WHOLE_LINE.finditer(text):
        skipped.update(document.token_range(*match.span()))
    if (headline := labelled_headline(document)) and document.tokens[0].text.lower() in _NEVER_CREDITS:
        skipped.update(range(headline.start))
    skipped.difference_update(headline)
    for pattern in (_DATELINE, _CREDIT, _PARTY_TAG):
        for match in pattern.finditer(text):
            skipped.update(document.token_range(*match.span()))
    for sentence in document.sentences:
        if _CALL.search(document.slice(sentence.start, sentence.stop)):
            skipped.update(sentence)
    return frozenset(skipped)
