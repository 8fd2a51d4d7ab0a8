"""What a method is made of."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from xcoref.clusters import Partition
from xcoref.context import Context
from xcoref.document import Span
from xcoref.preprocessing.backbone import Backbone
from xcoref.sieves.cascade import Sieve

# From the documents, the user's mentions (None: find them) and a backbone to the first-pass chains.
# Every given mention must come out once, with its offsets, and no other.
Preprocess = Callable[[Context, Sequence[Span] | None, Backbone | None], Partition]


@dataclass(frozen=True)
class Method:
    preprocess: Preprocess
    sieves: tuple[Sieve, ...]
    uses_backbone: bool = True
