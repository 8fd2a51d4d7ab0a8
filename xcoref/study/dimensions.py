"""The ways to divide articles in a table: by outlet, group, story, time or a column of the user's."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import date

from xcoref.core.config import unknown
from xcoref.core.errors import InputError
from xcoref.core.records.document import Article
from xcoref.core.records.wording import NO_OUTLET

PERIODS = ("day", "week", "month", "quarter", "year")
KEYS = ("outlet", "group", "article", "story", *PERIODS)
NO_DATE = "(no date)"
_DATE_LENGTHS = {"day": 10, "week": 10, "month": 7, "quarter": 7, "year": 4}
_LONGEST_SPAN = 40 * 366  # days; dates further apart hold a slip of the pen

Cell = tuple[str, ...]  # a value for each key


def listed(items: str | Iterable[str]) -> tuple[str, ...]:
    """The items of "group, month" or of a list, each once."""
    stripped = (item.strip() for item in (items.split(",") if isinstance(items, str) else items))
    return tuple(dict.fromkeys(filter(None, stripped)))


class Division:
    """Puts articles into the cells of some keys, and refuses a key that they cannot answer.

    A column of the user's wins over a key of ours with its name, which is then ``xcoref_month`` and so on.
    The outlet and the group are the user's own choice of columns already.
    """

    def __init__(self, by: str | Iterable[str], articles: Collection[Article]) -> None:
        self.keys = listed(by)
        columns = sorted({column for article in articles for column in article.meta})
        self._columns = {key: _spellings(key, columns) for key in self.keys}
        for key in (key for key in self.keys if not self._columns[key]):
            if (name := _ours(key)) not in KEYS:
                raise InputError(unknown("key", key, [*KEYS, *columns]))
            if name == "group" and not any(article.group for article in articles):
                raise InputError(
                    "no article has a group; run again with a column group, or with --outlets FILE"
                )
            if name in PERIODS and not any(period_of(article.date, name) for article in articles):
                raise InputError(f"no article has a date that gives its {name}; run again with a column date")
        self.periods = [n for n, key in enumerate(self.keys) if _ours(key) in PERIODS]  # places in a cell

    def cell(self, article: Article, story: str) -> Cell:
        return tuple(self._value(key, article, story) or self._missing(key) for key in self.keys)

    def is_dated(self, cell: Cell) -> bool:
        """Whether the cell lies in a period of time."""
        return any(cell[n] != self._missing(self.keys[n]) for n in self.periods)

    def timeline(self, articles: Collection[Article]) -> list[str]:
        """The values of the first key of time in their order, with the periods that have no article."""
        key = self.keys[self.periods[0]]
        if not self._columns[key]:
            return all_periods([article.date for article in articles], _ours(key))
        dated = sorted(articles, key=lambda article: article.date)
        values = list(dict.fromkeys(filter(None, (self._value(key, article, "") for article in dated))))
        if all(value[0].isdecimal() for value in values):  # names of months keep the order of their articles
            values.sort(key=lambda value: value.zfill(20) if value.isdecimal() else value)
        return values

    def _value(self, key: str, article: Article, story: str) -> str | None:
        if columns := self._columns[key]:
            return next(filter(None, map(article.meta.get, columns)), None)
        if (name := _ours(key)) in PERIODS:
            return period_of(article.date, name)
        return {"outlet": article.outlet, "group": article.group, "article": article.id, "story": story}[name]

    def _missing(self, key: str) -> str:
        name = "" if self._columns[key] else _ours(key)
        return NO_DATE if name in PERIODS else NO_OUTLET if name == "outlet" else f"(no {key})"


def _ours(key: str) -> str:
    return key.lower().removeprefix("xcoref_")


def _spellings(key: str, columns: Collection[str]) -> list[str]:
    """The user's columns that a key names, the one in the same case first.

    In mentions.csv a column that bears a name of ours has "meta_" in front, and that name serves too.
    """
    for name in () if key.lower() in ("outlet", "group") else (key, key.removeprefix("meta_")):
        if found := [column for column in columns if column.lower() == name.lower()]:
            return sorted(found, key=lambda column: column != name)
    return []


def period_of(day: str, period: str) -> str | None:
    """The period of an ISO date, if the date is exact enough: 2018-Q1, or the ISO week 2018-W05."""
    if len(day) < _DATE_LENGTHS[period]:
        return None
    try:
        if period == "week":
            return "{}-W{:02}".format(*date.fromisoformat(day[:10]).isocalendar())
        if period == "quarter":
            return f"{day[:4]}-Q{(int(day[5:7]) + 2) // 3}"
        return day[: _DATE_LENGTHS[period]]
    except ValueError:
        return None


def all_periods(dates: Iterable[str], period: str) -> list[str]:
    """Every period from the first date to the last, so that a gap in time shows as one."""
    known = {day[:10] for day in dates if period_of(day, period)}
    with suppress(ValueError):  # there is no date, or one that no calendar has
        first, last = (
            date.fromisoformat(f"{day}-01-01"[:10]).toordinal() for day in (min(known), max(known))
        )
        if last - first <= _LONGEST_SPAN:
            known |= {date.fromordinal(day).isoformat() for day in range(first, last)}
    return sorted({found for day in known if (found := period_of(day, period))})
