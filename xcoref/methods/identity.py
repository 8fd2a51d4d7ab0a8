"""The default method at ``--granularity identity``."""

from __future__ import annotations

from typing import Any

from xcoref.sieves.cascade import Sieve
from xcoref.sieves.identity.abstract import Abstract
from xcoref.sieves.identity.groups import Groups
from xcoref.sieves.refined.descriptions import Descriptions
from xcoref.sieves.refined.name_heads import NameHeads
from xcoref.sieves.refined.same_page import SamePage

# Each addition to the paper's method, with the settings that switch it off.
ADDITIONS: dict[str, dict[str, Any]] = {}


def identity_sieves() -> tuple[Sieve, ...]:
    return SamePage(), NameHeads(), Descriptions(), Groups(), Abstract()
