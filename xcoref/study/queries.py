"""The terms in a cell of a codebook, which may be written as a search in a news database."""

from __future__ import annotations

import re
from collections.abc import Iterator

from xcoref.core.errors import InputError
from xcoref.core.records.wording import one_line
from xcoref.resources.gazetteer import load_gazetteer
from xcoref.study.inflection import is_mostly_adjective
from xcoref.text.analysis.words import COMPANY_SUFFIXES, NAME_SUFFIXES

_MOST_TERMS = 2_000  # from the brackets of one query
_BAR = re.compile(r"\|(?![^()]{0,500}\))")  # outside brackets
_CHOICE = re.compile(r"\(([^()]*(?:\sOR\s|\|)[^()]*)\)")
_OR = re.compile(r"[|;]|\sOR\s")
_NOT = re.compile(r"\s(?:AND\s+)?NOT\s")
_QUOTED = re.compile(r"""["“”]([^"“”]*)["“”]|['‘]([^'‘’]*)['’]|\(([^()]*)\)""")


def split_query(cell: str) -> tuple[list[str], list[str]]:
    """The terms of a cell, and those after its NOT: ``(illegal OR criminal) alien NOT "space alien"``."""
    terms: list[str] = []
    negated: list[str] = []
    for query in (part.strip() for line in cell.splitlines() for part in _BAR.split(line)):
        # In capitals, NOT may be a word: "DO NOT CALL LIST".
        wanted, *unwanted = [query] if query.isupper() and '"' not in query else _NOT.split(query)
        if query and not any(map(str.isalnum, query)):
            raise InputError(f"the term {query!r} has no letter or digit")
        terms += _terms(wanted)
        negated += _terms("|".join(unwanted))
    return terms, negated


def _terms(query: str) -> Iterator[str]:
    for choice in _OR.split(_expanded(one_line(query))):
        for part in _listed(choice.strip()):
            if (term := _unquoted(part.strip())) != query and "," not in term:
                yield from _terms(term)
            elif any(map(str.isalnum, term)):
                yield term if len(list(_listed(term))) == 1 else part.strip()


def _expanded(query: str) -> str:
    """Multiplies out the innermost brackets, until none holds a choice."""
    while choice := _CHOICE.search(query):
        before = re.split(r"[|;(]|\sOR\s", query[: choice.start()].rpartition("|")[2])[-1]
        after = re.match(r"(?:(?!\sOR\s)(?:\([^()]*\)|[^|;()]))*", query[choice.end() :])
        rest = after[0] if after else ""
        choices = "|".join(before + _unquoted(one.strip()) + rest for one in _OR.split(choice[1]))
        query = query[: choice.start() - len(before)] + choices + query[choice.end() + len(rest) :]
        if query.count("|") > _MOST_TERMS:
            raise InputError(f"the brackets in a query give over {_MOST_TERMS:,} terms; split it up")
    return query


def _listed(text: str) -> list[str]:
    """Commas part terms, but not in "Washington, D.C.", "1,000 cuts" or "young, healthy adult"."""
    first, *others = re.split(r"(?<!\d),\s*|,\s*(?![\d\s])", text)
    if not others or _QUOTED.fullmatch(text):
        return [text]
    if first[:1].isupper() and not text.isupper():
        whole = " and " in text or (len(others) == 1 and others[0][:1].isupper() and _is_addition(others[0]))
    else:
        whole = len(others) == 1 and " " in others[0] and " " not in first and is_mostly_adjective(first)
    return [text] if whole else [first, *others]


def _is_addition(text: str) -> bool:
    """Whether what follows a name's comma may belong to it: "Jr.", "Inc", "Texas"."""
    place = load_gazetteer().place(text)
    return (
        "." in text
        or text.lower() in NAME_SUFFIXES | COMPANY_SUFFIXES
        or bool(place and place.relation == "region")
    )


def _unquoted(term: str) -> str:
    while whole := _QUOTED.fullmatch(term):
        term = whole[whole.lastindex or 0].strip()
    return term
