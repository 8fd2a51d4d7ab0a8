"""A page's changes to the codebook."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from xcoref.app.fields import get
from xcoref.core.errors import InputError
from xcoref.study.codebook import Codebook

ACTIONS = ("include", "exclude", "reject-term", "drop-term", "drop-concept", "rename-concept")


def changed_codebook(codebook: Codebook | None, edit: Mapping[str, Any]) -> tuple[Codebook | None, str]:
    """The codebook after one edit, and the edit in words."""
    action, concept = edit["action"], get(edit, "concept", str)
    if action == "include":
        terms, named = _terms(edit)
        included = codebook.with_terms(concept, terms) if codebook else Codebook({concept: terms})
        return included, f"add {named} to “{concept}”"
    if not codebook or concept not in codebook.include:
        raise InputError(f"the codebook has no concept “{concept}”")
    if action == "drop-concept":
        return codebook.without_concept(concept), f"remove the concept “{concept}”"
    if action == "rename-concept":
        name = get(edit, "name", str)
        return codebook.renamed(concept, name), f"rename the concept “{concept}” to “{name}”"
    terms, named = _terms(edit)
    if action == "drop-term":
        listed, excluded = (
            [t for t in terms if t in side[concept]] for side in (codebook.include, codebook.exclude)
        )
        if {*listed} == {*codebook.include[concept]}:
            return codebook.without_concept(concept), f"remove the concept “{concept}” with {named}"
        return codebook.without_terms(concept, listed, excluded), f"remove {named} from “{concept}”"
    if action == "exclude" and {*terms}.isdisjoint(codebook.include[concept]):
        return codebook.with_terms(concept, exclude=terms), f"exclude {named} from “{concept}”"
    for term in terms:
        codebook = codebook.rejecting(concept, term)
    return codebook, f"reject {named} for “{concept}”"


def _terms(edit: Mapping[str, Any]) -> tuple[list[str], str]:
    terms = get(edit, "terms", list) if "terms" in edit else [get(edit, "term", str)]
    if not terms or not all(isinstance(term, str) and term.strip() for term in terms):
        raise InputError("give at least one term, and no empty one")
    return terms, ", ".join(f"“{term}”" for term in terms)
