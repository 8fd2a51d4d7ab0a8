"""An article as a parser is shown it: plain passages that remember where each character came from."""

from __future__ import annotations

import html.entities
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from xcoref.text.parsing.paragraphs import DASHES, paragraphs

# Soft hyphens, joiners, direction marks and byte-order marks: a reader sees none of them.
_INVISIBLE = "\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff"
_ACCENT = "\u0300-\u036f"
# One character for one: the models saw few curly quotes and odd dashes.
_PLAIN = DASHES | str.maketrans("“”„‘’", '"""\'\'')
_HIDDEN = re.compile(f"[{_INVISIBLE}]")
_ESCAPE = re.compile(r"&(?:amp;)?(#?\w{2,8};)")  # as scrapers leave HTML's, often escaped twice
_IRREGULAR = re.compile(rf"[{_INVISIBLE}{_ACCENT}]|[^\S ]|  |{_ESCAPE.pattern}")
_LETTER_OR_GAP = re.compile(
    rf"(?P<gap>(?:[\s{_INVISIBLE}]|&nbsp;|&#160;)+)|{_ESCAPE.pattern}|.[{_ACCENT}]{{0,4}}"
)
_BROKEN_WORD = re.compile(r"(?<=\w-)\r?\n\w|(?<=\w)\u00ad\r?\n\w")
# Far longer than any sentence of prose. Work on a sentence can grow with the square of its length.
_MAX_UNPUNCTUATED = 1500
_SENTENCE_END = re.compile(r"""[.!?]["')\]]* |$""")


class Passage(NamedTuple):
    """A paragraph on one line. ``text[i]`` stands for the article's ``starts[i]`` to ``ends[i]``."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]

    def place(self, start: int, end: int) -> tuple[int, int]:
        """The article's offsets for a stretch of this passage."""
        return self.starts[start], self.ends[end - 1]

    def cut(self, start: int, end: int) -> Passage:
        return Passage(self.text[start:end], self.starts[start:end], self.ends[start:end])


def passages(text: str) -> list[Passage]:
    """The paragraphs of a text, with plain quotes, single spaces and no invisible characters.

    An accent is joined with its letter, "&quot;" is its character, and a word that was broken across
    lines is whole again.
    A paragraph that runs on without a full stop is cut into several passages.
    """
    found = (_tidy(text, start, end) for start, end in paragraphs(text))
    return [piece for passage in found for piece in _bounded(passage) if piece.text]


def plain_word(word: str) -> str:
    """A word as a passage spells it."""
    return word if word.isascii() else unicodedata.normalize("NFC", _HIDDEN.sub("", word)).translate(_PLAIN)


def unescaped(text: str) -> str:
    """With characters for "&quot;" and "&#8217;". Unlike ``html.unescape``, it leaves "&notes" alone."""

    def character(escape: re.Match[str]) -> str:
        known = escape[1].startswith("#") or escape[1] in html.entities.html5
        return html.unescape(f"&{escape[1]}") if known else escape[0]

    return _ESCAPE.sub(character, text)


def _tidy(text: str, start: int, end: int) -> Passage:
    line = text[start:end]
    if _IRREGULAR.search(line):
        letters = list(_letters(text, start, end))
        passage = Passage("".join(x[0] for x in letters), [x[1] for x in letters], [x[2] for x in letters])
    else:
        passage = Passage(line, range(start, end), range(start + 1, end + 1))
    line = passage.text.translate(_PLAIN)
    return passage._replace(text=line).cut(len(line) - len(line.lstrip()), len(line.rstrip()))


def _letters(text: str, start: int, end: int) -> Iterator[tuple[str, int, int]]:
    for match in _LETTER_OR_GAP.finditer(text, start, end):
        if not match["gap"]:
            letter = unicodedata.normalize("NFC", unescaped(match[0])) if len(match[0]) > 1 else match[0]
            if len(match[0]) == 1 or (len(letter) == 1 and letter.isprintable() and letter != " "):
                yield letter, *match.span()
            else:  # Unicode has no single character for it
                yield from ((text[i], i, i + 1) for i in range(*match.span()))
        elif _HIDDEN.sub("", match[0]) and not _BROKEN_WORD.match(text, match.start()):
            yield " ", *match.span()


def _bounded(passage: Passage) -> Iterator[Passage]:
    text, done, sentence = passage.text, 0, 0
    for stop in _SENTENCE_END.finditer(text) if len(text) > _MAX_UNPUNCTUATED else ():
        while stop.start() - sentence > _MAX_UNPUNCTUATED:
            limit = sentence + _MAX_UNPUNCTUATED
            gaps = (text.rfind(gap, limit - _MAX_UNPUNCTUATED // 2, limit) for gap in ("; ", ", ", " "))
            gap = next((text.index(" ", at) for at in gaps if at >= 0), limit)
            yield passage.cut(done, gap)
            done = sentence = gap + (text[gap] == " ")
        sentence = stop.end()
    yield passage.cut(done, len(text))
