"""The methods of the XCoref paper, with the matrices and thresholds in ``resources/data``."""

from __future__ import annotations

import tomllib
from dataclasses import replace
from pathlib import Path

from xcoref import resources
from xcoref.baselines.lemma import SameLemma
from xcoref.chains import ChainType
from xcoref.errors import InputError
from xcoref.methods.recipe import Method
from xcoref.preprocessing.paper.first_pass import FirstPassChains, single_mentions
from xcoref.resources.matrices import TypeMatrix
from xcoref.sieves.cascade import Sieve
from xcoref.sieves.paper.abstract import Abstract
from xcoref.sieves.paper.descriptions import Descriptions
from xcoref.sieves.paper.groups.sieve import Groups
from xcoref.sieves.paper.name_heads import NameHeads
from xcoref.sieves.paper.same_page import SamePage

DATA = Path(resources.__file__).parent / "data"


def paper(granularity: str) -> Method:
    groups = _at(granularity, _sieve(Groups, "paper", "S4", "groups"))
    return Method(FirstPassChains(), (*_name_sieves(), groups, _sieve(Abstract, "paper", "S5", "abstract")))


def paper_interm(granularity: str) -> Method:
    from xcoref.baselines.plain_groups import PlainGroups
    from xcoref.baselines.tca.heads import HeadSets

    groups = _at(granularity, _sieve(PlainGroups, "paper-interm", "S4", "groups"))
    abstract = _sieve(HeadSets, "paper-interm", "S5", "abstract")
    return Method(FirstPassChains(), (*_name_sieves(), groups, abstract))


def tca(granularity: str) -> Method:
    return Method(FirstPassChains(articles_at_once=1, split_by_page=False), _tca_sieves())


def tca_preproc(granularity: str) -> Method:
    return Method(FirstPassChains(), _tca_sieves())


def lemma(granularity: str) -> Method:
    return Method(single_mentions, (SameLemma(),), uses_backbone=False)


def _name_sieves() -> tuple[Sieve, ...]:
    return (
        _sieve(SamePage, "paper", "S1", "same-page"),
        _sieve(NameHeads, "paper", "S2", "name-heads"),
        _sieve(Descriptions, "paper", "S3", "descriptions"),
    )


def _tca_sieves() -> tuple[Sieve, ...]:
    from xcoref.baselines.tca import compounds, heads, labels, spellings, wordsets

    return (
        _sieve(heads.RepresentativeHeads, "tca", "T1", "representative-heads"),
        _sieve(heads.HeadSets, "tca", "T2", "head-sets"),
        _sieve(labels.Labels, "tca", "T3", "labels"),
        _sieve(compounds.Compounds, "tca", "T4", "compounds"),
        _sieve(wordsets.Wordsets, "tca", "T5", "wordsets"),
        _sieve(spellings.Spellings, "tca", "T6", "phrases"),
    )


def _at(granularity: str, groups: Sieve) -> Sieve:
    """Under strict identity a country is not its people, nor any other country that resembles it."""
    if granularity != "identity":
        return groups
    cells = {pair: value for pair, value in groups.matrix.cells.items() if ChainType.COUNTRY_NE not in pair}
    return replace(groups, matrix=TypeMatrix(cells))


def _sieve(kind: type[Sieve], method: str, number: str, name: str) -> Sieve:
    path = DATA / method / "thresholds.toml"
    matrix = TypeMatrix.read(DATA / method / f"{name}.csv")
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig")).get(name, {})
        values = {key: tuple(value) if isinstance(value, list) else value for key, value in table.items()}
        return kind(number=number, name=name, matrix=matrix, **values)  # type: ignore[arg-type]
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"{path}: cannot read the thresholds of {name}: {error}") from None
