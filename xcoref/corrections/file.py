"""The corrections file. A correction stays the JSON object that the user or the report wrote."""

from __future__ import annotations

import json
import logging
import os
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from xcoref.config import unknown
from xcoref.corrections.history import Correction, combine
from xcoref.errors import InputError
from xcoref.records.chains import ChainType
from xcoref.records.wording import plural

log = logging.getLogger(__name__)

FORMAT_VERSION = 2

REFERENCES = ("chain", "into", "from", "to")  # the keys that name a chain
_SELECTION = ("wording", "mention", "referent", "examples", "mentions", "elsewhere")
_ALWAYS = ("note", "id", "story", "made", "changed", "off")
# The keys that each action needs, and those that it allows.
_ACTIONS = {
    "merge": (("chain", "into"), ("mentions", "brought")),
    "move": (("to",), ("from", *_SELECTION)),
    "split": (("from",), ("name", *_SELECTION)),
    "remove": (("from",), _SELECTION),
    "keep": (("mention", "chain"), ("mentions",)),
    "rename": (("chain", "name"), ("type",)),
    "refuse": (("chain", "into", "mentions"), ()),
    "check": (("chain", "mentions"), ()),
}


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
        raise InputError(f'{where}: no "corrections" list; name the file that the report saved')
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
    return ""


def describe(correction: Correction) -> str:
    """A correction in a few words, such as: move “the caravan” to “migrants”."""
    words = [correction["action"]]
    for key in ("wording", "mention", "referent", "chain", "from", "to", "into", "name"):
        if key in correction:
            lead = {"from": "from ", "to": "to ", "into": "into ", "name": "to "}.get(key, "")
            if key == "name" and correction["action"] == "split":
                lead = "as "
            if key == "chain" and "mention" in correction:
                lead = "in "
            words.append(f"{lead}“{title(correction[key])}”")
    return " ".join(words)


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
    **dict.fromkeys(("mentions", "brought", "elsewhere"), (_is_keys, "a list of [document, its key, keys]")),
    "story": (lambda value: isinstance(value, str), "text"),
    "off": (lambda value: isinstance(value, bool), "true or false"),
    "mention": (_is_quote, _QUOTE),
    "examples": (lambda value: _is_list(value, _is_quote), f"a list of {_QUOTE}"),
    "type": (lambda value: value in list(ChainType), "one of " + ", ".join(ChainType)),
}
