"""The default method at ``--granularity identity``."""

from __future__ import annotations

from typing import Any

from xcoref.cascade.sieve import Sieve
from xcoref.methods.bundled import bundled_sieve
from xcoref.methods.default.identity.abstract import Abstract
from xcoref.methods.default.identity.groups import Groups
from xcoref.methods.default.refined.descriptions import Descriptions
from xcoref.methods.default.refined.name_heads import NameHeads
from xcoref.methods.default.refined.same_page import SamePage

# Each addition to the paper's method, with the settings that switch it off.
ADDITIONS: dict[str, dict[str, Any]] = {
    "Short forms of names": {"thresholds": {"S4": {"short_forms": False}}},
    "Entities in other words": {"thresholds": {"S4": {"synonyms": False}}},
    "Events in other words": {"thresholds": {"S5": {"synonyms": False}}},
    "Context for other words": {"thresholds": {"S4": {"context_weight": 0}, "S5": {"context_weight": 0}}},
    "Marks that keep chains apart": {"thresholds": {"S4": {"marks": False}, "S5": {"marks": False}}},
}


def identity_sieves() -> tuple[Sieve, ...]:
    return (
        bundled_sieve(SamePage, "xcoref", "S1", "same-page"),
        bundled_sieve(NameHeads, "xcoref", "S2", "name-heads"),
        bundled_sieve(Descriptions, "xcoref", "S3", "descriptions"),
        bundled_sieve(Groups, "xcoref-identity", "S4", "groups"),
        bundled_sieve(Abstract, "xcoref-identity", "S5", "abstract"),
    )
