"""The tables that span a corpus's topics."""

from __future__ import annotations

import codecs
import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from xcoref.core.records.document import Intake
from xcoref.run.corpus import Corpus
from xcoref.writing.tables import csv_bytes, csv_reader, unguarded


def topics_table(corpus: Corpus) -> bytes:
    """Without a byte-order mark, which would spoil the name of the column that scripts need."""
    assigned = [(doc, topic.name) for topic in corpus.topics.outlines.values() for doc in topic.docs]
    return csv_bytes([("doc", "topic"), *assigned]).removeprefix(codecs.BOM_UTF8)


def placed_intake(corpus: Corpus, unparsed: Mapping[str, Sequence[Intake]]) -> Iterator[tuple[str, Intake]]:
    """Every input with its topic, which is empty for one that belongs to none."""
    yield from (("", entry) for entry in corpus.intake)
    for topic in corpus.topics:
        lost = {entry.doc: entry for entry in unparsed.get(topic.name, ())}
        yield from ((topic.name, lost.get(e.doc, e) if e.used else e) for e in topic.intake)


def intake_table(intake: Iterable[tuple[str, Intake]]) -> bytes:
    rows = ((e.source, e.status, e.used, e.doc, topic, e.detail) for topic, e in intake)
    return csv_bytes([("source", "status", "used", "doc", "topic", "detail"), *rows])


def read_intake(table: Path) -> list[tuple[str, Intake]] | None:
    """The reverse of ``intake_table``, or None if the table is missing or changed."""
    try:
        rows = [{k: unguarded(v) for k, v in row.items()} for row in csv_reader(table.read_text("utf-8-sig"))]
        return [
            (r["topic"], Intake(r["source"], r["status"], r["used"].lower() == "true", r["doc"], r["detail"]))
            for r in rows
        ]
    except (OSError, ValueError, KeyError, TypeError, csv.Error):
        return None


def all_mentions(out: Path, topics: Sequence[str]) -> Iterator[bytes]:
    """The rows of every topic's mentions.csv with a last column, ``topic``, one topic at a time."""
    csv.field_size_limit(2**31 - 1)
    headers = {}
    for topic in topics:
        with (out / topic / "mentions.csv").open(encoding="utf-8-sig", newline="") as table:
            headers[topic] = next(csv.reader(table))
    columns = list(dict.fromkeys(name for header in headers.values() for name in header))
    if topics:
        yield csv_bytes([[*map(unguarded, columns), "topic"]])
    for topic in topics:
        content = (out / topic / "mentions.csv").read_bytes()
        # Topics may differ in the user's own columns, and an editor may have changed the line ends.
        if headers[topic] != columns or not content.endswith(b"\r\n"):
            rows, text = csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")), io.StringIO()
            csv.writer(text).writerows([columns, *(map(row.get, columns) for row in rows)])
            content = text.getvalue().encode()
        yield _with_last_cell(content, topic)


def _with_last_cell(table: bytes, cell: str) -> bytes:
    """The rows after the header. A line break ends a row only outside quotation marks."""
    ending = b"," + csv_bytes([[cell]]).removeprefix(codecs.BOM_UTF8)
    pieces = table.split(b'"')
    pieces[::2] = [piece.replace(b"\r\n", ending) for piece in pieces[::2]]
    return b'"'.join(pieces).partition(ending)[2]
