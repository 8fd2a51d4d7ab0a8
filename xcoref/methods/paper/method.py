"""The method of the XCoref paper, with the matrices and thresholds in ``resources/data``."""

from __future__ import annotations

from dataclasses import replace

from xcoref.core.config import Settings
from xcoref.core.records.chains import ChainType
from xcoref.methods.bundled import bundled_sieve
from xcoref.methods.cascade.sieve import Sieve
from xcoref.methods.paper.preprocessing.first_pass import FirstPassChains
from xcoref.methods.paper.sieves.abstract import Abstract
from xcoref.methods.paper.sieves.descriptions import Descriptions
from xcoref.methods.paper.sieves.groups.sieve import Groups
from xcoref.methods.paper.sieves.name_heads import NameHeads
from xcoref.methods.paper.sieves.same_page import SamePage
from xcoref.methods.recipe import Method
from xcoref.resources.matrices import TypeMatrix


def paper(settings: Settings) -> Method:
    groups = at_granularity(settings.granularity, bundled_sieve(Groups, "paper", "S4", "groups"))
    return Method(
        FirstPassChains(), (*name_sieves(), groups, bundled_sieve(Abstract, "paper", "S5", "abstract"))
    )


def name_sieves() -> tuple[Sieve, ...]:
    return (
        bundled_sieve(SamePage, "paper", "S1", "same-page"),
        bundled_sieve(NameHeads, "paper", "S2", "name-heads"),
        bundled_sieve(Descriptions, "paper", "S3", "descriptions"),
    )


def at_granularity(granularity: str, groups: Sieve) -> Sieve:
    """Under strict identity a country is not its people, nor any other country that resembles it."""
    if granularity != "identity":
        return groups
    cells = {pair: value for pair, value in groups.matrix.cells.items() if ChainType.COUNTRY_NE not in pair}
    return replace(groups, matrix=TypeMatrix(cells))
