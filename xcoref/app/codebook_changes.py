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
    if action != "include" and not (codebook and concept in codebook.include):
        raise InputError(f"the codebook has no concept “{concept}”")
    if codebook and action == "drop-concept":
        return codebook.without_concept(concept), f"remove the concept “{concept}”"
    if codebook and action == "rename-concept":
        name = get(edit, "name", str)
        return codebook.renamed(concept, name), f"rename the concept “{concept}” to “{name}”"
    if not (term := get(edit, "term", str).strip()):
        raise InputError("the term is empty")
    if not codebook or action == "include":
        included = codebook.with_terms(concept, [term]) if codebook else Codebook({concept: [term]})
        return included, f"add “{term}” to “{concept}”"
    is_listed = term in codebook.include[concept]
    if action == "drop-term":
        if codebook.include[concept] == (term,):
            return codebook.without_concept(concept), f"remove the concept “{concept}” with “{term}”"
        listed, excluded = ([term], []) if is_listed else ([], [term])
        return codebook.without_terms(concept, listed, excluded), f"remove “{term}” from “{concept}”"
    if action == "exclude" and not is_listed:
        return codebook.with_terms(concept, exclude=[term]), f"exclude “{term}” from “{concept}”"
    return codebook.rejecting(concept, term), f"reject “{term}” for “{concept}”"
