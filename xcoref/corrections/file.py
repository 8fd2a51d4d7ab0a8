"""The corrections file. A correction stays the JSON object that the user or the report wrote."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from xcoref.config import unknown
from xcoref.errors import InputError
from xcoref.records.chains import ChainType

FORMAT_VERSION = 1

Correction = Mapping[str, Any]

_SELECTION = ("wording", "mention", "examples")
# The keys that each action needs, and those that it allows.
_ACTIONS = {
    "merge": (("chain", "into"), ()),
    "move": (("to",), ("from", *_SELECTION)),
    "split": (("from",), _SELECTION),
    "remove": (("from",), _SELECTION),
    "keep": (("mention", "chain"), ()),
    "rename": (("chain", "name"), ("type",)),
}


def read_corrections(path: Any) -> tuple[Correction, ...]:
    """The corrections in a file, in order, each checked for its form; or those of every file in a folder."""
    if isinstance(path, list):
        return tuple(correction for one in path for correction in read_corrections(one))
    if not Path(path).is_dir():
        return _read_file(path)
    files = sorted(file for file in Path(path).glob("*.json") if not file.name.startswith("."))
    if not files:
        raise InputError(f"{path}: no corrections files (*.json) in this folder")
    return tuple(correction for file in files for correction in _read_file(file))


def _read_file(path: str | os.PathLike[str]) -> tuple[Correction, ...]:
    try:
        data = json.loads(Path(path).read_bytes())
    except OSError as error:
        raise InputError(f"{path}: cannot read the corrections: {error.strerror}") from None
    except UnicodeError:
        raise InputError(f"{path}: not UTF-8 text; save the corrections as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid JSON: {error}") from None
    version = data.get("format_version", FORMAT_VERSION) if isinstance(data, dict) else FORMAT_VERSION
    if type(version) is not int or version != FORMAT_VERSION:
        raise InputError(f"{path}: format_version {version!r} is unknown to this release; upgrade xcoref")
    if not isinstance(data, dict) or not isinstance(data.get("corrections"), list):
        raise InputError(f'{path}: no "corrections" list; name the file that the report saved')
    for number, correction in enumerate(data["corrections"], 1):
        if fault := find_fault(correction):
            raise InputError(f"{path}: correction {number}: {fault}")
    return tuple(data["corrections"])


def find_fault(correction: Any) -> str:
    """What is wrong with the form of a correction, or nothing."""
    if not isinstance(correction, Mapping):
        return 'expected an object with an "action"'
    action = correction.get("action")
    if not isinstance(action, str) or action not in _ACTIONS:
        return unknown("action", action, _ACTIONS)
    needed, allowed = _ACTIONS[action]
    keys = (*needed, *allowed, "note")
    for key, value in correction.items():
        if key != "action":
            if key not in keys:
                return unknown("key", key, keys)
            valid, form = _FORMS[key]
            if not valid(value):
                return f'"{key}" must be {form}'
    if missing := [key for key in needed if key not in correction]:
        return f'{action} needs "{missing[0]}"'
    if "wording" in allowed and ("wording" in correction) == ("mention" in correction):
        return f'{action} needs either "wording" or "mention"'
    return ""


def describe(correction: Correction) -> str:
    """A correction in a few words, such as: move “the caravan” to “migrants”."""
    words = [correction["action"]]
    for key in ("wording", "mention", "chain", "from", "to", "into", "name"):
        if key in correction:
            lead = {"from": "from ", "to": "to ", "into": "into ", "name": "to "}.get(key, "")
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
    return isinstance(value, list) and all(map(valid, value))


def _is_quote(value: Any) -> bool:
    return _is_list(value, lambda part: isinstance(part, str)) and len(value) == 4 and _is_text(value[2])


def _is_chain(value: Any) -> bool:
    if not isinstance(value, Mapping):
        return _is_text(value)
    return (
        set(value) <= {"name", "wordings", "examples"}
        and isinstance(value.get("name"), str)
        and _is_list(value.get("wordings", []), _is_text)
        and _is_list(value.get("examples", []), _is_quote)
    )


_QUOTE = "[document, words before, mention, words after]"
_CHAIN = (_is_chain, 'a name, a wording, or an object with "name", "wordings" and "examples"')
_FORMS: dict[str, tuple[Callable[[Any], bool], str]] = {
    **dict.fromkeys(("chain", "into", "from", "to"), _CHAIN),
    **dict.fromkeys(("wording", "name", "note"), (_is_text, "text")),
    "mention": (_is_quote, _QUOTE),
    "examples": (lambda value: _is_list(value, _is_quote), f"a list of {_QUOTE}"),
    "type": (lambda value: value in list(ChainType), "one of " + ", ".join(ChainType)),
}
