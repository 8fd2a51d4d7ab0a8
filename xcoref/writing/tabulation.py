"""Any table of a story or a corpus, by its name. Exports, workbooks and data frames all come from here."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from xcoref.core.config import unknown
from xcoref.core.errors import InputError
from xcoref.core.records.result import Result
from xcoref.study.dimensions import Division, listed
from xcoref.study.selection import Selection
from xcoref.study.sources import speaker_table
from xcoref.study.table import contrast_table, label_table
from xcoref.study.tone import tone_table
from xcoref.writing import tables
from xcoref.writing.tables import Row
from xcoref.writing.wording_table import COLUMNS_BY, wording_table

log = logging.getLogger(__name__)

Table = Callable[[Result], Iterator[Row]]
_OF_A_STORY: dict[str, Table] = {
    "mentions": tables.mention_table,
    "chains": tables.chain_table,
    "referents": tables.referent_table,
    "articles": tables.article_table,
    "inputs": tables.intake_table,
}
# These count across stories, and take any keys.
COUNTS: dict[str, Callable[[Selection], Iterator[Row]]] = {
    "labels": label_table,
    "contrasts": contrast_table,
    "tone": tone_table,
    "speakers": speaker_table,
}
TABLES = (*_OF_A_STORY, "wordings", *COUNTS)
LAYOUTS = ("wide", "long")
_MOST_COLUMNS = 60  # a wide table grows with its rows times its columns


def tabulate(selection: Selection, table: str) -> Iterator[Row]:
    """A header, then the rows. Where a corpus's table lists story after story, rows end with their topic."""
    if table not in TABLES:
        raise InputError(unknown("table", table, TABLES))
    check_options(selection, table)
    if table in COUNTS:
        return COUNTS[table](selection)
    selection.check()
    rows_of = _wordings(selection) if table == "wordings" else _OF_A_STORY[table]
    return _spanning(selection, rows_of) if selection.is_corpus else rows_of(next(iter(selection)))


def check_options(selection: Selection, table: str) -> None:
    """Refuse a choice that this table would ignore."""
    if selection.words and table not in ("labels", "contrasts"):
        raise InputError("--words applies only to labels and contrasts")
    if selection.only and table not in COUNTS:
        raise InputError(f"--only applies only to {', '.join(COUNTS)}")


def _wordings(selection: Selection) -> Table:
    keys, layout = listed(selection.by), selection.layout
    if len(keys) != 1 or keys[0] not in COLUMNS_BY:
        raise InputError(
            f"wordings are counted by one of {', '.join(COLUMNS_BY)}, not by {','.join(keys)!r}; "
            "the table of labels takes any keys"
        )
    if layout not in (None, *LAYOUTS):
        raise InputError(unknown("layout", layout, LAYOUTS))
    (by,) = keys
    if by == "group":  # refuses articles without groups
        Division(by, [article for story in selection.stories for article in story.articles])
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
