"""The baselines and the intermediate model, with the matrices and thresholds in ``resources/data``."""

from __future__ import annotations

from xcoref.core.config import Settings
from xcoref.methods.baselines.lemma import SameLemma
from xcoref.methods.baselines.plain_groups import PlainGroups
from xcoref.methods.baselines.tca import compounds, heads, labels, spellings, wordsets
from xcoref.methods.bundled import bundled_sieve
from xcoref.methods.cascade.sieve import Sieve
from xcoref.methods.paper.method import at_granularity, name_sieves
from xcoref.methods.paper.preprocessing.first_pass import FirstPassChains, single_mentions
from xcoref.methods.recipe import Method


def paper_interm(settings: Settings) -> Method:
    groups = at_granularity(settings.granularity, bundled_sieve(PlainGroups, "paper-interm", "S4", "groups"))
    abstract = bundled_sieve(heads.HeadSets, "paper-interm", "S5", "abstract")
    return Method(FirstPassChains(), (*name_sieves(), groups, abstract))


def tca(settings: Settings) -> Method:
    return Method(FirstPassChains(articles_at_once=1, split_by_page=False), _tca_sieves())


def tca_preproc(settings: Settings) -> Method:
    return Method(FirstPassChains(), _tca_sieves())


def lemma(settings: Settings) -> Method:
    return Method(single_mentions, (SameLemma(),), uses_backbone=False)


def _tca_sieves() -> tuple[Sieve, ...]:
    return (
        bundled_sieve(heads.RepresentativeHeads, "tca", "T1", "representative-heads"),
        bundled_sieve(heads.HeadSets, "tca", "T2", "head-sets"),
        bundled_sieve(labels.Labels, "tca", "T3", "labels"),
        bundled_sieve(compounds.Compounds, "tca", "T4", "compounds"),
        bundled_sieve(wordsets.Wordsets, "tca", "T5", "wordsets"),
        bundled_sieve(spellings.Spellings, "tca", "T6", "phrases"),
    )
