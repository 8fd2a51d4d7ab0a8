"""Any source of articles to a topic: read, name, screen, and account for every input."""

from __future__ import annotations

import logging
import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from xcoref.core.errors import InputError
from xcoref.core.records.document import Article, Intake, Topic
from xcoref.core.records.file_names import readable_name
from xcoref.core.records.intake import left_out, remark
from xcoref.core.records.wording import printable
from xcoref.reading.dates import ORDERS, settle_dates
from xcoref.reading.decoding import is_encoding, whole_characters
from xcoref.reading.fields import NAMES, is_url
from xcoref.reading.files import File, list_files
from xcoref.reading.formats import read_file
from xcoref.reading.in_memory import read_objects
from xcoref.reading.naming import assign_ids, settle_outlets
from xcoref.reading.outlets import Outlets, is_sidecar, read_outlets
from xcoref.reading.records import Draft, OnTable, Options
from xcoref.reading.remarks import SEVERAL
from xcoref.reading.screening import KEEP, is_used, screen

log = logging.getLogger(__name__)

_NAMED = 10  # inputs left out, in warnings


def read_topic(
    source: Any,
    *,
    outlets: Any = None,
    columns: Mapping[str, str] | None = None,
    date_order: str | None = None,
    encoding: str | None = None,
    keep: str = "usable",
    on_table: OnTable | None = None,
) -> Topic:
    """The articles in a folder, a file, a list (of texts, dictionaries, articles or paths) or a DataFrame.

    ``outlets`` is the sidecar table, by default a folder's outlets.csv. ``columns`` maps a field such as
    "text" to its column. ``keep`` is "usable", "all" or "clean". Raises InputError if no article is left.
    """
    options = _checked(Options(dict(columns or {}), date_order, encoding, on_table), keep)
    sidecar = None if outlets is None else read_outlets(outlets, options)
    if isinstance(source, str | os.PathLike):
        path, label = _existing(source), os.fspath(source)
        name = Path(os.path.abspath(path)).name if path.is_dir() else path.stem
        files = list_files(path)
        found = [file for file in files if len(files) > 1 and is_sidecar(file.name)]
        if found and not sidecar:
            sidecar = read_outlets(found[0], options)
        files = [file for file in files if file not in found and not _same_file(file, outlets)]
        batches = [read_file(file, _for_articles(options, sidecar)) for file in files]
    else:
        name, label, batches = "topic", "the topic", read_objects(source, _for_articles(options, sidecar))
    drafts = [draft for batch in batches for draft in batch]
    for batch in batches:
        settle_dates(batch, date_order)
    for draft in drafts:
        _replace_broken_characters(draft)
    assign_ids(batches)
    if sidecar:
        sidecar.apply(drafts, grouped="group" in _for_articles(options, sidecar).columns)
    settle_outlets(drafts)
    screen(drafts)
    articles = tuple(_article(draft) for draft in drafts if is_used(draft, keep))
    if not articles:
        raise InputError(_nothing_read(label, drafts))
    if "group" in options.columns and not any(article.group for article in articles):
        raise InputError(
            f"{label}: no article has a group under {options.columns['group']!r}, which "
            "--group-column names; give that column to the articles' table or to the table of outlets"
        )
    name = readable_name(name) or "topic"
    intake = tuple(_intake(draft, is_used(draft, keep)) for draft in drafts)
    _warn(name, left_out(intake))
    for entry in [entry for entry in intake if entry.used and SEVERAL in entry.detail][:_NAMED]:
        log.warning("%s", printable(f"{name}: {remark(entry)}"))
    return Topic(name, articles, intake)


def _for_articles(options: Options, sidecar: Outlets | None) -> Options:
    """The articles need no column of groups if the table of outlets has it."""
    if not (sidecar and sidecar.has_group_column):
        return options
    return replace(
        options, columns={field: name for field, name in options.columns.items() if field != "group"}
    )


def _warn(label: str, lost: Sequence[Intake]) -> None:
    for entry in lost[:_NAMED]:
        log.warning("%s", printable(f"{label}: left out {remark(entry)}"))
    if len(lost) > _NAMED:
        log.warning("%s: left out %d more, which the result lists", printable(label), len(lost) - _NAMED)


def _checked(options: Options, keep: str) -> Options:
    if keep not in KEEP:
        raise InputError(f"keep is {keep!r}; choose from {', '.join(KEEP)}")
    if options.date_order not in (None, *ORDERS):
        raise InputError(f"the date order is {options.date_order!r}; choose from {', '.join(ORDERS)}")
    for field, column in options.columns.items():
        if field not in NAMES or not isinstance(column, str):
            raise InputError(f"columns has {field!r}: {column!r}; map any of {', '.join(NAMES)} to a name")
    if options.encoding and not is_encoding(options.encoding):
        raise InputError(f"unknown encoding {options.encoding!r}; give one such as cp1250 or mac-roman")
    return options


def _existing(source: str | os.PathLike[str]) -> Path:
    name = os.fspath(source)
    if os.path.lexists(name):
        return Path(name)
    if is_url(name):
        raise InputError(f"{name}: xcoref does not fetch pages; save the page as HTML and give that file")
    if "\n" in name or (len(name) > 200 and " " in name):
        raise InputError(f"{name[:40]!r}... is no file or folder; to give texts, put them in a list")
    raise InputError(f"{name or repr(name)}: no such file or folder")


def _same_file(file: File, other: Any) -> bool:
    return file.path is not None and isinstance(other, str | os.PathLike) and file.path.samefile(other)


def _replace_broken_characters(draft: Draft) -> None:
    for field in ("text", "title", "outlet", "group", "id"):
        setattr(draft, field, whole_characters(getattr(draft, field)))
    draft.meta = {
        whole_characters(str(key)): whole_characters(str(value)) for key, value in draft.meta.items()
    }


def _article(draft: Draft) -> Article:
    described = draft.title, draft.outlet, draft.date, draft.group, draft.source, draft.meta
    return Article(draft.id, draft.text, *described)


def _intake(draft: Draft, used: bool) -> Intake:
    status = "duplicate" if draft.status == "repeat" else draft.status
    return Intake(draft.source, status, used, draft.id, "; ".join(draft.notes))


def _nothing_read(label: str, drafts: Sequence[Draft]) -> str:
    if not drafts:
        files = "put .txt, JSON, HTML, DOCX, PDF, CSV or XLSX files in it"
        return f"{label}: holds no articles; {'give it texts' if label == 'the topic' else files}"
    first, *others = sorted(drafts, key=lambda draft: draft.status == "ignored")
    if not others and os.path.isfile(label) and first.file == os.path.basename(label):
        return f"{', '.join(filter(None, (label, first.place)))}: {first.notes[0]}"
    more = f" (and {len(others)} more, none usable)" if others else ""
    return f"{label}: holds no readable article. {first.source}: {first.notes[0]}{more}"
