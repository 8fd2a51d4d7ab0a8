"""Prints the public interface of the xcoref that Python finds, as JSON.

``PYTHONPATH=RELEASE python tests/released/interface.py`` made v1-interface.json from release 1.0.0.
"""

import argparse
import dataclasses
import enum
import inspect
import json
from importlib import import_module
from pathlib import Path

import xcoref
from xcoref.core.config import Settings
from xcoref.methods.configure import build_method

COMMANDS = [
    "run",
    "explain",
    "export",
    "evaluate",
    "ablate",
    "score",
    "train",
    "convert",
    "download",
    "doctor",
    "cache",
]


def parameters(function):
    found = inspect.signature(function).parameters.values()
    return {
        "positional": [p.name for p in found if p.kind is p.POSITIONAL_OR_KEYWORD],
        "keywords": [p.name for p in found if p.kind is p.KEYWORD_ONLY],
        "required": [p.name for p in found if p.default is p.empty and not p.kind.name.startswith("VAR")],
    }


def public_name(value):
    if isinstance(value, enum.EnumMeta):
        return {"values": {member.name: member.value for member in value}}
    if not isinstance(value, type):
        return {"call": parameters(value)} if callable(value) else {}
    if issubclass(value, Exception):
        return {"bases": [base.__name__ for base in value.__mro__]}
    fields = [field.name for field in dataclasses.fields(value)] if dataclasses.is_dataclass(value) else []
    names = [name for name in dir(value) if name[0] != "_" or name in ("__iter__", "__len__", "_repr_html_")]
    methods = {name: parameters(m) for name in names if inspect.isfunction(m := getattr(value, name))}
    return {"call": parameters(value), "attributes": sorted({*fields, *names}), "methods": methods}


def command_parser(command):
    parser = argparse.ArgumentParser(allow_abbrev=False)
    import_module(f"xcoref.cli.{command}").add_arguments(parser)
    return parser


def arguments(command):
    """Each flag by its spelling, and each positional argument by its place."""
    actions = command_parser(command)._actions
    named = {flag: action for action in actions for flag in action.option_strings}
    named |= {str(n): action for n, action in enumerate(a for a in actions if not a.option_strings)}
    return {
        name: {"nargs": action.nargs, "required": action.required, "choices": list(action.choices or ())}
        for name, action in named.items()
    }


def thresholds():
    found = {}
    for method in ("xcoref", "paper", "paper-interm", "tca", "tca-preproc", "lemma"):
        for granularity in ("concept", "identity") if method == "xcoref" else ("concept",):
            sieves = build_method(Settings(method=method, granularity=granularity)).sieves
            found[f"{method} {granularity}"] = {
                sieve.name: {
                    key: value for key, value in vars(sieve).items() if key not in ("name", "matrix")
                }
                for sieve in sieves
            }
    return found


if __name__ == "__main__":
    data = Path(xcoref.__file__).parent / "resources" / "data"
    interface = {
        "names": {name: public_name(getattr(xcoref, name)) for name in xcoref.__all__},
        "settings": {f.name: getattr(Settings(), f.name) or None for f in dataclasses.fields(Settings)},
        "commands": {command: arguments(command) for command in COMMANDS},
        "thresholds": thresholds(),
        "matrices": {f"{p.parent.name}/{p.stem}": p.read_text() for p in sorted(data.glob("*/*.csv"))},
    }
    parts = (
        f'"{part}": {{\n' + ",\n".join(f'"{k}": {json.dumps(v)}' for k, v in rows.items()) + "\n}"
        for part, rows in interface.items()
    )
    print("{" + ",\n".join(parts) + "}")
