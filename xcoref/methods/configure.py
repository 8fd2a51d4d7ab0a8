"""From settings to a method with its sieves chosen, ordered and tuned."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, replace
from importlib import import_module
from pathlib import Path
from typing import Any

from xcoref.core.config import Settings, unknown
from xcoref.core.errors import InputError
from xcoref.core.migrations import migrate
from xcoref.methods.cascade.custom import SameWords
from xcoref.methods.cascade.sieve import Sieve
from xcoref.methods.recipe import Method
from xcoref.resources.matrices import TypeMatrix

_RECIPES = {
    "xcoref": ("default", "xcoref"),
    "xcore": ("default", "xcore"),
    "paper": ("paper", "paper"),
    "paper-interm": ("baselines", "paper_interm"),
    "tca": ("baselines", "tca"),
    "tca-preproc": ("baselines", "tca_preproc"),
    "lemma": ("baselines", "lemma"),
}


def build_method(settings: Settings) -> Method:
    """Check every sieve setting and return the method that they describe. Loads no model."""
    module, name = _RECIPES[settings.method]
    method: Method = getattr(import_module(f"xcoref.methods.{module}.method"), name)(settings)
    known = [*method.sieves, *map(_custom, settings.custom_sieves)]
    known += [sieve for sieve in settings.sieves or () if isinstance(sieve, Sieve)]
    names = [sieve.name for sieve in known]
    if repeated := sorted({name for name in names if names.count(name) > 1}):
        raise InputError(f"two sieves are named {repeated[0]!r}; give each custom sieve a name of its own")
    thresholds = settings.thresholds.items()
    warnings = [note for key, values in thresholds for note in _tune(known, key, values, module == "default")]
    for key, path in settings.matrices.items():
        n = _find(known, key)
        known[n] = replace(known[n], matrix=TypeMatrix.read(Path(path)))
    order = range(len(known)) if settings.sieves is None else [_find(known, key) for key in settings.sieves]
    skipped = {_find(known, key) for key in settings.skip_sieves}
    return replace(
        method, sieves=tuple(known[n] for n in order if n not in skipped), warnings=tuple(warnings)
    )


def _tune(sieves: list[Sieve], key: object, values: object, migrates: bool) -> Iterator[str]:
    """Set one sieve's thresholds in ``sieves``. Yields a warning for each whose rule is gone."""
    sieve = sieves[n := _find(sieves, key)]
    if not isinstance(values, Mapping):
        raise InputError(f"the thresholds of the sieve {sieve.name} must be a table of names and values")
    for written, value in values.items():
        name = str(written).replace("-", "_")
        setting: tuple[str, Any] | None = f"{sieve.name}.{name}", value
        if migrates and not hasattr(sieve, name):
            setting = migrate(f"{sieve.name}.{name}", value)
        if setting:
            owner, _, name = setting[0].rpartition(".")
            home = n if owner == sieve.name else _find(sieves, owner)
            sieves[home] = _tuned(sieves[home], {name: setting[1]})
        else:
            yield f"the threshold {sieve.name}.{name} has no effect, since its rule is gone; remove it"


def _find(sieves: Sequence[Sieve], key: object) -> int:
    wanted = (key.name if isinstance(key, Sieve) else str(key)).lower().replace("_", "-")
    for n, sieve in enumerate(sieves):
        number = sieve.number.lower()
        if wanted and wanted in (sieve.name.lower().replace("_", "-"), number, number[1:]):
            return n
    raise InputError(unknown("sieve", key, [name for s in sieves for name in (s.number, s.name) if name]))


def _tuned(sieve: Sieve, values: Mapping[Any, Any]) -> Sieve:
    tunable = [f.name for f in fields(sieve) if f.name not in ("name", "number", "matrix")]
    changes: dict[str, Any] = {}
    for key, value in values.items():
        name = str(key).replace("-", "_")
        if name not in tunable:
            raise InputError(unknown(f"threshold of {sieve.name}:", key, tunable))
        changes[name] = _like(getattr(sieve, name), value, f"{sieve.name}.{name}")
    return replace(sieve, **changes)


def _like(default: Any, value: Any, name: str) -> Any:
    """``value``, if it is of the default's kind and within the range that the name implies."""
    if isinstance(default, tuple) and isinstance(value, (list, tuple)):
        return tuple(value)
    if isinstance(default, float) and type(value) is int:
        value = float(value)
    if type(value) is not type(default):
        raise InputError(f"the threshold {name} must be like its default {default!r}, not {value!r}")
    if type(value) in (int, float):
        most = 1 if "similarity" in name else 2 if "distance" in name else math.inf
        if not (0 <= value <= most and math.isfinite(value)):
            limit = "0 or more" if most == math.inf else f"between 0 and {most}"
            raise InputError(f"the threshold {name} must be {limit}, not {value!r}")
    return value


def _custom(table: object) -> Sieve:
    if isinstance(table, Sieve):
        return table
    if not isinstance(table, Mapping) or not isinstance(table.get("name"), str):
        raise InputError(f"a custom sieve must be an xcoref.Sieve or a table with a name, not {table!r}")
    values = dict(table)
    sieve = _sieve_class(values.pop("class", None))(name=values.pop("name"))
    if "matrix" in values:
        sieve = replace(sieve, matrix=TypeMatrix.read(Path(values.pop("matrix"))))
    return _tuned(sieve, values)


def _sieve_class(reference: object) -> type[Sieve]:
    """A class from an installed module. A configuration never makes xcoref run a file beside it."""
    if reference is None:
        return SameWords
    module, _, name = str(reference).partition(":")
    if not all(part.isidentifier() and part != "__main__" for part in [*module.split("."), name]):
        raise InputError(f"a custom sieve's class must read 'module:Class', not {reference!r}")
    try:
        found = getattr(import_module(module), name)
    except (ImportError, AttributeError) as error:
        raise InputError(f"cannot import {reference}: {error}; install it or set PYTHONPATH") from None
    if not (isinstance(found, type) and issubclass(found, Sieve)):
        raise InputError(f"{reference} is not a subclass of xcoref.Sieve")
    return found
