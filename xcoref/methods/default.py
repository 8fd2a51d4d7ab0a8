"""The default method, and the neural model alone."""

from __future__ import annotations

from typing import Any

from xcoref.methods.recipe import Method
from xcoref.preprocessing.first_pass import backbone_alone, first_pass
from xcoref.sieves.refined.abstract import Abstract
from xcoref.sieves.refined.descriptions import Descriptions
from xcoref.sieves.refined.groups import Groups
from xcoref.sieves.refined.name_heads import NameHeads
from xcoref.sieves.refined.same_page import SamePage

# Each addition to the paper's method, with the settings that switch it off.
ADDITIONS: dict[str, dict[str, Any]] = {
    "Acronyms learned from the articles": {"thresholds": {"S2": {"acronyms": False}}},
    "Titles learned across articles": {"thresholds": {"S3": {"titles": False}}},
    "Countries with their agents": {"thresholds": {"S4": {"countries": False}}},
}


def xcoref(granularity: str) -> Method:
    if granularity == "identity":
        from xcoref.methods.identity import identity_sieves

        return Method(first_pass, identity_sieves())
    return Method(first_pass, (SamePage(), NameHeads(), Descriptions(), Groups(), Abstract()))


def xcore(granularity: str) -> Method:
    return Method(backbone_alone, ())
