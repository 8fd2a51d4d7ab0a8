"""Any table of a story or a corpus, by its name. Exports, workbooks and data frames all come from here."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from xcoref.config import unknown
from xcoref.errors import InputError
from xcoref.records.result import Result
from xcoref.study.dimensions import keys_of
from xcoref.study.table import label_table
from xcoref.writing import tables
from xcoref.writing.selection import Selection
from xcoref.writing.tables import Row
from xcoref.writing.wording_table import COLUMNS_BY, wording_table

log = logging.getLogger(__name__)

Table = Callable[[Result], Iterator[Row]]
_PLAIN: dict[str, Table] = {
    "mentions": tables.mention_table,
    "chains": tables.chain_table,
    "referents": tables.referent_table,
    "articles": tables.article_table,
    "inputs": tables.intake_table,
}
TABLES = (*_PLAIN, "wordings", "labels")
LAYOUTS = ("wide", "long")
_MOST_COLUMNS = 60  # a wide table grows with its rows times its columns


def tabulate(
    selection: Selection, table: str, by: str | Iterable[str] = "outlet", layout: str | None = None
) -> Iterator[Row]:
    """A header, then the rows. ``by`` divides wordings and labels. A corpus's rows end with their topic."""
    if table not in TABLES:
        raise InputError(unknown("table", table, TABLES))
    if table == "labels":
        every_voice = replace(selection, voice="both", listed=False)  # concepts are named from all mentions
        return iter(label_table(every_voice, by, voice=selection.voice, listed=selection.listed))
    rows_of = _wordings(selection, keys_of(by), layout) if table == "wordings" else _PLAIN[table]
    return _spanning(selection, rows_of) if selection.is_corpus else rows_of(next(iter(selection)))


def _wordings(selection: Selection, keys: tuple[str, ...], layout: str | None) -> Table:
    if len(keys) != 1 or keys[0] not in COLUMNS_BY:
        raise InputError(
            f"wordings are counted by one of {', '.join(COLUMNS_BY)}, not by {','.join(keys)!r}; "
            "the table of labels takes any keys"
        )
    if layout not in (None, *LAYOUTS):
        raise InputError(unknown("layout", layout, LAYOUTS))
    (by,) = keys
    if by == "group" and not any(article.group for story in selection.stories for article in story.articles):
        raise InputError("no article has a group; run again with a column group, or with --outlets FILE")
    if layout is None and not selection.is_corpus:
        columns = len(set(tables.columns_of(next(iter(selection.stories)).articles, by).values()))
        layout = "long" if columns > _MOST_COLUMNS else "wide"
        if layout == "long":
            log.warning(
                "the wordings of %d %ss come as a long table, with a row for each %s", columns, by, by
            )
    return partial(wording_table, by=by, wide=layout == "wide")


def _spanning(stories: Iterable[Result], rows_of: Table) -> Iterator[Row]:
    """Stories may differ in their columns, so the headers are read first."""
    columns = list(dict.fromkeys(column for story in stories for column in next(rows_of(story))))
    yield (*columns, "topic")
    for story in stories:
        header = next(rows := rows_of(story))
        for row in rows:
            yield (*map(dict(zip(header, row, strict=True)).get, columns), story.topic)
