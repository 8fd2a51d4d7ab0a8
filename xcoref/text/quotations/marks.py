"""Pairs the quotation marks of a text. Where a mark stands decides more than how it curls."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from xcoref.text.parsing.passages import unescaped

_MARK = re.compile(
    r"""``|''|‘‘|’’|["“”„«»'‘’]|&(?:amp;)?(?:quot|apos|[lr][sd]quo|\#0?3[49]|\#82(?:1[67]|2[01]));"""
)
_SINGLES = ("'", "‘", "’")
_BEFORE_OPENING = "([{—–-/*_\"“'‘"
_AFTER_CLOSING = ".,;:!?)]}—–-/*_…\"”'’"
_ELISION = re.compile(r"\d\ds?\b(?![ -]?\w*['’])|(?:em|til|till|tis|twas|cause|bout|n)\b")
_UNMARKED_PARAGRAPHS = 8  # how far a closing mark is sought when later paragraphs do not open again
_DEEPEST = 3
_LOOK_AHEAD = 20  # marks


class Mark(NamedTuple):
    start: int
    end: int
    single: bool
    role: str  # opens, closes, either, or apostrophe: "the parents' rights" may or may not close


class Pair(NamedTuple):
    """A stretch in marks, the marks included. ``depth`` is 0 unless another pair holds it."""

    start: int
    end: int
    depth: int
    closed: bool = True  # else its end is a guess: the paragraph's, or the next opening mark


def pairs(text: str, paragraphs: Sequence[tuple[int, int]]) -> list[Pair]:
    """Every stretch in quotation marks, in the order of the text.

    A quotation runs on into the next paragraph if that opens with the same mark. One that is never
    closed ends with its paragraph, so a lost mark cannot turn the rest of an article inside out.
    """
    marks = [list(_marks(text, start, end)) for start, end in paragraphs]
    found: list[Pair] = []
    held: list[Mark] = []
    for n, (start, end) in enumerate(paragraphs):
        own = marks[n]
        if held and _reopens(text, start, own, held[0]):
            own = own[1:]
        found += _close(text, start, own, held)
        if not held:
            continue
        outer = held[0]
        del held[1:]
        reopened = n + 1 < len(marks) and _reopens(text, paragraphs[n + 1][0], marks[n + 1], outer)
        if not reopened and (outer.single or not _closed_later(marks[n + 1 : n + 1 + _UNMARKED_PARAGRAPHS])):
            if not outer.single or outer.start < start:  # a lone single mark is mostly an apostrophe
                found.append(Pair(outer.start, end, 0, closed=False))
            held.clear()
    return sorted(found)


def _close(text: str, start: int, marks: Sequence[Mark], held: list[Mark]) -> Iterator[Pair]:
    """The pairs that end in one paragraph. ``held`` keeps the marks that are still open."""
    for n, mark in enumerate(marks):
        alike = [depth for depth, other in enumerate(held) if other.single == mark.single]
        if mark.role == "apostrophe" and (not alike or _closes_again(marks, n)):
            continue
        if mark.role == "opens" and alike:
            # Marks nest in their own kind only if both are closed. Otherwise one was lost or turned.
            ahead = [m.role for m in marks[n + 1 : n + _LOOK_AHEAD] if m.single == mark.single]
            open_marks = accumulate(({"opens": 1, "closes": -1}.get(role, 0) for role in ahead), initial=2)
            if 0 in open_marks and len(held) < _DEEPEST:
                held.append(mark)
                continue
            if not mark.single:
                yield Pair(held[alike[-1]].start, mark.start, alike[-1], closed=ahead[:1] != ["closes"])
            del held[alike[-1] :]
            if mark.single or ahead[:1] == ["closes"]:
                held.append(mark)
        elif alike:
            yield Pair(held[alike[-1]].start, mark.end, alike[-1])
            del held[alike[-1] :]
        elif mark.role in ("opens", "either"):
            held.append(mark)
        elif n == 0 and not mark.single and not held and text[mark.start - 1 : mark.start] in (",", ".", "?"):
            yield Pair(start, mark.end, 0)  # the opening mark was lost, as under a drop capital


def _marks(text: str, start: int, end: int) -> Iterator[Mark]:
    for match in _MARK.finditer(text, start, end):
        before = text[match.start() - 1] if match.start() > start else " "
        after = unescaped(text[match.end() : min(match.end() + 12, end)])[:1] or " "
        mark = unescaped(match[0])
        single = mark in _SINGLES
        role = _single_role(match, before, after) if single else _double_role(mark, before, after)
        if role:
            yield Mark(*match.span(), single, role)


def _double_role(mark: str, before: str, after: str) -> str:
    if mark in ("``", "„", "«", "‘‘"):
        return "opens"
    if mark == "»":
        return "closes"
    opens = (before.isspace() or before in _BEFORE_OPENING) and not after.isspace()
    closes = (after.isspace() or after in _AFTER_CLOSING) and not before.isspace()
    if opens != closes:
        return "opens" if opens else "closes"
    return {"“": "opens", "”": "closes", "’’": "closes"}.get(mark, "either")


def _single_role(match: re.Match[str], before: str, after: str) -> str:
    if before.isspace() or (before in _BEFORE_OPENING and after.isalnum()):
        if after.isspace():  # text that was split into words keeps only the curl
            return "opens" if match[0] == "‘" else ""
        tail = re.match(r"(?:s|re|ve|ll|d|m|t)\b(?!-)", match.string[match.end() : match.end() + 4])
        return "" if tail or _ELISION.match(match.string, match.end(), match.end() + 30) else "opens"
    if after.isalnum():
        return ""
    dropped = before in "sS" or match.string.endswith("in", 0, match.start())  # "parents'", "goin'"
    return "apostrophe" if dropped and after.isspace() else "closes"


def _closes_again(marks: Sequence[Mark], n: int) -> bool:
    """Whether a surer closing mark follows, before any single mark opens."""
    later = (m.role for m in marks[n + 1 : n + _LOOK_AHEAD] if m.single and m.role != "apostrophe")
    return next(later, "") == "closes"


def _reopens(text: str, start: int, marks: Sequence[Mark], outer: Mark) -> bool:
    if not marks or marks[0].single != outer.single or marks[0].role not in ("opens", "either"):
        return False
    return not text[start : marks[0].start].strip()


def _closed_later(paragraphs: Sequence[Sequence[Mark]]) -> bool:
    doubles = (mark.role for marks in paragraphs for mark in marks if not mark.single)
    return next(doubles, "") == "closes"
