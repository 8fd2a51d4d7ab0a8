"""Codebook files: tables, and the dictionaries of LIWC, WordStat, quanteda and REFI-QDA."""

from __future__ import annotations

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from xcoref.core.errors import InputError
from xcoref.reading.decoding import decode
from xcoref.reading.grids import csv_rows, xlsx_sheets
from xcoref.reading.records import Unreadable
from xcoref.study.codebook_tables import Entries, header_score, read_sheets, role_of

MOST_BYTES = 5_000_000
_MOST_NODES = 2_000_000  # in YAML, whose aliases can multiply a small file
_WITHIN = " > "  # between a category and one inside it
_WEIGHT = re.compile(r"\s*\(-?\d+(?:[.,]\d+)?\)$")
_LIWC_ENTRY = re.compile(r"(.*?\S)((?:[\s,]+\d+)+)")
_NOTES = re.compile(r"(?i)(?:description|definition|comment|note|example|memo|source)s?")


def read_file(path: Path) -> Entries:
    suffix = path.suffix.lower()
    try:
        data = small_file(path, MOST_BYTES, "codebook")
        if data.startswith(b"PK\x03\x04"):
            return _workbook(data)
        if suffix in (".qdc", ".xml"):
            return _refi(data)
        text = decode(data)
        if suffix == ".dic" or re.match(r"\s*%\s*\n", text):
            return _liwc(text)
        if suffix == ".cat":
            return _wordstat(text)
        if suffix in (".yml", ".yaml", ".json"):
            return _Yaml(text.expandtabs(2)).entries
        return read_sheets([(path.stem, csv_rows(text, _first_row_score))])
    except Unreadable as error:
        raise InputError(str(error)) from None


def small_file(path: Path, most: int, what: str) -> bytes:
    """The content of a file that a person made, and that cannot be larger than ``most`` bytes."""
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise InputError(f"cannot read the {what}: {error.strerror}") from None
    if len(data) > most:
        raise InputError(f"is over {most // 10**6} MB, too large for a {what}")
    return data


def _first_row_score(cells: Sequence[str]) -> int:
    """Where no row has known headings, the table begins with the first that has several cells."""
    return 2 * header_score(cells) + (len(cells) > 1)


def _workbook(data: bytes) -> Entries:
    from openpyxl import load_workbook

    entries = read_sheets(xlsx_sheets(data))
    with warnings.catch_warnings(action="ignore"):  # about styles
        sheets = load_workbook(io.BytesIO(data), read_only=True).worksheets
    entries.skip("hidden sheets", (sheet.title for sheet in sheets if sheet.sheet_state != "visible"))
    return entries


def _lines(text: str) -> list[tuple[int, str]]:
    return [(number, line.rstrip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]


def _is_term(text: str) -> bool:
    return any(map(str.isalnum, text))


def _liwc(text: str) -> Entries:
    """Numbered categories between two lines of "%", then each word with the numbers of its categories."""
    entries, lines = Entries(), [(number, line.strip()) for number, line in _lines(text)]
    marks = [n for n, (_, line) in enumerate(lines) if line == "%"]
    if len(marks) < 2:
        raise InputError("is not a LIWC dictionary, whose categories stand between two lines of %")
    entries.skip("before the first %", (line for _, line in lines[: marks[0]]))
    names: dict[int, str] = {}
    for number, line in lines[marks[0] + 1 : marks[1]]:
        if not (category := re.fullmatch(r"(\d{1,9})\s+(.+)", line)) or int(category[1]) in names:
            raise InputError(f"line {number} should give a new number and a category's name: {line!r}")
        names[int(category[1])] = category[2]
        entries.add(category[2])
    odd = []
    for number, line in lines[marks[1] + 1 :]:
        word, tab, numbers = line.partition("\t")
        if not tab and (entry := _LIWC_ENTRY.fullmatch(line[:1000])):
            word, numbers = entry.groups()
        if not re.fullmatch(r"[\d\s,]+", numbers) or not _is_term(word) or re.search(r"[()<>]", word):
            odd.append(line)
            continue
        for key in map(int, re.findall(r"\d{1,9}", numbers)):
            if key not in names:
                raise InputError(f"line {number} gives {word!r} the category {key}, which is not listed")
            entries.add(names[key], word)
    entries.skip("lines that are not a word with its categories", odd)
    return _without_empty(entries)


def _wordstat(text: str) -> Entries:
    """Categories and their terms, by indentation. A term ends in its weight: "REFUGEE* (1)"."""
    entries, odd = Entries(), []
    lines = [
        (n, len(line.expandtabs()) - len(line.expandtabs().lstrip()), line.strip())
        for n, line in _lines(text)
    ]
    weighted = any(_WEIGHT.search(line) for *_, line in lines)
    above: list[tuple[int, str]] = []
    for (number, depth, line), deeper in zip(lines, [*(line[1] for line in lines[1:]), 0], strict=False):
        term = _WEIGHT.sub("", line)
        above = [category for category in above if category[0] < depth]
        concept = _WITHIN.join(name for _, name in above)
        if deeper > depth or (term == line and (weighted or not above)):
            above.append((depth, term))
            if deeper <= depth:
                entries.add(_WITHIN.join(name for _, name in above))
        elif not concept:
            raise InputError(f"line {number} has a term but no category; indent terms under their category")
        elif term.startswith("@") or not _is_term(term):
            odd.append(line)
        else:
            entries.add(concept, term)
    entries.skip("rules and signs", odd)
    return _without_empty(entries)


def _without_empty(entries: Entries) -> Entries:
    """Dictionaries keep categories for later, or as headings."""
    empty = [concept for concept, cells in entries.include.items() if not any(cells)]
    if len(empty) == len(entries.include):
        raise InputError("has no category with a term")
    entries.skip("categories without a term", empty)
    for concept in empty:
        del entries.include[concept]
    return entries


class _Yaml:
    """Concepts as keys, perhaps nested, or as rows. Nodes keep "no" a word, and repeated keys apart."""

    def __init__(self, text: str) -> None:
        import yaml

        self.entries, self._notes, self._nodes = Entries(), list[str](), 0
        try:
            self._yaml = yaml
            for document in yaml.compose_all(text, yaml.BaseLoader):
                self._read(document, (), "include")
        except yaml.YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            where = f" at line {mark.line + 1}" if mark else ""
            raise InputError(
                f"is not valid YAML or JSON{where}: {getattr(error, 'problem', error)}; "
                "put quotation marks around a term that begins with * or holds a colon or a ?"
            ) from None
        except RecursionError:
            raise InputError("is nested too deeply for a codebook") from None
        self.entries.skip("notes", self._notes)
        _without_empty(self.entries)

    def _read(self, node: Any, path: Sequence[str], role: str) -> None:
        self._nodes += 1
        if self._nodes > _MOST_NODES:
            raise InputError("repeats its parts too often for a codebook")
        if isinstance(node, self._yaml.MappingNode):
            self._read_mapping(node.value, path, role)
        elif isinstance(node, self._yaml.SequenceNode):
            for item in node.value or [self._yaml.ScalarNode("", "")]:
                self._read(item, path, role)
        elif path:
            self.entries.add(_WITHIN.join(path), node.value, role)
        elif node.value:
            raise InputError(
                f"line {node.start_mark.line + 1} has a term but no concept; write Concept: [terms]"
            )

    def _read_mapping(self, pairs: Sequence[tuple[Any, Any]], path: Sequence[str], role: str) -> None:
        pairs = [(str(key.value), value) for key, value in pairs]
        is_row = any(key.islower() and role_of(key) == "include" for key, _ in pairs)
        names = [pair for pair in pairs if role_of(pair[0]) == "concept" and isinstance(pair[1].value, str)]
        named = names[:1] if is_row else []
        path = [*path, *(value.value for _, value in named)]
        for key, value in (pair for pair in pairs if pair not in named):
            kind = role_of(key) if re.fullmatch(r"[A-Z]?[a-z_ ]+\d?", key) else ""
            holds_concepts = not path and not isinstance(value.value, str) and _has_keys(value)
            if kind in ("include", "exclude") and (path or holds_concepts):
                self._read(value, path, kind)
            elif holds_concepts and key.lower() in ("concepts", "categories", "codes", "codebook"):
                self._read(value, path, role)
            elif (path and _NOTES.fullmatch(key)) or (is_row and isinstance(value.value, str)):
                self._notes.append(f"{key}: {value.value}" if isinstance(value.value, str) else key)
            else:
                self._read(value, path if key == "<<" else [*path, key], role)


def _has_keys(node: Any) -> bool:
    return node.id == "mapping" or any(item.id == "mapping" for item in node.value)


def _refi(data: bytes) -> Entries:
    """REFI-QDA has no place for terms. They are in a code's description, or else its subcodes."""
    from lxml import etree

    try:
        root = etree.fromstring(
            data.lstrip(b" \t\r\n"), etree.XMLParser(resolve_entities=False, no_network=True)
        )
    except etree.XMLSyntaxError as error:
        raise InputError(f"is not a REFI-QDA codebook: {error.msg}") from None
    entries, prose, by_name = Entries(), list[str](), list[str]()

    def read(code: Any, path: Sequence[str]) -> None:
        name, subcodes = code.get("name", ""), code.findall("{*}Code")
        cells = list(_described(code.findtext("{*}Description") or "", prose))
        listed = any(role == "include" for _, role in cells)
        if not (listed or subcodes):
            cells.append((name, "include"))
            by_name.append(name)
        concept = _WITHIN.join([*path, name] if listed or subcodes or not path else path)
        for cell, role in cells:
            entries.add(concept, cell, role)
        for subcode in subcodes:
            read(subcode, [*path, name])

    for code in root.iterfind(".//{*}Codes/{*}Code"):
        read(code, ())
    entries.skip("descriptions that list no terms", prose)
    entries.skip("sets of codes", (one.get("name", "") for one in root.iterfind(".//{*}Sets/{*}Set")))
    if by_name:
        entries.unread.append(f"codes that list no terms count by their names, such as {by_name[0]!r}")
    return _without_empty(entries)


def _described(description: str, prose: list[str]) -> Iterator[tuple[str, str]]:
    """The lines that list terms: "Exclude: tax refugee", "migrant | refugee". Others go to ``prose``."""
    for _, line in _lines(description):
        heading, colon, rest = line.partition(":")
        role = role_of(heading) if colon else ""
        terms = rest if role in ("include", "exclude") else line
        short = all(len(term.split()) <= 4 for term in re.split(r"[|;,]| OR ", terms))
        sentence = terms.endswith(".") or (terms.strip()[:1].isupper() and " " in terms.strip())
        if short and role in ("include", "exclude"):
            yield terms.removesuffix("."), role
        elif short and not colon and ("|" in terms or " OR " in terms or not sentence):
            yield terms, "include"
        else:
            prose.append(line)
