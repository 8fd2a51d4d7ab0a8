"""JSON and JSON Lines, as news-please, trafilatura and news APIs write them."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any

from xcoref.reading import fields
from xcoref.reading.markup import without_markup
from xcoref.reading.records import URLS_ONLY, Draft, NotArticles, Options, Unreadable, join_parts

_TRAFILATURA = frozenset({"comments", "raw_text", "source-hostname", "fingerprint"})
_LISTS = ("articles", "response", "results", "docs", "documents", "items", "records", "stories", "data")
_DEEPEST = 4
# Scrapers leave raw line breaks and tabs in strings. Decimal, unlike int, takes any number of digits.
_DECODER = json.JSONDecoder(strict=False, parse_int=Decimal)
_REMARKS = ("//", "#", "```")

Records = Sequence[tuple[str, Any]]  # each with its place in the file


def read_json(text: str, options: Options) -> list[Draft]:
    if not text.strip():
        return [Draft()]
    return read_records(_records(text, options), options)


def read_records(records: Records, options: Options) -> list[Draft]:
    """A draft for each record. A record is an object, a bare text, or the error met in parsing it."""
    objects = [_flat(value) for _, value in records if isinstance(value, Mapping)]
    keys = list(dict.fromkeys(key for record in objects for key in record))
    if fields.are_mentions(keys) or "format_version" in keys:
        raise NotArticles("holds mentions, labels or results, not articles")
    texts = any(isinstance(value, str) and fields.is_prose(value) for _, value in records)
    if not texts and not fields.candidates(keys, "text", options.columns):
        is_one_page = records and not records[0][0] and fields.candidates(keys, "title", {})
        if is_one_page and not _holds_text(records):
            return [_draft(*records[0], options)]  # a crawler found the page, but no body
        raise _no_text(records, keys, options)
    for field, key in options.columns.items():
        if objects and not fields.candidates(keys, field, options.columns):
            raise Unreadable(f"has no key {key!r} for --{field}-column; its keys are {fields.listed(keys)}")
    return [_draft(place, value, options) for place, value in records]


def _records(text: str, options: Options) -> Records:
    try:
        return _unwrap(_DECODER.decode(text), options)
    except json.JSONDecodeError as error:
        reason = f"is not valid JSON: {error.msg} at line {error.lineno}, column {error.colno}"
        whole = error.msg != "Extra data"
    numbered = enumerate(map(str.strip, text.split("\n")), 1)
    lines = [(f"line {n}", _line(line)) for n, line in numbered if line and not line.startswith(_REMARKS)]
    objects = sum(isinstance(value, Mapping) for _, value in lines)
    if 2 * objects >= len(lines) > 0 and text.lstrip()[0] != "[":
        return lines
    if not whole and (values := _concatenated(text)):
        return [(f"item {n}", value) for n, value in enumerate(values, 1)]
    raise Unreadable(reason)


def _line(line: str) -> Any:
    try:
        return _DECODER.decode(line.removesuffix(","))
    except json.JSONDecodeError as error:
        return Unreadable(f"is not valid JSON: {error.msg} at column {error.colno}")


def _concatenated(text: str) -> list[Any]:
    """Indented objects one after another, as jq and cat leave them."""
    start, values, position = re.compile(r"\S"), [], 0
    while found := start.search(text, position):
        try:
            value, position = _DECODER.raw_decode(text, found.start())
        except json.JSONDecodeError:
            return []
        values.append(value)
    return values


def _unwrap(value: Any, options: Options) -> Records:
    """The articles of a whole file: one object, a list, an API's envelope, or objects by their ids."""
    if isinstance(value, list):
        return [(f"item {n}", item) for n, item in enumerate(value, 1)]
    if not isinstance(value, dict) or "format_version" in value:
        return [("", value)]
    reply = value["response"] if isinstance(value.get("response"), dict) else value
    if isinstance(item := reply.get("content"), dict) and _has_text(_flat(item), options):
        return [("", item)]  # an API's reply for one article
    if _has_text(value, options) and all(isinstance(item, dict) for item in value.values()):
        labels = dict.fromkeys(label for column in value.values() for label in column)
        if not _has_text(labels, options):  # pandas writes column by column
            return _unwrap([{key: value[key].get(label) for key in value} for label in labels], options)
    if value and all(isinstance(item, dict) and _has_text(item, options) for item in value.values()):
        return [(f"key {key!r}", {"id": key, **item}) for key, item in value.items()]
    if not _has_text(value, options):
        for key in _LISTS:
            if isinstance(value.get(key), list | dict):
                return _unwrap(value[key], options)
        # A record with a title is one article, whatever comments or links it lists.
        if not fields.candidates(list(value), "title", {}) and (found := _nested(value, options)):
            return found
    return [("", value)]


def _nested(envelope: Mapping[str, Any], options: Options) -> Records:
    """The articles under keys of any name: {"feed": {"items": [...]}}, or a list for each outlet."""
    found = []
    for key, inner in envelope.items():
        records = _unwrap(inner, options) if isinstance(inner, list | dict) else ()
        if any(
            place and isinstance(item, dict) and _has_text(_flat(item), options) for place, item in records
        ):
            found += [(f"key {key!r}, {place}", item) for place, item in records]
    return found


def _has_text(record: Mapping[str, Any], options: Options) -> bool:
    return bool(fields.candidates(list(record), "text", options.columns))


def _flat(record: Mapping[Any, Any]) -> dict[str, Any]:
    """Some APIs keep the body or the metadata one level down."""
    flat = {str(key): value for key, value in record.items()}
    for key in ("fields", "meta", "metadata", "article"):
        if isinstance(flat.get(key), Mapping):
            inner = flat.pop(key)
            flat = {**inner, **flat}
    return flat


def _draft(place: str, value: Any, options: Options) -> Draft:
    if isinstance(value, str):
        return Draft(value, place=place)
    if not isinstance(value, Mapping):
        reason = str(value) if isinstance(value, Unreadable) else "is not an object with a text"
        return Draft(place=place).mark("failed", reason)
    flat = _flat(value)
    keys, values = list(flat), list(flat.values())
    texts = [fields.as_text(item) for item in values]
    used = {}
    for field in fields.NAMES:
        found = [i for i in fields.candidates(keys, field, options.columns) if texts[i]]
        if field == "text":
            found = [i for i in found if not isinstance(values[i], int | float | Decimal)]
            found.sort(key=lambda i: fields.is_tokenised(texts[i]))
        if found:
            used[field] = found[0]
    record = {field: texts[used[field]] if field in used else "" for field in fields.NAMES}
    record["text"] = without_markup(record["text"])
    if not record["date"]:  # an object in a form that is not known, so that a remark can show it
        dates = (values[i] for i in fields.candidates(keys, "date", options.columns))
        record["date"] = next((str(item) for item in dates if item and isinstance(item, Mapping)), "")
    if fields.is_url(source := fields.as_text(flat.get("source"))):
        record["url"] = record["url"] or source
    draft = fields.to_draft(record)
    if not _TRAFILATURA.intersection(keys) or "source_domain" in keys:
        # Published offsets count in exactly this text, also where the body repeats the description.
        draft.text = join_parts(record["title"], record["lead"], record["text"])
    # A file of one article is known by its name, and news-please's "filename" is a whole encoded URL.
    if "id" not in options.columns and (not place or draft.id.startswith(("http%3A", "https%3A"))):
        draft.id = ""
    taken = {*used.values(), *fields.candidates(keys, "text", options.columns)}
    fields.add_extras(draft, ((key, texts[i]) for i, key in enumerate(keys) if i not in taken))
    draft.place = place
    return draft


def _strings(value: Any, key: str = "", depth: int = 0) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield key, value
    elif depth < _DEEPEST and isinstance(value, Mapping | list):
        for name, item in value.items() if isinstance(value, Mapping) else ((key, item) for item in value):
            yield from _strings(item, str(name), depth + 1)


def _holds_text(records: Records) -> str | None:
    """The key of the longest prose, summaries aside."""
    prose = [
        (len(text), key)
        for _, value in records
        for key, text in _strings(value)
        if fields.is_prose(text) and fields.plain_name(key) not in (*fields.NAMES["lead"], "excerpt")
    ]
    return max(prose)[1] if prose else None


def _no_text(records: Records, keys: list[str], options: Options) -> Unreadable:
    wanted = repr(options.columns["text"]) if "text" in options.columns else "'text' or 'maintext'"
    if (key := _holds_text(records)) is not None:
        return Unreadable(f"has no key {wanted}; if {key!r} holds the articles, pass --text-column {key!r}")
    if any(fields.is_page_url(text) for _, value in records for _, text in _strings(value)):
        return Unreadable(URLS_ONLY)
    if any(fields.candidates(keys, field, {}) for field in ("text", "title")):
        return Unreadable(f"has no key {wanted}; its keys are {fields.listed(keys)}")
    return NotArticles(f"holds no article: it has no key {wanted}")
