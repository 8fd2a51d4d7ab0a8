"""Chains while they are being resolved, and the one place where they merge."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from xcoref.core.records.amending import amended
from xcoref.core.records.candidates import Candidate
from xcoref.core.records.chains import ChainType, Merge
from xcoref.core.records.evidence import Reading


class Link(NamedTuple):
    """A decision to join two mentions' chains. The chain of ``left`` takes in that of ``right``."""

    left: Candidate
    right: Candidate
    rule: str
    score: float = 1.0  # from 0 to 1
    reason: str = ""  # in plain words, for the report


class Dissolve(NamedTuple):
    """A decision to break the chain of ``mention`` into single mentions."""

    mention: Candidate


class MarkLabel(NamedTuple):
    """A decision that a sentence applies ``mention`` as a label, so that its words draw no others in."""

    mention: Candidate


Decision = Link | Dissolve | MarkLabel


class Profile(Protocol):
    """What a method knows of a chain: its type, and the facts that can forbid a merge."""

    @property
    def type(self) -> ChainType: ...

    def absorb(self, other: Profile) -> None:
        """Take in the facts of a chain that has just joined."""

    def conflicts(self, other: Profile) -> bool:
        """Whether the two chains cannot name the same thing."""


@dataclass(eq=False)
class Cluster:
    """A chain in the making. Sieves read it; only ``Partition`` changes it."""

    id: int  # its earliest mention's
    mentions: list[Candidate]
    profile: Profile
    kind: str | None = None
    page: str = ""

    def __post_init__(self) -> None:
        self._hash = self.mentions[0].id  # never changes, unlike ``id``

    def __hash__(self) -> int:
        return self._hash

    def __len__(self) -> int:
        return len(self.mentions)

    @property
    def type(self) -> ChainType:
        return self.profile.type


class Partition:
    """A topic's mentions, divided into chains, with the merges that hold each chain together."""

    def __init__(
        self, mentions: Sequence[Candidate], profile: Callable[[Candidate], Profile], level: str = "concept"
    ) -> None:
        self.mentions = mentions
        self.level = level  # what its chains are for now: referents, or concepts
        self.applied: set[Candidate] = set()  # the mentions that a sentence applies as a label
        self.pages: dict[Candidate, str] = {}  # where a name itself links to
        self.reading: Reading | None = None  # the learned evidence, where the method uses it
        self._referent_of: list[int] | None = None
        self._profile = profile
        self._cluster_of = [self._single(mention) for mention in mentions]
        self._merges: list[Merge | None] = []
        self._merges_at: dict[int, list[int]] = {}

    def __iter__(self) -> Iterator[Cluster]:
        """The chains as they stand now, largest first."""
        clusters = [cluster for n, cluster in enumerate(self._cluster_of) if cluster.id == n]
        return iter(sorted(clusters, key=lambda cluster: -len(cluster.mentions)))

    def of(self, mention: Candidate) -> Cluster:
        """The chain that holds ``mention`` now."""
        return self._cluster_of[mention.id]

    @property
    def merges(self) -> list[Merge]:
        return [merge for merge in self._merges if merge is not None]

    def begin_concepts(self, profile: Callable[[Candidate], Profile]) -> None:
        """Remember the chains so far as referents, and go on under the constraints that ``profile`` gives."""
        self.level, self._profile = "concept", profile
        self._referent_of = [cluster.id for cluster in self._cluster_of]
        for cluster in self:
            cluster.profile = profile(cluster.mentions[0])
            for mention in cluster.mentions[1:]:
                cluster.profile.absorb(profile(mention))

    def divide(self, referents: Partition) -> None:
        """Take a finer partition's chains as referents. Its merges hold each together where ours do not."""
        self._referent_of = referent_of = [referents.of(mention).id for mention in self.mentions]
        within = [m for m in self.merges if referent_of[m.left] == referent_of[m.right]]
        ordered = [*(amended(merge, level="referent") for merge in within), *referents.merges]
        ordered += [amended(merge, level="concept") for merge in self.merges]
        joined = [[mention.id] for mention in self.mentions]
        self._merges, self._merges_at = [], {}
        for merge in ordered:  # a merge stays if it joins what the earlier ones have not
            few, many = sorted((joined[merge.left], joined[merge.right]), key=len)
            if few is not many:
                many += few
                for n in few:
                    joined[n] = many
                self._merges.append(merge)

    def referents(self, cluster: Cluster) -> list[list[Candidate]]:
        """The mentions of each referent in a chain. A method with one level has one referent a chain."""
        found: dict[int, list[Candidate]] = {}
        for mention in cluster.mentions:
            found.setdefault(self._referent_of[mention.id] if self._referent_of else 0, []).append(mention)
        return list(found.values())

    def may_merge(self, a: Cluster, b: Cluster) -> bool:
        """Whether two chains are distinct, and neither their kinds nor their facts keep them apart."""
        if a is b or (a.kind and b.kind and a.kind != b.kind):
            return False
        return not a.profile.conflicts(b.profile)

    def apply(self, sieve: str, decisions: Iterable[Decision]) -> None:
        """Carry out each decision before asking for the next, so that a sieve sees its own effects."""
        for decision in decisions:
            if isinstance(decision, Dissolve):
                self._dissolve(self.of(decision.mention))
            elif isinstance(decision, MarkLabel):
                self.applied.add(decision.mention)
            elif self.may_merge(self.of(decision.left), self.of(decision.right)):
                self._join(sieve, decision)

    def set_page(self, mention: Candidate, title: str) -> None:
        self.of(mention).page = self.pages[mention] = title

    def _single(self, mention: Candidate) -> Cluster:
        return Cluster(mention.id, [mention], self._profile(mention), mention.kind)

    def _join(self, sieve: str, link: Link) -> None:
        kept, taken = self.of(link.left), self.of(link.right)
        kept.mentions.extend(taken.mentions)
        kept.id = min(kept.id, taken.id)
        kept.kind = kept.kind or taken.kind
        kept.page = kept.page or taken.page
        kept.profile.absorb(taken.profile)
        for mention in taken.mentions:
            self._cluster_of[mention.id] = kept
        self._merges_at.setdefault(link.left.id, []).append(len(self._merges))
        score = round(float(link.score), 4)
        self._merges.append(
            Merge(sieve, link.rule, score, link.left.id, link.right.id, link.reason, self.level)
        )

    def _dissolve(self, cluster: Cluster) -> None:
        for mention in cluster.mentions:
            self._cluster_of[mention.id] = self._single(mention)
            for position in self._merges_at.pop(mention.id, ()):
                self._merges[position] = None
