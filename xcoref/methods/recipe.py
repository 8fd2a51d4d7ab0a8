"""What a method is made of."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from xcoref.cascade.backbone import Backbone
from xcoref.cascade.context import Context
from xcoref.cascade.partition import Partition
from xcoref.cascade.sieve import Sieve
from xcoref.records.document import Span

# From the documents, the user's mentions (None: find them) and a backbone to the first-pass chains.
# Every given mention must come out once, with its offsets, and no other.
Preprocess = Callable[[Context, Sequence[Span] | None, Backbone | None], Partition]


@dataclass(frozen=True)
class Method:
    preprocess: Preprocess
    sieves: tuple[Sieve, ...]
    uses_backbone: bool = True
