"""Dates as people and programs write them, to ISO 8601. A date that can be read two ways is not guessed."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from datetime import date, timedelta

from xcoref.reading.records import Draft

ORDERS = ("dmy", "mdy", "ymd")

# English, German, French, Spanish and Dutch: the interface languages of the databases.
_MONTH_NAMES = (
    "jan january januar janvier janv enero januari",
    "feb february februar fevrier fevr febrero februari",
    "mar march marz mrz mars marzo maart",
    "apr april avril avr abril",
    "may mai mayo mei",
    "jun june juni juin junio",
    "jul july juli juillet juil julio",
    "aug august aout agosto augustus",
    "sep sept september septembre septiembre",
    "oct october okt oktober octobre octubre",
    "nov november novembre noviembre",
    "dec december dez dezember decembre diciembre",
)
_MONTHS = {name: n for n, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_MONTH = rf"(?P<m>{'|'.join(_MONTHS)})\b\.?"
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
    numeric = [found for _, text in dated if (found := _NUMERIC.match(text))]
    order = order or _evident_order(numeric)
    doubts: dict[str, list[Draft]] = {}
    for draft, text in dated:
        found = _NUMERIC.match(text)
        own = order or (_evident_order([found]) if found else None)
        if found and not own and int(found[1]) != int(found[3]):
            iso, doubt = "", "can be read day first or month first; pass --date-order dmy or mdy"
        else:
            iso, doubt = _numeric(found, own or "dmy") if found else _spelled(text), "is not understood"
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


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKD", text.lower()).encode("ascii", "ignore").decode()
    return re.sub(f"^{_WEEKDAY}", "", " ".join(text.split()))


def _evident_order(numeric: list[re.Match[str]]) -> str | None:
    day_first = any(int(found[1]) > 12 for found in numeric)
    month_first = any(int(found[3]) > 12 for found in numeric)
    if day_first != month_first:
        return "dmy" if day_first else "mdy"
    # No country puts the month first between dots.
    return "dmy" if not day_first and all(found[2] == "." for found in numeric) else None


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
            iso = _iso(int(found["y"]), _MONTHS.get(month) or int(month or 1), int(day or 1))
            return iso if day else iso[: 7 if month else 4]
    return ""


def _iso(year: int, month: int, day: int) -> str:
    if year < 100:
        year += 2000 if year < 69 else 1900  # as POSIX reads two digits
    try:
        return date(year, month, day).isoformat()
    except ValueError:
        return ""
