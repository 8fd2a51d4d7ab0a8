"""Each chain's wordings, counted by outlet, group or article."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from xcoref.core.records.chains import Mention
from xcoref.core.records.result import Result
from xcoref.core.records.wording import by_wording, count_words
from xcoref.writing.tables import Row, columns_of, values_of

COLUMNS_BY = ("outlet", "group", "article")
_FIRST = ("chain", "chain_name", "chain_type", "wording", "pronoun", "total")
_LISTS = ("referent", "referent_name", "speaker", "code", "coded_by")


def wording_table(result: Result, by: str = "outlet", wide: bool = True) -> Iterator[Row]:
    """Counts, and rates per 1,000 words.

    The wide table has a row for each wording, with two columns for each outlet. The long one has a row for
    each wording and each outlet that uses it.
    """
    column_of = columns_of(result.articles, by)
    words: Counter[str] = Counter()
    for article in result.articles:
        words[column_of[article.id]] += count_words(article.text)
    columns = sorted(words)

    def rate(count: int, column: str) -> float:
        return round(1000 * count / max(words[column], 1), 3)

    figures = [f"{column} ({unit})" for unit in ("count", "per 1000 words") for column in columns]
    yield (*_FIRST, *(figures if wide else (by, "count", "per_1000_words")), "quoted", *_LISTS)
    for chain in result.chains:
        for text, mentions in by_wording(chain.mentions):
            first = chain.id, chain.name, chain.type.value, text, mentions[0].pronoun, len(mentions)
            cells: dict[str, list[Mention]] = {}
            for mention in mentions:
                cells.setdefault(column_of[mention.doc], []).append(mention)
            if wide:
                counts = [len(cells.get(column, ())) for column in columns]
                yield (*first, *counts, *map(rate, counts, columns), *_details(mentions))
            else:
                for column, cell in sorted(cells.items()):
                    yield (*first, column, len(cell), rate(len(cell), column), *_details(cell))


def _details(mentions: Sequence[Mention]) -> Row:
    return sum(m.voice == "quoted" for m in mentions), *(values_of(mentions, f) for f in _LISTS)
