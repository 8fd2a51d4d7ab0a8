"""What a method is made of."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from xcoref.core.records.candidates import Candidate
from xcoref.core.records.document import Span
from xcoref.methods.cascade.backbone import Backbone
from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Partition
from xcoref.methods.cascade.sieve import Observer, Sieve, run_cascade

# From the documents, the user's mentions (None: find them) and a backbone to the first-pass chains.
# Every given mention must come out once, with its offsets, and no other.
Preprocess = Callable[[Context, Sequence[Span] | None, Backbone | None], Partition]
# From a chain's mentions, and the strength of each one's path of merges, to their confidences by id.
Weigh = Callable[[Sequence[Candidate], Mapping[int, float], Context], dict[int, float]]


@dataclass(frozen=True)
class Method:
    preprocess: Preprocess
    sieves: tuple[Sieve, ...]
    uses_backbone: bool = True
    # With two levels: closes the referents, so that the sieves go on to group them into concepts.
    begin_concepts: Callable[[Partition, Context], None] | None = None
    # With the learned evidence: finds the referents within finished concepts.
    find_referents: Callable[[Partition, Context, Sequence[Sieve]], Partition] | None = None
    warnings: tuple[str, ...] = ()  # about its settings
    stated: Mapping[str, str] = field(default_factory=dict)  # settings that a result adds or overrules
    notes: Callable[[Context], Sequence[str]] | None = None  # for the user, on the mentions that it found
    weigh: Weigh | None = None

    @property
    def uses_evidence(self) -> bool:
        return self.find_referents is not None

    def sieve(self, chains: Partition, context: Context, observe: Observer | None = None) -> Partition:
        """Run the sieves: for referents and then for concepts, if the method has both.

        A custom sieve keeps its place in the order, so one that is listed before S5 runs at both levels.
        """
        sieves = self.sieves
        if self.begin_concepts:
            end = max((n for n, sieve in enumerate(sieves, 1) if "referent" in sieve.levels), default=0)
            run_cascade([s for s in sieves[:end] if s.levels != ("concept",)], chains, context, observe)
            self.begin_concepts(chains, context)
            sieves = tuple(sieve for sieve in sieves if sieve.levels != ("referent",))
        run_cascade(sieves, chains, context, observe)
        if self.find_referents:
            referents = self.find_referents(chains, context, self.sieves)
            if context.granularity == "identity":
                return referents
            chains.divide(referents)
        return chains
