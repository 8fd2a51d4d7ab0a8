"""The sidecar table, which names each article's outlet and puts outlets into groups."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from xcoref.core.errors import InputError
from xcoref.core.records.wording import one_line
from xcoref.reading import fields, limits
from xcoref.reading.decoding import decode
from xcoref.reading.files import File
from xcoref.reading.grids import csv_rows, find_header, xlsx_sheets
from xcoref.reading.records import Draft, Options, Unreadable, composed

_KEYS = (*fields.NAMES["id"], "document", "article", "path", "folder", "pattern", "match", "key")
_SITES = ("domain", "sourcedomain", "hostname", "site", "website", "url", "source")
_OUTLETS = (*fields.NAMES["outlet"], "name")
_LAYOUT = "give it the columns outlet and group, and file where the articles do not name their outlet"


class Entry(NamedTuple):
    outlet: str
    group: str
    extras: tuple[tuple[str, str], ...] = ()  # the table's other columns


class Outlets:
    """Entries by key. A key is an id, a file, a folder, an outlet, a domain, or a pattern with ``*``."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.has_group_column = False  # whether it has the one that --group-column names
        self._entries: dict[str, Entry] = {}
        self._patterns: dict[str, Entry] = {}
        self._groups: dict[str, set[str]] = {}

    def add(self, key: str, entry: Entry, place: str) -> None:
        known = (self._patterns if "*" in key else self._entries).setdefault(_key(key), entry)
        if tuple(map(_key, known[:2])) != tuple(map(_key, entry[:2])):
            raise InputError(f"{self.name}, {place}: {key!r} is listed twice with different values; keep one")
        if entry.group:
            self._groups.setdefault(_key(entry.outlet), set()).add(entry.group)

    def apply(self, drafts: Sequence[Draft], grouped: bool = False) -> None:
        """With ``grouped``, the articles keep the groups that they have."""
        missed: dict[str, Draft] = {}
        for draft in drafts:
            if entry := self._find(draft):
                draft.outlet = entry.outlet or draft.outlet
                fields.add_extras(draft, entry.extras)
            if grouped:
                continue
            if entry or self.has_group_column:
                draft.group = (entry.group if entry else "") or ("" if self.has_group_column else draft.group)
            groups = self._groups.get(_key(draft.outlet), set()) if draft.outlet else set()
            if not draft.group and len(groups) == 1:
                (draft.group,) = groups
            elif not entry and not draft.group and draft.text.strip():
                missed.setdefault(draft.outlet or draft.id, draft)
        for name, draft in missed.items():
            draft.notes.append(f"{name!r} is not in {self.name}, so it has no group")

    def _find(self, draft: Draft) -> Entry | None:
        """The most specific key wins."""
        path, site = PurePosixPath(draft.file), fields.host(draft.meta.get("url", ""))
        own = draft.id, draft.file, path.name, path.stem
        names = [*own, draft.outlet, *_domains(site), *path.parts[-2::-1]]
        keys = [_key(name) for name in names if name]
        exact = (self._entries[key] for key in keys if key in self._entries)
        matched = (
            e for pattern, e in self._patterns.items() if any(fnmatchcase(key, pattern) for key in keys)
        )
        return next(exact, None) or next(matched, None)


def is_sidecar(name: str) -> bool:
    return name.lower() in ("outlets.csv", "outlets.tsv", "outlets.xlsx")


def read_outlets(source: Any, options: Options) -> Outlets:
    """From a file, a data frame, or a dictionary whose values are groups or have an outlet and a group."""
    chosen = options.columns.get("group", "")
    score = partial(_header_score, chosen=chosen)
    if isinstance(source, Mapping):
        outlets = Outlets("outlets")
        for key, value in source.items():
            given = value if isinstance(value, Mapping) else {"group": value}
            entry = Entry(fields.as_text(given.get("outlet")), fields.as_text(given.get("group")))
            outlets.add(str(key), entry, f"key {key!r}")
        return outlets
    if hasattr(source, "itertuples"):
        rows = [source.columns, *source.itertuples(index=False, name=None)]
        cells = [(n, list(map(fields.as_text, row))) for n, row in enumerate(rows)]
        return _from_rows("outlets", cells, chosen)
    if isinstance(source, str | os.PathLike):
        path = Path(source)
        source = File(os.fspath(source), path.stat().st_size if os.path.isfile(path) else 0, path.read_bytes)
    if not isinstance(source, File):
        raise InputError(f"outlets is a path, a dictionary or a DataFrame, not {type(source).__name__}")
    try:
        data = source.read(limits.DOCUMENT_BYTES)
        if source.suffix == ".xlsx":
            sheets = [rows for _, rows in xlsx_sheets(data) if find_header(rows, score) is not None]
            return _from_rows(source.name, sheets[0] if sheets else [], chosen)
        return _from_rows(source.name, csv_rows(decode(data, options.encoding), score), chosen)
    except Unreadable as error:
        raise InputError(f"{source.name}: {error}") from None


def _layout(cells: Sequence[str], chosen: str) -> tuple[int | None, int | None, int | None]:
    """The columns of the key, the outlet and the group."""
    plain = [fields.plain_name(cell[:80]) for cell in cells]

    def first(names: Sequence[str], *taken: int | None) -> int | None:
        return next((plain.index(n) for n in names if n in plain and plain.index(n) not in taken), None)

    key = first(_KEYS)
    outlet = first([name for name in _OUTLETS if name not in _SITES])
    if key is None:
        key = first(_SITES)
    elif outlet is None:
        outlet = first(_SITES)
    group = first([fields.plain_name(chosen)] * bool(chosen) + list(fields.NAMES["group"]))
    others = [i for i, name in enumerate(plain) if name and i not in (key, outlet)]
    if group is None and len(others) == 1 and plain[others[0]] not in _SITES:
        group = others[0]  # the user's own name for the grouping, such as "country"
    return key, outlet, group


def _header_score(cells: Sequence[str], chosen: str) -> int:
    key, outlet, group = _layout(cells, chosen)
    named = sum(column is not None for column in (key, outlet, group))
    known = group is not None and fields.plain_name(cells[group][:80]) in fields.NAMES["group"]
    return named + known if named >= 2 else 0


def _from_rows(name: str, rows: Sequence[tuple[int, list[str]]], chosen: str) -> Outlets:
    at = find_header(rows, partial(_header_score, chosen=chosen))
    if at is None or at == len(rows) - 1:
        found = f"its first row is {fields.listed(rows[0][1])}" if rows and at is None else "it has no rows"
        raise InputError(f"{name}: not a table of outlets ({found}); {_LAYOUT}")
    header = rows[at][1]
    outlets, columns = Outlets(name), _layout(header, chosen)
    outlets.has_group_column = bool(chosen and fields.candidates(header, "group", {"group": chosen}))
    spelling: dict[str, str] = {}  # "Left" and "left" are one group
    for number, cells in rows[at + 1 :]:
        key, outlet, group = (
            one_line(fields.as_text(cells[i])) if i is not None and i < len(cells) else "" for i in columns
        )
        if key or outlet:
            pairs = enumerate(zip(header, map(fields.as_text, cells), strict=False))
            extras = tuple(pair for i, pair in pairs if i not in columns)
            entry = Entry(outlet, spelling.setdefault(group.casefold(), group), extras)
            outlets.add(key or outlet, entry, f"row {number}")
    return outlets


def _key(name: str) -> str:
    name = composed(one_line(name)).casefold().replace("\\", "/")
    return re.sub(r"^(https?://)?(www\.)?(the )?", "", name).strip("/")


def _domains(site: str) -> Iterator[str]:
    """``edition.example.com``, then ``example.com``."""
    while "." in site:
        yield site
        site = site.partition(".")[2]
