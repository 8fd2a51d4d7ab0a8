"""S1: named entity linking."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

from xcoref.core.records.candidates import Candidate
from xcoref.core.records.chains import ChainType
from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Cluster, Link, Partition
from xcoref.methods.cascade.sieve import Sieve
from xcoref.methods.cascade.strategies import absorb
from xcoref.methods.paper.phrases import NAMED_TYPES, facts, representatives, tally
from xcoref.methods.paper.sieves.common import compared, index


@dataclass(frozen=True, kw_only=True)
class SamePage(Sieve):
    """Chains with the same page title merge: "the U.S." and "the United States"."""

    def __call__(self, chains: Partition, context: Context) -> Iterator[Link]:
        clusters = compared(chains, self.matrix)
        asking = {c: query for c in clusters if not c.page and (query := _query(c))}
        context.linker.lookup(dict.fromkeys(text for text, _ in asking.values()))  # one batch, then cached
        search = cache(context.linker.search)
        linked: dict[Cluster, Candidate] = {}
        for cluster, (text, mention) in asking.items():
            if page := search(text):
                chains.set_page(mention, page.title)
                linked[cluster] = mention
        titled = [cluster for cluster in clusters if cluster.page]
        linked |= {c: _titled_mention(c, context) for c in titled if c not in linked}
        by_title = index(titled, lambda cluster: [cluster.page])

        def matches(cluster: Cluster, free: Callable[[Cluster], bool]) -> Iterator[Link]:
            for other in filter(free, by_title[cluster.page]):
                if self.matrix.allows(cluster.type, other.type):
                    reason = f"both link to the page “{cluster.page}”"
                    yield Link(linked[cluster], linked[other], "same-page", 1.0, reason)

        for link in absorb(chains, titled, matches):
            yield link
            facts(chains.of(link.left)).take_title(chains.of(link.left).page)


def _query(cluster: Cluster) -> tuple[str, Candidate] | None:
    """The top representative phrase of a named chain, or of a misc chain with a capitalised head."""
    if cluster.type not in NAMED_TYPES and cluster.type is not ChainType.MISC:
        return None
    [(text, wording)] = representatives(cluster, 1).items()
    # A verb or common noun that opens a sentence is no name.
    head = wording.first.head
    capitalised = head.text[0].isupper() and (head.pos == "PROPN" or bool(head.ent))
    return (text, wording.first) if cluster.type in NAMED_TYPES or capitalised else None


def _titled_mention(cluster: Cluster, context: Context) -> Candidate:
    """The mention whose name gave a first-pass chain its page, or else its commonest."""
    cores = tally(cluster, lambda phrase: [phrase.core])
    pages = context.linker.lookup(core for core in cores if core.split()[-1][0].isupper())
    best = max(
        cores, key=lambda core: (core in pages and pages[core].title == cluster.page, cores[core].uses)
    )
    return cores[best].first
