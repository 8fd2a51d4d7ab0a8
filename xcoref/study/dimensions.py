"""The ways to divide articles in a table: by outlet, group, story, time or a column of the user's."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date

from xcoref.records.document import Article
from xcoref.records.wording import NO_OUTLET

PERIODS = ("day", "week", "month", "quarter", "year")
KEYS = ("outlet", "group", "article", "story", *PERIODS)
ALIASES = {"topic": "story", "doc": "article", "date": "day"}
NO_DATE = "(no date)"
_DATE_LENGTHS = {"day": 10, "week": 10, "month": 7, "quarter": 7, "year": 4}


def keys_of(by: str | Iterable[str]) -> tuple[str, ...]:
    """The keys in "group, month" or in a list, each once."""
    keys = (key.strip() for key in (by.split(",") if isinstance(by, str) else by))
    return tuple(dict.fromkeys(filter(None, keys)))


def value_of(key: str, article: Article, story: str) -> str | None:
    """An article's value for a key, or None if it has none. A week is an ISO week, such as 2018-W05."""
    name = ALIASES.get(key.lower(), key.lower())
    if name in _DATE_LENGTHS:
        if len(article.date) < _DATE_LENGTHS[name]:
            return None
        if name == "quarter":
            month = article.date[5:7]
            return f"{article.date[:4]}-Q{(int(month) + 2) // 3}" if month.isdecimal() else None
        return _week(article.date) if name == "week" else article.date[: _DATE_LENGTHS[name]]
    known = {"outlet": article.outlet, "group": article.group, "article": article.id, "story": story}
    if name in known:
        return known[name] or None
    return next((value for column, value in article.meta.items() if column.lower() == name), "") or None


def missing(key: str) -> str:
    """What a table shows for the articles without a value."""
    name = ALIASES.get(key.lower(), key.lower())
    return NO_DATE if name in _DATE_LENGTHS else NO_OUTLET if name == "outlet" else f"(no {key})"


def _week(day: str) -> str | None:
    try:
        year, week, _ = date.fromisoformat(day[:10]).isocalendar()
    except ValueError:
        return None
    return f"{year}-W{week:02}"
