"""The default method, and the neural model alone."""

from __future__ import annotations

from typing import Any

from xcoref.methods.bundled import bundled_sieve
from xcoref.methods.default.first_pass import backbone_alone, first_pass
from xcoref.methods.default.refined.abstract import Abstract
from xcoref.methods.default.refined.descriptions import Descriptions
from xcoref.methods.default.refined.groups import Groups
from xcoref.methods.default.refined.name_heads import NameHeads
from xcoref.methods.default.refined.same_page import SamePage
from xcoref.methods.recipe import Method


def _without(*sieves: str, **thresholds: Any) -> dict[str, Any]:
    return {"thresholds": dict.fromkeys(sieves, thresholds)}


# Each addition to the paper's method, with the settings that switch it off.
ADDITIONS: dict[str, dict[str, Any]] = {
    "Titles learned across articles": _without("S3", titles=False),
    "Epithets (“the radical activist”)": _without("S3", epithets=False),
    "Short names of bodies (“the committee”)": _without("S3", short_names=False),
    "Parties, staff and entourages": _without("S4", members=False),
    "Countries with their capitals, organs and officials": _without("S4", countries=False),
    "The home country of unqualified officials": _without("S4", home_country=False),
    "Collectives with their members": _without("S4", collectives=False),
    "Contexts shared within the topic": _without("S4", "S5", context_weight=0.0),
    "WordNet kinship of head words": _without("S4", "S5", wordnet_weight=0.0),
    "Verbs with their nouns": _without("S5", derivations=False),
    "Events told apart by participants": _without("S5", participants=False),
    "Rare phrases clustered apart": _without("S4", "S5", max_distance=0.0),
}


def xcoref(granularity: str) -> Method:
    if granularity == "identity":
        from xcoref.methods.default.identity_method import identity_sieves

        return Method(first_pass, identity_sieves())
    kinds = (SamePage, NameHeads, Descriptions, Groups, Abstract)
    return Method(first_pass, tuple(bundled_sieve(kind, "xcoref", kind.number, kind.name) for kind in kinds))


def xcore(granularity: str) -> Method:
    return Method(backbone_alone, ())
