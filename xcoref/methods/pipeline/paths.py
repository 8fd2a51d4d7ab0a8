"""How firmly each mention belongs to its chain."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from xcoref.core.records.chains import Merge

Neighbours = Mapping[int, Sequence[tuple[int, float]]]

# The weakest merge on the path counts in full. The others count this much, or long chains of sure
# merges would look doubtful.
_OTHER_MERGES = 0.25


def neighbours(merges: Iterable[Merge]) -> Neighbours:
    found = defaultdict(list)
    for merge in merges:
        score = min(max(merge.score, 0.0), 1.0)
        found[merge.left].append((merge.right, score))
        found[merge.right].append((merge.left, score))
    return found


def confidences(centre: int, links: Neighbours) -> dict[int, float]:
    """For each mention, the strength of the path of merges from the one that names the chain."""
    paths = {centre: (1.0, 1.0)}  # the weakest score, and the product of all
    waiting = [centre]
    for mention in waiting:
        weakest, product = paths[mention]
        for other, score in links.get(mention, ()):
            if other not in paths:
                paths[other] = min(weakest, score), product * score
                waiting.append(other)
    return {m: low ** (1 - _OTHER_MERGES) * product**_OTHER_MERGES for m, (low, product) in paths.items()}
