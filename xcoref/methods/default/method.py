"""The default method, and the neural model alone."""

from __future__ import annotations

from functools import partial
from typing import Any

from xcoref.cascade.context import Context
from xcoref.cascade.partition import Partition
from xcoref.methods.bundled import bundled_sieve
from xcoref.methods.default.abstract import Abstract
from xcoref.methods.default.constraints import binding
from xcoref.methods.default.descriptions import Descriptions
from xcoref.methods.default.first_pass import backbone_alone, first_pass
from xcoref.methods.default.groups import Groups
from xcoref.methods.default.name_heads import NameHeads
from xcoref.methods.default.same_page import SamePage
from xcoref.methods.recipe import Method


def _without(*sieves: str, **thresholds: Any) -> dict[str, Any]:
    return {"thresholds": dict.fromkeys(sieves, thresholds)}


# Each addition to the paper's method, with the settings that switch it off.
ADDITIONS: dict[str, dict[str, Any]] = {
    "Short forms of names": _without("S2", short_forms=False),
    "Labels that a sentence applies": _without("S3", labels=False),
    "Descriptions of people (“the minister”)": _without("S3", titles=False),
    "Descriptions of bodies and places (“the club”)": _without("S3", short_names=False),
    "Organisations with their people": _without("S4", members=False),
    "Countries with their organs and officials": _without("S4", countries=False),
    "Weighed evidence for other words": _without("S4", "S5", synonyms=False),
    "Marks that keep referents apart": _without("S4", "S5", marks=False),
}


def xcoref(granularity: str) -> Method:
    kinds = (SamePage, NameHeads, Descriptions, Groups, Abstract)
    sieves = tuple(bundled_sieve(kind, "xcoref", kind.number, kind.name) for kind in kinds)
    return Method(first_pass, sieves, begin_concepts=_begin_concepts if granularity == "concept" else None)


def xcore(granularity: str) -> Method:
    return Method(backbone_alone, ())


def _begin_concepts(chains: Partition, context: Context) -> None:
    chains.begin_concepts(partial(binding, context.analysis, level="concept"))
