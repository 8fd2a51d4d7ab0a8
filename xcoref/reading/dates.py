"""Dates as people and programs write them, to ISO 8601. A date that can be read two ways is not guessed."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from datetime import date, timedelta
from functools import lru_cache

from xcoref.core.records.wording import one_line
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
# What Windows, SQL Server, spreadsheets, SAS and Unix (on either side of Greenwich) write for "no date".
_EPOCHS = (
    *("1601-01-01", "1753-01-01", "1899-12-30", "1899-12-31", "1900-01-01", "1904-01-01", "1960-01-01"),
    *("1969-12-31", "1970-01-01"),
)
_YEARS = range(1600, 2200)  # .NET and Go write the year 1 for "no date", and databases 9999
_EXCEL_EPOCH, _UNIX_EPOCH = date(1899, 12, 30), date(1970, 1, 1)


def settle_dates(drafts: Sequence[Draft], order: str | None) -> None:
    """Rewrite the dates of one file's drafts. One date such as 25/03/2024 settles the order of all."""
    dated = [(draft, _plain(draft.date)) for draft in drafts if draft.date]
    readings = [_readings(found) for _, text in dated if (found := _NUMERIC.match(text))]
    fitting = [one for one in ORDERS if all(one in reading for reading in readings if reading)]
    days = [_day(text, order, fitting or ORDERS) for _, text in dated]
    years = {int(iso[:4]) for iso, _ in days if iso and iso not in _EPOCHS}
    undated: dict[str, list[Draft]] = {}
    for (draft, _), (iso, problem) in zip(dated, days, strict=True):
        if iso and _is_placeholder(iso, years):
            iso, problem = "", "is what programs write when they have no date"
        if not iso:
            draft.meta["date as written"] = draft.date
            undated.setdefault(problem, []).append(draft)
        draft.date = iso
    for problem, (first, *others) in undated.items():
        left = f"It and {len(others)} more like it are" if others else "It is"
        first.notes.append(f"the date {first.meta['date as written'][:40]!r} {problem}. {left} left empty")


def _day(text: str, order: str | None, fitting: Sequence[str]) -> tuple[str, str]:
    """The date, and why there is none if it is empty. ``fitting`` has the orders that suit its file."""
    if not (found := _NUMERIC.match(text)):
        return _spelled(text), "is not understood"
    if order:
        return _numeric(found, order), f"is not understood as {order}"
    possible = {one: day for one, day in _readings(found).items() if one in fitting}
    if len(set(possible.values())) > 1:
        return "", f"can be read in several ways; pass --date-order {' or '.join(possible)}"
    return min(possible.values(), default=""), "is not understood"


def _is_placeholder(iso: str, years: set[int]) -> bool:
    """An epoch is a true date only among others of its time, as in an archive of 1970."""
    year = int(iso[:4])
    return year not in _YEARS or (iso in _EPOCHS and years.isdisjoint(range(year - 2, year + 3)))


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
    return re.sub(f"^{_WEEKDAY}", "", one_line(text))


def _readings(found: re.Match[str]) -> dict[str, str]:
    """The date under each order that gives one. 24/03/04 may be of 2004 or of 2024."""
    orders = ORDERS if len(found[1]) == len(found[4]) else ORDERS[:2]
    readings = {order: iso for order in orders if (iso := _numeric(found, order))}
    # Between dots the day comes first, wherever it can.
    return {"dmy": readings["dmy"]} if found[2] == "." and "dmy" in readings else readings


def _numeric(found: re.Match[str], order: str) -> str:
    parts = dict(zip(order, found.group(1, 3, 4), strict=True))
    return _iso(parts["y"], int(parts["m"]), int(parts["d"]))


def _spelled(text: str) -> str:
    if re.fullmatch(r"[2-6]\d{4}([.,]\d+)?", text):
        return (_EXCEL_EPOCH + timedelta(days=int(text[:5]))).isoformat()
    if re.fullmatch(r"1\d{9}(\d{3})?(\.\d+)?", text):  # seconds or milliseconds, as pandas writes JSON
        return (_UNIX_EPOCH + timedelta(seconds=int(text[:10]))).isoformat()
    for spelling in _SPELLINGS:
        if found := re.match(spelling, text):
            month, day = found["m"], found.groupdict().get("d")
            number = _month(month) if month and month.isalpha() else int(month or 1)
            if iso := _iso(found["y"], number, int(day or 1)):
                return iso if day else iso[: 7 if month else 4]
    return ""


@lru_cache(maxsize=4096)
def _month(word: str) -> int:
    """The number of the month that a word names, or 0. Asked word by word, since the library is slow."""
    import dateparser

    settings = {"PARSERS": ["absolute-time"], "STRICT_PARSING": True, "TIMEZONE": "UTC"}
    found = dateparser.parse(f"15 {word} 2000", languages=_LANGUAGES, settings=settings)  # type: ignore[arg-type]
    return found.month if found else 0


def _iso(digits: str, month: int, day: int) -> str:
    year = int(digits)
    if len(digits) <= 2:
        year += 2000 if year < 69 else 1900  # as POSIX reads two digits
    try:
        return date(year, month, day).isoformat()
    except ValueError:
        return ""
