"""What every table of counts starts from: facts from a selection's articles, sorted into cells."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, Generic, TypeVar

from xcoref.core.config import unknown
from xcoref.core.errors import InputError
from xcoref.core.records.chains import Mention
from xcoref.core.records.document import Article
from xcoref.core.records.result import Result
from xcoref.core.records.wording import count_words
from xcoref.study.dimensions import Cell, Division, listed
from xcoref.study.selection import Selection

Fact = TypeVar("Fact")
Row = Sequence[Any]
ArticleKey = tuple[str, str]  # its topic and its id
Facts = list[tuple[ArticleKey, Fact]]

_MOST_VALUES = 10  # in one cell of a table


class Counts(Generic[Fact]):
    """Reads the stories once. ``facts`` gives what one counts, each with its subject and its article's id."""

    def __init__(
        self, selection: Selection, facts: Callable[[Result], Iterable[tuple[str, str, Fact]]]
    ) -> None:
        selection.check()
        found: list[tuple[str, ArticleKey, Fact]] = []
        articles: dict[ArticleKey, Article] = {}
        lengths: dict[ArticleKey, int] = {}
        for story in selection.whole():
            keys = {article.id: (story.topic, article.id) for article in story.articles}
            for article in story.articles:
                articles[keys[article.id]] = replace(article, text="")
                lengths[keys[article.id]] = count_words(article.text)
            found += ((subject, keys[doc], fact) for subject, doc, fact in facts(story))
        self.selection = selection
        self.division = Division(selection.by, articles.values())
        cells = self._chosen({key: self.division.cell(article, key[0]) for key, article in articles.items()})
        self.described = {key: articles[key] for key in cells}  # without their texts
        self.cells = cells
        self.articles = Counter(cells.values())
        self.words: Counter[Cell] = Counter()
        for key, cell in cells.items():
            self.words[cell] += lengths[key]
        self.facts: dict[str, dict[Cell, Facts[Fact]]] = defaultdict(lambda: defaultdict(list))
        for subject, key, fact in found:
            if key in cells:
                self.facts[subject][cells[key]].append((key, fact))
        self.dated = set(filter(self.division.is_dated, self.articles))

    @classmethod
    def of_concepts(cls, selection: Selection, fact: Callable[[Mention], Fact]) -> Counts[Fact]:
        """A fact for each chosen mention of each concept."""

        def facts(story: Result) -> Iterator[tuple[str, str, Fact]]:
            for concept, mention in selection.counted.mentions(story):
                if selection.keeps(mention):
                    yield concept, mention.doc, fact(mention)

        return cls(selection, facts)

    @property
    def subjects(self) -> list[str]:
        """The largest first."""
        return sorted(self.facts, key=lambda name: (-sum(map(len, self.facts[name].values())), name))

    def header(self, first: Sequence[str], last: Sequence[str]) -> Row:
        """The keys stand between the two. A column of the user's may bear the name of one of ours."""
        keys = (f"by_{key}" if key in (*first, *last) else key for key in self.division.keys)
        return (*first, *keys, *last)

    def _chosen(self, cells: dict[ArticleKey, Cell]) -> dict[ArticleKey, Cell]:
        if not (only := listed(self.selection.only)):
            return cells
        places = [n for n in range(len(self.division.keys)) if n not in self.division.periods]
        if not places:
            raise InputError("--only names values of a key such as group or outlet; add that key to --by")
        values = {cell[places[0]].casefold(): cell[places[0]] for cell in cells.values()}
        for value in only:
            if value.casefold() not in values:
                raise InputError(unknown(self.division.keys[places[0]], value, sorted(values.values())[:50]))
        wanted = {value.casefold() for value in only}
        return {key: cell for key, cell in cells.items() if cell[places[0]].casefold() in wanted}


def rounded(*figures: float | None) -> list[float | None]:
    return [None if figure is None else round(figure, 4) for figure in figures]


def commonest(values: Iterable[str], counted: bool = False) -> str:
    """The commonest values as one cell, joined by a vertical bar, each perhaps with its count."""
    counts = Counter(filter(None, values))
    shown = [f"{value} ({n})" if counted else value for value, n in counts.most_common(_MOST_VALUES)]
    return "|".join(shown + ["..."] * (len(counts) > len(shown)))
