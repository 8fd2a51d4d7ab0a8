"""A codebook: the user's concepts, each with terms to include and to exclude."""

from __future__ import annotations

import csv
import io
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from xcoref.core.errors import InputError
from xcoref.core.records.wording import one_line, plural
from xcoref.study.codebook_tables import Entries, concept_key, guarded, read_records
from xcoref.study.queries import split_query

COLUMNS = ("concept", "include", "exclude")

Terms = str | Iterable[str]  # "migrant|refugee" or ["migrant", "refugee"]


@dataclass(frozen=True, init=False, repr=False)
class Codebook:
    """Concepts with their terms: ``Codebook({"Migrants": ["migrant", "refugee"]}, exclude={...})``.

    A term is a head word with any words that must come with it, in any inflection. An exclusion wins.
    A codebook never changes: each edit returns a new one.
    """

    include: Mapping[str, tuple[str, ...]]
    exclude: Mapping[str, tuple[str, ...]]
    unread: tuple[str, ...] = field(default=(), compare=False)  # remarks on how its file was read

    def __init__(
        self,
        include: Mapping[str, Terms],
        exclude: Mapping[str, Terms] | None = None,
        *,
        unread: Iterable[str] = (),
    ) -> None:
        included, negated = _by_concept(include)
        excluded, twice_negated = _by_concept(exclude or {})
        if not included:
            raise InputError("the codebook has no concept")
        for concept in (*included, *excluded):
            if not included.get(concept):
                raise InputError(f"the concept {concept!r} has no term to include")
            if twice_negated.get(concept):
                raise InputError(f"an exclusion of {concept!r} has NOT; list only what is to be left out")
        excluded = {c: tuple(dict.fromkeys((*excluded.get(c, ()), *negated[c]))) for c in included}
        for name, value in (("include", included), ("exclude", excluded), ("unread", tuple(unread))):
            object.__setattr__(self, name, value)

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Codebook:
        """Read a CSV, TSV or XLSX table, or a LIWC, WordStat, YAML, JSON or REFI-QDA codebook."""
        from xcoref.study.codebook_files import read_file

        try:
            return _from_entries(read_file(Path(path)))
        except InputError as error:
            raise InputError(f"{os.fspath(path)}: {error}") from None

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a new CSV file that ``--codebook`` reads."""
        if Path(path).suffix.lower() not in ("", ".csv", ".tsv", ".txt"):
            raise InputError(f"{os.fspath(path)}: a codebook is saved as CSV; end the name in .csv")
        try:
            with open(path, "xb") as file:
                file.write(self.csv_bytes())
        except FileExistsError:
            raise InputError(f"{os.fspath(path)}: exists already; remove it or choose another name") from None
        except OSError as error:
            raise InputError(f"{os.fspath(path)}: cannot write the codebook: {error.strerror}") from None

    def csv_bytes(self) -> bytes:
        """The file that ``save`` writes."""
        text = io.StringIO()
        csv.writer(text).writerows([COLUMNS, *(map(guarded, row.values()) for row in self.rows())])
        return text.getvalue().encode("utf-8-sig", "replace")

    def rows(self) -> list[dict[str, str]]:
        """The table, one row a concept."""
        return [
            {"concept": concept, "include": "|".join(terms), "exclude": "|".join(self.exclude[concept])}
            for concept, terms in self.include.items()
        ]

    def with_terms(self, concept: str, include: Terms = (), exclude: Terms = ()) -> Codebook:
        """With more terms for a concept, which may be new. Including a rejected term takes it back."""
        from xcoref.study.terms import bare

        concept = next((c for c in self.include if concept_key(c) == concept_key(concept)), concept)
        wanted = {bare(term).casefold() for term in _split(concept, include)[0]}
        kept = [term for term in self.exclude.get(concept, ()) if bare(term).casefold() not in wanted]
        included = [*self.include.get(concept, ()), *_cells(concept, include)]
        return self._with(concept, included, [*kept, *_cells(concept, exclude)])

    def without_terms(self, concept: str, include: Terms = (), exclude: Terms = ()) -> Codebook:
        """Without some of a concept's terms. Their mentions may still be found."""
        kept = []
        for terms, given in ((self.include[self._known(concept)], include), (self.exclude[concept], exclude)):
            dropped = _split(concept, given)[0]
            if absent := [term for term in dropped if term not in terms]:
                raise InputError(f"the concept {concept!r} has no term {absent[0]!r}")
            kept.append([term for term in terms if term not in dropped])
        return self._with(concept, *kept)

    def rejecting(self, concept: str, term: str) -> Codebook:
        """With a listed or proposed term excluded, so that it counts nothing and is not proposed again."""
        from xcoref.study.terms import rejection

        rejected = _split(concept, term)[0]
        kept = [listed for listed in self.include[self._known(concept)] if listed not in rejected]
        return self._with(concept, kept, [*self.exclude[concept], *(rejection(t, kept) for t in rejected)])

    def without_concept(self, concept: str) -> Codebook | None:
        """Without a concept, or None if it was the only one."""
        others = [other for other in self.include if other != self._known(concept)]
        if not others:
            return None
        return Codebook({c: self.include[c] for c in others}, {c: self.exclude[c] for c in others})

    def renamed(self, concept: str, name: str) -> Codebook:
        """With another name for a concept, which keeps its place."""
        names = {c: name if c == self._known(concept) else c for c in self.include}
        if len(set(map(concept_key, names.values()))) < len(names):
            raise InputError(f"the codebook has a concept {name!r} already")
        return Codebook(*({names[c]: terms[c] for c in names} for terms in (self.include, self.exclude)))

    def _known(self, concept: str) -> str:
        if concept not in self.include:
            raise InputError(f"the codebook has no concept {concept!r}")
        return concept

    def _with(self, concept: str, include: Terms, exclude: Terms) -> Codebook:
        if concept in self.include and not include:
            raise InputError(f"the concept {concept!r} would have no term; add one, or remove the concept")
        return Codebook({**self.include, concept: include}, {**self.exclude, concept: exclude})

    def __repr__(self) -> str:
        terms = sum(map(len, self.include.values()))
        return f"<Codebook: {plural(len(self.include), 'concept')}, {plural(terms, 'term')}>"


def as_codebook(given: Any) -> Codebook:
    """A codebook from a path, a mapping of concepts to terms, a DataFrame or a list of rows."""
    if isinstance(given, Codebook):
        return given
    if isinstance(given, str | os.PathLike):
        return Codebook.read(given)
    if isinstance(given, Mapping):
        return Codebook(given)
    rows = given.fillna("").to_dict("records") if hasattr(given, "fillna") else given
    if not isinstance(rows, list | tuple) or not all(isinstance(row, Mapping) for row in rows):
        raise InputError(f"a codebook is a file, a Codebook or a table, not {type(given).__name__}")
    return _from_entries(read_records(rows))


def _from_entries(entries: Entries) -> Codebook:
    return Codebook(entries.include, entries.exclude, unread=entries.unread)


def _by_concept(given: Mapping[str, Terms]) -> tuple[dict[str, tuple[str, ...]], dict[str, list[str]]]:
    """Each concept's terms, and those that its queries negate."""
    if not isinstance(given, Mapping):
        raise InputError("a Codebook takes a mapping of concepts to terms; for a file, use Codebook.read")
    found: dict[str, tuple[str, ...]] = {}
    negated: dict[str, list[str]] = {}
    for concept, cells in given.items():
        if not isinstance(concept, str) or not (name := one_line(concept)):
            raise InputError(f"a concept needs a name, not {concept!r}")
        terms, unwanted = _split(name, cells)
        found[name] = tuple(dict.fromkeys([*found.get(name, ()), *terms]))
        negated.setdefault(name, []).extend(unwanted)
    return found, negated


def _cells(concept: str, terms: Terms) -> list[str]:
    cells = list(terms) if isinstance(terms, Iterable) and not isinstance(terms, str) else [terms]
    if not all(isinstance(cell, str) for cell in cells):
        raise InputError(f"the terms of {concept!r} must be text")
    return cells


def _split(concept: str, given: Terms) -> tuple[list[str], list[str]]:
    cells = "\n".join(_cells(concept, given))
    try:
        return split_query(cells)
    except InputError as error:
        raise InputError(f"in the concept {concept!r}, {error}") from None
