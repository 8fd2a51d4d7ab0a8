"""The methods of the XCoref paper, with the matrices and thresholds in ``resources/data``."""

from __future__ import annotations

from dataclasses import replace

from xcoref.baselines.lemma import SameLemma
from xcoref.chains import ChainType
from xcoref.methods.bundled import bundled_sieve
from xcoref.methods.recipe import Method
from xcoref.preprocessing.paper.first_pass import FirstPassChains, single_mentions
from xcoref.resources.matrices import TypeMatrix
from xcoref.sieves.cascade import Sieve
from xcoref.sieves.paper.abstract import Abstract
from xcoref.sieves.paper.descriptions import Descriptions
from xcoref.sieves.paper.groups.sieve import Groups
from xcoref.sieves.paper.name_heads import NameHeads
from xcoref.sieves.paper.same_page import SamePage


def paper(granularity: str) -> Method:
    groups = _at(granularity, bundled_sieve(Groups, "paper", "S4", "groups"))
    return Method(
        FirstPassChains(), (*_name_sieves(), groups, bundled_sieve(Abstract, "paper", "S5", "abstract"))
    )


def paper_interm(granularity: str) -> Method:
    from xcoref.baselines.plain_groups import PlainGroups
    from xcoref.baselines.tca.heads import HeadSets

    groups = _at(granularity, bundled_sieve(PlainGroups, "paper-interm", "S4", "groups"))
    abstract = bundled_sieve(HeadSets, "paper-interm", "S5", "abstract")
    return Method(FirstPassChains(), (*_name_sieves(), groups, abstract))


def tca(granularity: str) -> Method:
    return Method(FirstPassChains(articles_at_once=1, split_by_page=False), _tca_sieves())


def tca_preproc(granularity: str) -> Method:
    return Method(FirstPassChains(), _tca_sieves())


def lemma(granularity: str) -> Method:
    return Method(single_mentions, (SameLemma(),), uses_backbone=False)


def _name_sieves() -> tuple[Sieve, ...]:
    return (
        bundled_sieve(SamePage, "paper", "S1", "same-page"),
        bundled_sieve(NameHeads, "paper", "S2", "name-heads"),
        bundled_sieve(Descriptions, "paper", "S3", "descriptions"),
    )


def _tca_sieves() -> tuple[Sieve, ...]:
    from xcoref.baselines.tca import compounds, heads, labels, spellings, wordsets

    return (
        bundled_sieve(heads.RepresentativeHeads, "tca", "T1", "representative-heads"),
        bundled_sieve(heads.HeadSets, "tca", "T2", "head-sets"),
        bundled_sieve(labels.Labels, "tca", "T3", "labels"),
        bundled_sieve(compounds.Compounds, "tca", "T4", "compounds"),
        bundled_sieve(wordsets.Wordsets, "tca", "T5", "wordsets"),
        bundled_sieve(spellings.Spellings, "tca", "T6", "phrases"),
    )


def _at(granularity: str, groups: Sieve) -> Sieve:
    """Under strict identity a country is not its people, nor any other country that resembles it."""
    if granularity != "identity":
        return groups
    cells = {pair: value for pair, value in groups.matrix.cells.items() if ChainType.COUNTRY_NE not in pair}
    return replace(groups, matrix=TypeMatrix(cells))
