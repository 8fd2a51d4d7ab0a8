"""The sieve interface, and the loop that runs sieves in order."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Decision, Partition
from xcoref.resources.matrices import TypeMatrix

Levels = tuple[str, ...]  # of "referent" and "concept"


@dataclass(frozen=True, kw_only=True)
class Sieve:
    """One pass over the chains. Subclass it as a frozen dataclass; its fields are its thresholds."""

    name: str = "custom"
    number: str = ""  # such as "S1"
    matrix: TypeMatrix = field(default_factory=TypeMatrix.everything)

    # The levels at which it runs in a method with two. One that names none follows its place in the order.
    levels: ClassVar[Levels] = ()

    def __call__(self, chains: Partition, context: Context) -> Iterable[Decision]:
        """Yield decisions. Each is applied at once, unless the two chains cannot be linked."""
        raise NotImplementedError


Observer = Callable[[str, Partition], None]


def run_cascade(
    sieves: Iterable[Sieve], chains: Partition, context: Context, observe: Observer | None = None
) -> None:
    """Run each sieve on ``chains``, and show ``observe`` the outcome of each."""
    for sieve in sieves:
        label = sieve_label(sieve)
        chains.apply(label, sieve(chains, context))
        if observe:
            observe(f"{label}, concepts" if sieve.levels[1:] == (chains.level,) else label, chains)


def sieve_label(sieve: Sieve) -> str:
    """The name under which a sieve's merges are recorded, such as "S2 name-heads"."""
    return f"{sieve.number} {sieve.name}".strip()


def describe(sieve: Sieve) -> Mapping[str, Any]:
    """A sieve's settings, as the result stores them."""
    return {
        key: value.to_json() if isinstance(value, TypeMatrix) else _plain(value)
        for key, value in vars(sieve).items()
    }


def _plain(value: Any) -> Any:
    if isinstance(value, (tuple, list)):
        return [_plain(item) for item in value]
    if isinstance(value, (set, frozenset)):
        return sorted(map(str, value))
    return value if isinstance(value, (str, int, float, bool)) or value is None else type(value).__name__
