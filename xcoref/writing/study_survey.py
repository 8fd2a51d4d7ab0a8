"""The parts of the study's page that do not depend on the codebook: articles, stories, names and speakers."""

from __future__ import annotations

import os
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import Any
from urllib.parse import quote

from xcoref.core.records.document import Article
from xcoref.core.records.result import Result
from xcoref.core.records.wording import shorten
from xcoref.edits.corrections.removed import removed_mentions
from xcoref.study.dimensions import PERIODS, Division, all_periods, period_of
from xcoref.study.named import Concept, Use, follow_concepts, named_uses
from xcoref.study.selection import has_voices
from xcoref.study.sources import Sources

_MOST_VALUES = 30  # of a column of the user's; with more it is no way to group articles
_MOST_PAIRED = 6  # with more values, the largest is set against all others
_CENTRAL = re.compile(r"(?i)cent(er|re)|middle|neutral|\(no .*\)")


class Collector:
    """Gathers a part of the page. It is shown every story with ``learn``, and then again with ``count``."""

    def learn(self, story: Result) -> None:
        pass

    def count(self, story: Result) -> None:
        pass


def outline(story: Result) -> int:
    """A hash of all that a survey reads in a story."""
    chains = [
        (c.id, c.name, c.type, c.page, *[(m.id, m.speaker, m.referent_name) for m in c.mentions])
        for c in story.chains
    ]
    articles = [(a.id, a.text, a.title, a.outlet, a.group, a.date, *a.meta.items()) for a in story.articles]
    return hash((story.topic, story.warnings, removed_mentions(story), *articles, *chains))


class Survey(Collector):
    def __init__(self, report: str) -> None:
        self.outlines: list[int] = []
        self._sources = Sources()
        self.speaker_name = cache(self._sources.name)  # to be asked only once every story is learnt
        self.characters = 0
        self._report = report
        self._uses: list[Use] = []
        self._articles: dict[tuple[str, str], Article] = {}  # without their texts
        self._stories: dict[str, dict[str, Any]] = {}
        self._has_voices = False

    def learn(self, story: Result) -> None:
        self.outlines.append(outline(story))
        self._sources.add(story)
        self._uses += named_uses(story)
        self._has_voices |= has_voices(story)
        for article in story.articles:
            title = shorten(article.title or article.text.strip().partition("\n")[0], 140)
            meta = {column: value for column, value in article.meta.items() if 0 < len(value) <= 80}
            self._articles[story.topic, article.id] = replace(article, text="", title=title, meta=meta)
            self.characters += len(article.text)
        self._stories[story.topic] = {
            "name": story.topic,
            "report": self._report or f"{quote(os.fsencode(story.topic), safe='')}/report.html",
            "largest": [chain.name for chain in story.chains[:4] if len(chain.mentions) > 1],
            "warnings": [shorten(text, 400) for text in story.warnings],
        }

    @cached_property
    def named(self) -> list[Concept]:
        return follow_concepts(self._uses)

    @cached_property
    def places(self) -> dict[tuple[str, str], int]:
        """The number of each article, by its topic and id. The exports resample them in this order too."""
        return {key: n for n, key in enumerate(sorted(self._articles))}

    @cached_property
    def data(self) -> dict[str, Any]:
        articles = [(key[0], self._articles[key]) for key in self.places]
        stories = {topic: n for n, topic in enumerate(self._stories)}
        dates = [article.date for _, article in articles]
        periods = (
            _numbered(period, [period_of(date, period) for date in dates], all_periods(dates, period))
            for period in PERIODS
        )
        return {
            "stories": list(self._stories.values()),
            "articles": [(stories[topic], a.id, a.title, a.outlet, a.date[:10]) for topic, a in articles],
            "divisions": _divisions(articles),
            "periods": [period for period in periods if period["values"]],
            "hasVoices": self._has_voices,
        }


def _numbered(name: str, values: Sequence[str | None], order: Sequence[str]) -> dict[str, Any]:
    """A way to divide the articles: its values, and the place of each article's among them."""
    places: dict[str | None, int] = {value: n for n, value in enumerate(order)}
    return {"name": name, "values": order, "of": [places.get(value) for value in values]}


def _divisions(articles: Sequence[tuple[str, Article]]) -> list[dict[str, Any]]:
    """The keys of ``export --by`` in which the articles differ, each with the two values to compare first."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for _, article in articles:
        for column, value in article.meta.items():
            seen[column][value] += 1
    keys = ["group"] * any(article.group for _, article in articles) + ["outlet"]
    keys += [
        column
        for column, values in sorted(seen.items())
        if 1 < len(values) <= min(_MOST_VALUES, values.total() / 2)
        and column.lower() not in ("group", "outlet", "nothing", "")
    ]
    keys.append("xcoref_story" if "story" in map(str.lower, seen) else "story")
    divisions = []
    for key in keys:
        division = Division([key], [article for _, article in articles])
        values = [division.cell(article, topic)[0] for topic, article in articles]
        if len(sizes := Counter(values)) > 1:
            first, second, *_ = sorted(sizes, key=lambda v: (bool(_CENTRAL.fullmatch(v)), -sizes[v], v))
            pair = sorted((first, second)) if len(sizes) <= _MOST_PAIRED else [first, ""]
            divisions.append(_numbered(key, values, sorted(sizes)) | {"pair": pair})
    return divisions
