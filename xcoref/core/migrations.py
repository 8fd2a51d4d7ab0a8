"""What became of the settings that earlier releases took, so that stored configurations still open."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple


class Successor(NamedTuple):
    name: str
    convert: Callable[[Any], Any] = lambda value: value


# A key of the file, or "sieve.threshold" of the default method. None says that the rule is gone.
# A threshold's row is read only if the sieve in use has no field of that name.
MIGRATIONS: dict[str, Successor | None] = {
    "no_cache": Successor("cache", lambda value: not value if type(value) is bool else value),
    "descriptions.epithets": None,
    "groups.article_bonus": None,
    "groups.collectives": None,
    "groups.max_distance": None,
    "groups.name_similarity": None,
    "groups.short_forms": Successor("name-heads.short_forms"),
    "abstract.derivations": None,
    "abstract.max_distance": None,
    "abstract.participants": None,
}


def migrate(name: str, value: Any) -> tuple[str, Any] | None:
    """A setting's name and value today, or None if it has no effect any more."""
    if name not in MIGRATIONS:
        return name, value
    successor = MIGRATIONS[name]
    return migrate(successor.name, successor.convert(value)) if successor else None
