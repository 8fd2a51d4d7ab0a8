"""The user's own mentions, checked against the articles."""

from __future__ import annotations

import difflib
import json
import logging
import os
from collections.abc import Iterable, Iterator, Mapping
from numbers import Real
from pathlib import Path
from typing import Any

from xcoref.core.errors import InputError
from xcoref.core.records.document import Span, Topic
from xcoref.reading.decoding import decode
from xcoref.reading.fields import as_text
from xcoref.reading.records import Unreadable

_KINDS = ("entity", "event")


def read_mentions(source: str | os.PathLike[str] | Iterable[Any], topic: Topic) -> list[Span]:
    """The spans in a JSON Lines file, or in a list of dictionaries or tuples, in the order given."""
    texts = {article.id: article.text for article in topic.articles}
    seen: dict[tuple[str, int, int], tuple[str, Span]] = {}
    if isinstance(source, str | os.PathLike):
        name, records = os.fspath(source), _lines(Path(source))
    else:
        rows = source.to_dict("records") if hasattr(source, "to_dict") else source
        name, records = "mentions", ((f"item {n}", row) for n, row in enumerate(rows, 1))
    for place, record in records:
        try:
            span = _span(record, texts, topic)
        except ValueError as error:
            raise InputError(f"{name}, {place}: {error}") from None
        first, earlier = seen.setdefault((span.doc, span.start, span.end), (place, span))
        if earlier.kind != span.kind:
            raise InputError(f"{name}, {place}: repeats the span of {first} with another kind; keep one")
        if first != place:
            logging.getLogger(__name__).warning("%s, %s: repeats %s and counts once", name, place, first)
    if not seen:
        raise InputError(f"{name}: holds no mentions; give one JSON object a line, with doc, start and end")
    return [span for _, span in seen.values()]


def _lines(path: Path) -> Iterator[tuple[str, Any]]:
    try:
        text = decode(path.read_bytes())
    except OSError as error:
        raise InputError(f"{path}: cannot read the mentions ({error.strerror})") from None
    except Unreadable as error:
        raise InputError(f"{path}: {error}") from None
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError):
        whole = None
    if isinstance(whole, list):
        yield from ((f"item {n}", record) for n, record in enumerate(whole, 1))
        return
    for n, line in enumerate(text.split("\n"), 1):
        try:
            if line.strip():
                yield f"line {n}", json.loads(line)
        except (ValueError, RecursionError):
            raise InputError(
                f'{path}, line {n}: not JSON; write each line as {{"doc": "a", "start": 0, "end": 5}}'
            ) from None


def _span(record: Any, texts: Mapping[str, str], topic: Topic) -> Span:
    if isinstance(record, tuple | list) and len(record) in (3, 4):
        record = dict(zip(Span._fields, record, strict=False))
    if not isinstance(record, Mapping):
        raise ValueError("a mention is an object with doc, start and end")
    if missing := [key for key in ("doc", "start", "end") if record.get(key) is None]:
        raise ValueError(f"the mention has no {' or '.join(missing)}")
    doc = str(record["doc"])
    if doc not in texts:
        raise ValueError(_unknown(doc, texts, topic))
    start, end, text = _offset(record, "start"), _offset(record, "end"), texts[doc]
    if start >= end:
        raise ValueError(f"the offsets {start} to {end} hold no text; end must be greater than start")
    if start < 0 or end > len(text):
        raise ValueError(
            f"the offsets {start} to {end} lie outside {doc!r}, which has {len(text)} characters"
        )
    if not text[start:end].strip():
        raise ValueError(f"the offsets {start} to {end} of {doc!r} hold only white space")
    kind: Any = as_text(record.get("kind")).strip().lower() or None
    if kind is not None and kind not in _KINDS:
        raise ValueError(f"the kind {kind!r} is neither 'entity' nor 'event'")
    return Span(doc, start, end, kind)


def _offset(record: Mapping[str, Any], key: str) -> int:
    value: Any = record[key]
    if isinstance(value, bool) or not isinstance(value, Real) or value % 1 != 0:
        raise ValueError(f"{key} is {value!r}, but an offset is a whole number")
    return int(record[key])


def _unknown(doc: str, texts: Mapping[str, str], topic: Topic) -> str:
    for entry in topic.intake:
        if not entry.used and doc in (entry.doc, Path(entry.source).stem):
            return f"the document {doc!r} is not in the topic ({entry.status}: {entry.detail})"
    near = difflib.get_close_matches(doc, texts, n=3) or list(texts)[:3]
    return f"no document has the id {doc!r}; the topic has ids such as {', '.join(map(repr, near))}"
