"""Whether two personal names can be one person's, across nicknames, initials, particles and spellings."""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import combinations

from rapidfuzz.distance import DamerauLevenshtein, Indel

from xcoref.text.analysis import words
from xcoref.text.analysis.names import Parts

_ARTICLES = ("al", "el", "ul", "as", "ad", "ash")  # the Arabic article, as outlets spell it
_SAME_SOUND = str.maketrans("cqgyz", "kkkis")
_FULL_NAME = {nickname: min(group) for group in words.NICKNAMES for nickname in group}


def without_initials(parts: Parts) -> Parts:
    """A name without middle initials and "Jr."."""
    kept = [p for n, p in enumerate(parts) if p not in words.NAME_SUFFIXES and (len(p) > 1 or n == 0)]
    return tuple(kept) or parts


@lru_cache(maxsize=1 << 14)
def core(parts: Parts) -> Parts:
    """A name without middle initials, "Jr." and articles: "Samir el-Dabbagh" is "Samir Dabbagh"."""
    kept = without_initials(parts)
    return tuple(part for part in kept[:-1] if part not in _ARTICLES) + kept[-1:]


def same_person(a: Parts, b: Parts) -> bool:
    """Whether two full names can be one person's: "Mike Ortiz" and "Michael J. Ortiz"."""
    if not _initials_differ(a, b) and _shortens(without_initials(a), without_initials(b)):
        return True
    x, y = core(a), core(b)
    if any(len(p) == 1 or p in words.NAME_SUFFIXES for p in a) and len(a) > len(x) and len(b) > len(y):
        return False  # both have an initial or a "Jr.", and those differ
    firsts = _same_first_name(x[0], y[0]) or _alike(x[0], y[0], 4)
    return (len(x) == len(y) == 2 and firsts and (x[1] == y[1] or _alike(x[1], y[1]))) or _shortens(x, y)


def index_keys(parts: Parts) -> Iterator[tuple[str, str, str]]:
    """Keys that two forms of one name share, so that a name is compared with few others."""
    yield "whole", "".join(parts), ""
    for a, b in combinations(parts[:6], 2):
        yield "pair", sound(a)[0], sound(b)
        yield "pair", _FULL_NAME.get(a, a), b[:4]


@lru_cache(maxsize=1 << 14)
def sound(word: str) -> str:
    """What transliterations share: "Mohammed", "Muhamad". A last vowel stays, since it can mark a woman."""
    word = re.sub("^[aeiou]+", "a", word.translate(_SAME_SOUND))
    return re.sub(r"(.)\1+", r"\1", word[0] + re.sub("[aeiou]", "", word[1:-1]) + word[1:][-1:])


def _initials_differ(a: Parts, b: Parts) -> bool:
    """Whether both names have a middle initial, or both a suffix such as "Jr.", and share none."""
    for marks in (words.NAME_SUFFIXES, None):
        x, y = ({p for p in n[1:] if (p in marks if marks else len(p) == 1)} for n in (a, b))
        if x and y and not x & y:
            return True
    return False


def _shortens(a: Parts, b: Parts) -> bool:
    """Whether one name leaves out words of the other, clips its first name or respells its surname."""
    short, long = sorted((a, b), key=len)
    rest = iter(long)
    if "".join(short) == "".join(long) or all(part in rest for part in short):
        return True
    if short[0] == long[0] and len(short) == len(long) == 2:
        return _respelt(short[-1], long[-1])
    return short[-1] == long[-1] and len(short) == 2 and _same_first_name(short[0], long[0])


def _same_first_name(a: str, b: str) -> bool:
    short, long = sorted((a, b), key=len)
    # "Paul" is not short for "Paula", nor "Daniel" for "Danielle".
    clipped = long.startswith(short) and long[len(short) :] not in ("a", "e", "ia", "le", "la", "ine", "ina")
    if clipped or (len(short) >= 6 and sound(a) == sound(b)):
        return True
    return any(a in group and b in group for group in words.NICKNAMES)


def _respelt(a: str, b: str) -> bool:
    if min(len(a), len(b)) < 6:
        return False
    if sound(a) == sound(b):
        return True
    # The first ratio is never below the second, and takes a hundredth of its time.
    return Indel.normalized_similarity(a, b) > 0.84 and SequenceMatcher(None, a, b).ratio() >= 0.85


def _alike(a: str, b: str, least: int = 5) -> bool:
    """One word in two spellings. The ending stays, since "Paul" is not "Paula"."""
    shortest = min(len(a), len(b))
    slip = shortest >= 6 and a[0] == b[0] and a[-2:] == b[-2:] and DamerauLevenshtein.distance(a, b) == 1
    # A short word must share its first vowel's sound too, since "Joan" is not "John".
    if shortest < 5 and a.replace("ou", "u") != b.replace("ou", "u"):
        return False
    return slip or (shortest >= least and sound(a) == sound(b) and DamerauLevenshtein.distance(a, b) <= 2)
