"""Dates as people and programs write them, to ISO 8601. A date that can be read two ways is not guessed."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from datetime import date, timedelta
from functools import lru_cache

from xcoref.reading.records import Draft

ORDERS = ("dmy", "mdy", "ymd")

_LANGUAGES = ["en", "de", "fr", "es", "nl"]  # those of the databases' interfaces
_MONTH = r"(?P<m>[a-z]{3,10})\b\.?"
_DAY = r"(?P<d>\d\d?)(?:st|nd|rd|th|er)?\b\.?"
_WEEKDAY = r"(?:[a-z]+(?:day|tag|di|dag|woch|manche)|mon|tue|wed|thu|fri|sat|sun)\b\W*"
_SPELLINGS = (
    r"(?P<y>\d{4})[-/.](?P<m>\d\d?)[-/.](?P<d>\d\d?)(?!\d)",
    r"(?P<y>(?:19|20)\d\d)(?P<m>[01]\d)(?P<d>[0-3]\d)(?:t?\d{6}z?)?$",
    rf"{_MONTH}[ -]*{_DAY}(?: \d\d:[\d:]+ \S+)?[, -]+(?P<y>\d{{4}})\b",
    rf"{_DAY}(?: of| de)?[ -]*{_MONTH}(?: de)?[, -]+(?P<y>\d{{4}}|\d\d)\b(?!:)",
    rf"{_MONTH},? (?P<y>\d{{4}})\b",
    r"(?P<y>(?:18|19|20)\d\d)(?:-(?P<m>\d\d))?$",
)
_NUMERIC = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
_EXCEL_EPOCH, _UNIX_EPOCH = date(1899, 12, 30), date(1970, 1, 1)


def settle_dates(drafts: Sequence[Draft], order: str | None) -> None:
    """Rewrite the dates of one file's drafts. One date such as 25/03/2024 settles the order of all."""
    dated = [(draft, _plain(draft.date)) for draft in drafts if draft.date]
    readings = [_readings(found) for _, text in dated if (found := _NUMERIC.match(text))]
    fitting = [one for one in ORDERS if all(one in reading for reading in readings if reading)]
    doubts: dict[str, list[Draft]] = {}
    for draft, text in dated:
        found, doubt = _NUMERIC.match(text), "is not understood"
        if not found or order:
            iso = _numeric(found, order) if found and order else _spelled(text)
        else:
            possible = {one: day for one, day in _readings(found).items() if one in (fitting or ORDERS)}
            iso = min(possible.values(), default="")
            if len(set(possible.values())) > 1:
                iso, doubt = "", f"can be read in several ways; pass --date-order {' or '.join(possible)}"
        if not iso:
            draft.meta["date as written"] = draft.date
            doubts.setdefault(doubt + (f" as {order}" if found and order else ""), []).append(draft)
        draft.date = iso
    for doubt, (first, *others) in doubts.items():
        left = f"It and {len(others)} more like it are" if others else "It is"
        first.notes.append(f"the date {first.meta['date as written'][:40]!r} {doubt}. {left} left empty")


def starts_with_date(line: str) -> bool:
    """Whether a line of an export's heading is its date, perhaps with a weekday, time and edition."""
    text = _plain(line[:120])
    return len(line) <= 120 and not text.isdigit() and bool(_NUMERIC.match(text) or _spelled(text))


def date_in(line: str) -> str:
    """The part of a line from its date on: "News, lundi 14 mars 2016, p. 4" gives "14 mars 2016, p. 4"."""
    tails = (line[word.start() : word.start() + 60] for word in re.finditer(r"\b\w", line[:300]))
    return next((tail for tail in tails if starts_with_date(tail) and len(_spelled(_plain(tail))) != 7), "")


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKD", text.lower()).encode("ascii", "ignore").decode()
    return re.sub(f"^{_WEEKDAY}", "", " ".join(text.split()))


def _readings(found: re.Match[str]) -> dict[str, str]:
    """The date under each order that gives one. 24/03/04 may be of 2004 or of 2024."""
    orders = ORDERS if len(found[1]) == len(found[4]) else ORDERS[:2]
    readings = {order: iso for order in orders if (iso := _numeric(found, order))}
    # Between dots the day comes first, wherever it can.
    return {"dmy": readings["dmy"]} if found[2] == "." and "dmy" in readings else readings


def _numeric(found: re.Match[str], order: str) -> str:
    parts = dict(zip(order, map(int, found.group(1, 3, 4)), strict=True))
    return _iso(parts["y"], parts["m"], parts["d"])


def _spelled(text: str) -> str:
    if re.fullmatch(r"[2-6]\d{4}([.,]\d+)?", text):
        return (_EXCEL_EPOCH + timedelta(days=int(text[:5]))).isoformat()
    if re.fullmatch(r"1\d{9}(\d{3})?(\.\d+)?", text):  # seconds or milliseconds, as pandas writes JSON
        return (_UNIX_EPOCH + timedelta(seconds=int(text[:10]))).isoformat()
    for spelling in _SPELLINGS:
        if found := re.match(spelling, text):
            month, day = found["m"], found.groupdict().get("d")
            number = _month(month) if month and month.isalpha() else int(month or 1)
            if iso := _iso(int(found["y"]), number, int(day or 1)):
                return iso if day else iso[: 7 if month else 4]
    return ""


@lru_cache(maxsize=4096)
def _month(word: str) -> int:
    """The number of the month that a word names, or 0. Asked word by word, since the library is slow."""
    import dateparser

    settings = {"PARSERS": ["absolute-time"], "STRICT_PARSING": True, "TIMEZONE": "UTC"}
    found = dateparser.parse(f"15 {word} 2000", languages=_LANGUAGES, settings=settings)  # type: ignore[arg-type]
    return found.month if found else 0


def _iso(year: int, month: int, day: int) -> str:
    if year < 100:
        year += 2000 if year < 69 else 1900  # as POSIX reads two digits
    try:
        return date(year, month, day).isoformat()
    except ValueError:
        return ""
