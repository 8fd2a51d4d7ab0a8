"""The settings of S4. Their defaults are in ``resources/data/paper/thresholds.toml``."""

from __future__ import annotations

from dataclasses import dataclass

from xcoref.methods.cascade.sieve import Sieve
from xcoref.methods.paper.sieves.common import check_types


@dataclass(frozen=True, kw_only=True)
class GroupThresholds(Sieve):
    core_types: tuple[str, ...]  # only mentions of these types form cores
    max_bag_words: int  # a longer bag keeps only its head
    name_weight: float
    min_similarity: float  # below it, two bags count as unrelated
    same_head_similarity: float
    min_core_overlap: float  # the bounds of the share of neighbours that partners have in common
    max_core_overlap: float
    min_merge_similarity: float
    merge_share: float  # of a cluster's similarity to itself
    merge_partners: int
    move_gain: float
    body_similarity: float
    border_matches: int
    rest_similarity: float
    chain_similarity: float
    country_similarity: float
    min_country_uses: int

    def __post_init__(self) -> None:
        check_types(self, self.core_types)
