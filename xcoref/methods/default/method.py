"""The default method, and the neural model alone."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from xcoref.core.config import Settings
from xcoref.core.records.document import Span
from xcoref.methods.bundled import bundled_sieve
from xcoref.methods.cascade.backbone import Backbone
from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Partition
from xcoref.methods.cascade.sieve import Sieve
from xcoref.methods.default.abstract import Abstract
from xcoref.methods.default.confidence import weighed
from xcoref.methods.default.constraints import binding
from xcoref.methods.default.descriptions import Descriptions
from xcoref.methods.default.first_pass import backbone_alone, first_pass
from xcoref.methods.default.groups import Groups
from xcoref.methods.default.learned import LearnedAbstract, LearnedDescriptions, LearnedGroups
from xcoref.methods.default.name_heads import NameHeads
from xcoref.methods.default.reading import read
from xcoref.methods.default.referents import find_referents
from xcoref.methods.default.same_page import SamePage
from xcoref.methods.recipe import Method


def xcoref(settings: Settings) -> Method:
    method = partial(Method, stated={"evidence": settings.evidence}, notes=_on_boilerplate)
    if settings.evidence == "learned":
        sieves = _sieves(LearnedDescriptions, LearnedGroups, LearnedAbstract)
        return method(_first_pass_and_reading, sieves, True, _begin_concepts, find_referents)
    two_levels = settings.granularity == "concept"
    sieves = _sieves(Descriptions, Groups, Abstract)
    return method(first_pass, sieves, begin_concepts=_begin_concepts if two_levels else None, weigh=weighed)


def xcore(settings: Settings) -> Method:
    return Method(backbone_alone, (), stated={"backbone": "xcore"})


def _on_boilerplate(context: Context) -> Sequence[str]:
    return context.analysis.boilerplate.notes


def _sieves(*weighing: type[Sieve]) -> tuple[Sieve, ...]:
    kinds: list[type[Sieve]] = [SamePage, NameHeads, *weighing]
    return tuple(bundled_sieve(kind, "xcoref", kind.number, kind.name) for kind in kinds)


def _first_pass_and_reading(
    context: Context, given: Sequence[Span] | None, backbone: Backbone | None
) -> Partition:
    assert context.evidence
    chains = first_pass(context, given, backbone)
    if chains.mentions:
        chains.reading = read(chains, context, context.evidence)
    return chains


def _begin_concepts(chains: Partition, context: Context) -> None:
    chains.begin_concepts(partial(binding, context.analysis, level="concept"))
