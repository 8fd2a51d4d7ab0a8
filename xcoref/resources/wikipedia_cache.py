"""A wiki's answers, kept in SQLite. They never expire, so a rerun gives the same chains."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from xcoref.core.errors import ResourceError
from xcoref.resources.protocols import Page

FORMAT = 1
_SCHEMA = """CREATE TABLE IF NOT EXISTS answers (
    url TEXT, question TEXT, name TEXT,
    title TEXT,  -- NULL: the wiki has no page
    ambiguous INTEGER, summary TEXT, fetched TEXT DEFAULT CURRENT_TIMESTAMP,
    PRIMARY KEY (url, question, name))"""
_SELECT = "SELECT title, ambiguous, summary FROM answers WHERE url = ? AND question = ? AND name = ?"
# The first answer stays, so that parallel workers agree.
_INSERT = """INSERT OR IGNORE INTO answers (url, question, name, title, ambiguous, summary)
    VALUES (?, ?, ?, ?, ?, ?)"""


class AnswerCache:
    """The answers of the wiki at ``url``. Several wikis and processes may share the file."""

    def __init__(self, path: Path, url: str) -> None:
        self._path = path
        self._url = url
        self.get("", ())  # a damaged file is reported before any long work

    def get(self, question: str, names: Iterable[str]) -> dict[str, Page | None]:
        """The stored answers. Names that were never asked are left out."""
        if not self._path.exists():
            return {}
        with self._connect() as (database, ready):
            rows = {n: database.execute(_SELECT, (self._url, question, n)).fetchone() for n in names if ready}
        return {name: row[0] and Page(row[0], bool(row[1]), row[2]) for name, row in rows.items() if row}

    def put(self, question: str, answers: Mapping[str, Page | None]) -> None:
        rows = [(self._url, question, name, *(page or (None, False, ""))) for name, page in answers.items()]
        with self._connect() as (database, ready):
            if not ready:
                database.execute(_SCHEMA)
                database.execute(f"PRAGMA user_version = {FORMAT}")
            database.executemany(_INSERT, rows)

    @contextmanager
    def _connect(self) -> Iterator[tuple[sqlite3.Connection, bool]]:
        """A connection, and whether the table exists. One per call: none may cross a fork or a thread."""
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._path, timeout=60)) as database, database:
                version = database.execute("PRAGMA user_version").fetchone()[0]
                if version > FORMAT:
                    raise ResourceError(f"{self._path} was written by a newer xcoref: upgrade, or delete it")
                yield database, version == FORMAT
        except (OSError, sqlite3.Error) as error:
            raise ResourceError(
                f"cannot use the link cache {self._path} ({error}): delete it, or change XCOREF_CACHE"
            ) from None
