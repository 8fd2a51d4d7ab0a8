"""The corrections file. A correction stays the JSON object that the user or the app wrote."""

from __future__ import annotations

import json
import logging
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from xcoref.core.config import unknown
from xcoref.core.errors import InputError
from xcoref.core.records.chains import ChainType
from xcoref.core.records.wording import plural
from xcoref.edits.corrections.history import Correction, combine

log = logging.getLogger(__name__)

FORMAT_VERSION = 3

REFERENCES = ("chain", "into", "from", "to")  # the keys that name a chain
_SELECTION = ("wording", "mention", "referent", "examples", "mentions", "elsewhere")
MARKS = ("tone", "portrayal", "reported", "speaker")  # the fields of a mention that the user can set
_ALWAYS = ("note", "id", "story", "made", "changed", "off")
# The keys that each action needs, and those that it allows.
_ACTIONS = {
    "merge": (("chain", "into"), ("mentions", "brought")),
    "move": (("to",), ("from", *_SELECTION)),
    "split": (("from",), ("name", *_SELECTION)),
    "remove": (("from",), _SELECTION),
    "keep": (("mention", "chain"), ("mentions",)),
    "rename": (("chain", "name"), ("type", "judged")),
    "refuse": (("chain", "into", "mentions"), ()),
    "check": (("chain", "mentions"), ()),
    "reject": (("mention",), ("mentions",)),
    "mark": (("mention",), ("mentions", *MARKS)),
    "uncode": (("mention", "concept"), ("mentions",)),
}
_SUMMARIES = {  # of the selection, the chain that it leaves, and a new name
    "merge": "merge {chain} into {into}",
    "move": "move {0}{1} to {to}",
    "split": "split {0}{1}{2}",
    "remove": "remove {0}{1}",
    "keep": "keep {0} in {chain}",
    "rename": "rename {chain} to {name}",
    "refuse": "keep {chain} out of {into}",
    "check": "mark {chain} as checked",
    "reject": "reject the judge’s change to {0}",
    "mark": "mark {0}: {marks}",
    "uncode": "do not count {0} as {concept}",
}
_NAMED = (*REFERENCES, "wording", "mention", "referent", "name", "concept")
_OPTIONAL = (("from", "from"), ("name", "as"))


def read_corrections(source: Any) -> tuple[Correction, ...]:
    """The corrections in a file, a folder of files, a dict, or a list of these; each is checked for its form.

    A correction that several files hold is read once, in its latest version.
    """
    given = list(source) if isinstance(source, list | tuple) else [source]
    paths = [Path(one) for one in given if isinstance(one, str | os.PathLike)]
    objects = [one for one in given if not isinstance(one, str | os.PathLike)]
    if len(objects) == 1 and isinstance(objects[0], Mapping) and "corrections" in objects[0]:
        objects = _content(objects[0], "corrections")[1]  # a file that the program has loaded
    # Files of format 1 have no date, so they keep the order in which they were named.
    files = [(file, *_read_file(file)) for path in paths for file in _files(path)]
    corrections: list[Correction] = []
    for file, _, found in sorted(files, key=lambda entry: entry[1]):
        combined = combine(corrections, found)
        if shared := len(corrections) + len(found) - len(combined):
            log.warning(
                "%s repeats %s of an older file; each applies once, and the newer version wins",
                *(file, plural(shared, "correction")),
            )
        corrections = combined
    return tuple(combine(corrections, checked(objects)))


def checked(corrections: Iterable[Any], where: str = "", first: int = 1) -> list[Correction]:
    """Plain copies of corrections, or an InputError that names the first faulty one."""
    copies = []
    for number, correction in enumerate(corrections, first):
        if fault := find_fault(correction):
            raise InputError(f"{where}correction {number}: {fault}")
        copies.append(json.loads(json.dumps(correction, default=dict)))
    return copies


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = [file for file in path.glob("*.json") if not file.name.startswith(".")]
    if not files:
        raise InputError(f"{path}: no corrections files (*.json) in this folder")
    # As a browser numbers its downloads: "corrections", "corrections (2)", "corrections (10)".
    return sorted(files, key=lambda file: re.sub(r"\d+", lambda digits: digits[0].zfill(12), file.stem))


def _read_file(path: Path) -> tuple[str, list[Correction]]:
    try:
        data = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"{path}: cannot read the corrections: {error.strerror}") from None
    except UnicodeError:
        raise InputError(f"{path}: not UTF-8 text; save the corrections as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid JSON: {error}") from None
    return _content(data, str(path))


def _content(data: Any, where: str) -> tuple[str, list[Correction]]:
    """When a file was saved, and its corrections."""
    version = data.get("format_version", 1) if isinstance(data, Mapping) else 1
    if type(version) is not int or not 1 <= version <= FORMAT_VERSION:
        raise InputError(f"{where}: format_version {version!r} is unknown to this release; upgrade xcoref")
    if not isinstance(data, Mapping) or not isinstance(data.get("corrections"), list):
        raise InputError(f'{where}: no "corrections" list; name the file that the app saved')
    return str(data.get("saved", "")), checked(data["corrections"], f"{where}: ")


def find_fault(correction: Any) -> str:
    """What is wrong with the form of a correction, or nothing."""
    if not isinstance(correction, Mapping):
        return 'expected an object with an "action"'
    action = correction.get("action")
    if not isinstance(action, str) or action not in _ACTIONS:
        return unknown("action", action, _ACTIONS)
    needed, allowed = _ACTIONS[action]
    keys = (*needed, *allowed, *_ALWAYS)
    for key, value in correction.items():
        if key != "action":
            if key not in keys:
                return unknown("key", key, keys)
            valid, form = _FORMS[key]
            if not valid(value):
                return f'"{key}" must be {form}'
    if missing := [key for key in needed if key not in correction]:
        return f'{action} needs "{missing[0]}"'
    if "wording" in allowed and sum(key in correction for key in ("wording", "mention", "referent")) != 1:
        return f'{action} needs either "wording" or "mention", or else "referent"'
    if action == "mark" and correction.keys().isdisjoint(MARKS):
        return f"mark needs one of {', '.join(MARKS)}"
    return ""


def describe(correction: Correction) -> str:
    """A correction in a few words, such as: move “the caravan” to “migrants”."""
    quoted = {key: f"“{title(correction[key])}”" for key in _NAMED if key in correction}
    what = quoted.get("wording") or quoted.get("referent") or quoted.get("mention", "")
    if "mention" in correction and (more := count_keys(correction.get("mentions", ())) - 1) > 0:
        what += f" and {plural(more, 'more mention')}"
    marks = ", ".join(f"{key} {_mark_text(correction[key])}" for key in MARKS if key in correction)
    origin, name = (f" {lead} {quoted[key]}" if key in quoted else "" for key, lead in _OPTIONAL)
    return _SUMMARIES[correction["action"]].format(what, origin, name, marks=marks, **quoted)


def _mark_text(value: str | bool) -> str:
    return "yes" if value is True else "no" if value is False else value or "none"


def count_keys(rows: Iterable[Sequence[str]]) -> int:
    return sum(len(row[2].split()) for row in rows)


def dump_corrections(corrections: Sequence[Correction], saved: str) -> bytes:
    """The file, with one correction a line. ``saved`` is the time."""
    lines = ",\n".join(json.dumps(correction, ensure_ascii=False) for correction in corrections)
    text = f'{{"format_version": {FORMAT_VERSION}, "saved": "{saved}", "corrections": [\n{lines}\n]}}\n'
    return text.encode("utf-8", "backslashreplace")  # a lone surrogate becomes its JSON escape


def title(value: Any) -> str:
    """What to call a chain, a quoted mention or a wording in a message."""
    text = value if isinstance(value, str) else value["name"] if isinstance(value, Mapping) else value[2]
    return " ".join(text.split())


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and bool(value.strip())


def _is_list(value: Any, valid: Callable[[Any], bool]) -> bool:
    return isinstance(value, list | tuple) and all(map(valid, value))


def _is_quote(value: Any) -> bool:
    return _is_list(value, lambda part: isinstance(part, str)) and len(value) == 4 and _is_text(value[2])


def _is_keys(value: Any) -> bool:
    return _is_list(value, lambda row: _is_list(row, lambda part: isinstance(part, str)) and len(row) == 3)


def _is_chain(value: Any) -> bool:
    if not isinstance(value, Mapping):
        return _is_text(value)
    return (
        set(value) <= {"name", "wordings", "examples", "mentions", "size", "made_by"}
        and isinstance(value.get("name"), str)
        and _is_list(value.get("wordings", []), _is_text)
        and _is_list(value.get("examples", []), _is_quote)
        and _is_keys(value.get("mentions", []))
        and type(value.get("size", 0)) is int
        and isinstance(value.get("made_by", ""), str)
    )


_QUOTE = "[document, words before, mention, words after]"
_CHAIN = (_is_chain, 'a name, a wording, or an object with "name", "wordings" and "examples"')
_FORMS: dict[str, tuple[Callable[[Any], bool], str]] = {
    **dict.fromkeys(REFERENCES, _CHAIN),
    **dict.fromkeys(("wording", "referent", "name", "note", "id", "made", "changed"), (_is_text, "text")),
    **dict.fromkeys(("concept", "judged"), (_is_text, "text")),
    **dict.fromkeys(("mentions", "brought", "elsewhere"), (_is_keys, "a list of [document, its key, keys]")),
    **dict.fromkeys(("story", "speaker"), (lambda value: isinstance(value, str), "text")),
    **dict.fromkeys(("off", "reported"), (lambda value: isinstance(value, bool), "true or false")),
    "tone": (lambda value: value in ("blame", "praise", ""), '"blame", "praise" or ""'),
    "portrayal": (
        lambda value: value in ("negative", "neutral", "positive"),
        "negative, neutral or positive",
    ),
    "mention": (_is_quote, _QUOTE),
    "examples": (lambda value: _is_list(value, _is_quote), f"a list of {_QUOTE}"),
    "type": (lambda value: value in list(ChainType), "one of " + ", ".join(ChainType)),
}
