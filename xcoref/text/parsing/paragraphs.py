"""Where a text's paragraphs lie, whether or not its lines were hard-wrapped, and which are headlines."""

from __future__ import annotations

import re
from collections.abc import Iterator

# The rarer hyphens and dashes as the common ones, one character for one.
DASHES = str.maketrans("\u2010\u2011\u2012\u2015", "--–—")
# The parser's memory grows with the length of what it is handed.
_MAX_PARAGRAPH = 20_000
_LINE = re.compile(r"[^\n\r\u2028\u2029]+")
SENTENCE_END = re.compile(r"""[.!?:…]["'”’)\]]*$""")
WORD = re.compile(r"[^\W\d_]+")


def paragraphs(text: str) -> Iterator[tuple[int, int]]:
    """The offsets of each paragraph. Lines that were hard-wrapped count as one."""
    lines = [line for line in _LINE.finditer(text) if line.group().strip()]
    wrapped = _is_wrapped([line.group() for line in lines])
    width = max((len(line.group()) for line in lines), default=0)
    start = None
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        start = line.start() if start is None else start
        if following and text[line.end() : following.start()] in ("\n", "\r\n"):
            unfinished = not SENTENCE_END.search(line.group().rstrip())
            # A finished sentence runs on only if the next word would not have fitted.
            margin = 0.9 * width if unfinished else width
            full = len(line.group()) + len(following.group().split()[0]) >= margin
            if (wrapped and full) or (unfinished and following.group().lstrip()[0].islower()):
                continue
        yield from _bounded(text, start, line.end())
        start = None


def unwrapped(text: str) -> str:
    """The text with each paragraph on one line. Offsets hold."""
    parts, done = [], 0
    for start, end in paragraphs(text):
        parts += [text[done:start], text[start:end].replace("\r", " ").replace("\n", " ")]
        done = end
    return "".join(parts) + text[done:]


def is_headline(line: str) -> bool:
    """Whether a line puts capitals on ordinary words, so that they prove no name."""
    if len(line) >= 200 or line.endswith(".") or line.startswith("By "):
        return False
    long = [word for word in WORD.findall(line) if len(word) > 3]
    return len(long) >= 3 and all(word[0].isupper() for word in long if word not in ("with", "from"))


def _is_wrapped(lines: list[str]) -> bool:
    """Wrapped text has short lines, many of which stop in mid-sentence near the margin."""
    width = max(map(len, lines), default=0)
    broken = sum(len(line) > 0.7 * width and not SENTENCE_END.search(line.rstrip()) for line in lines)
    return width <= 130 and broken >= max(3, 0.3 * len(lines))


def _bounded(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while end - start > _MAX_PARAGRAPH:
        limit = start + _MAX_PARAGRAPH
        cut = text.rfind(". ", start, limit) + 1 or text.rfind(" ", start + 1, limit) + 1 or limit
        yield start, cut
        start = cut
    yield start, end
