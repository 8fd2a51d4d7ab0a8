"""Which corrections and codebook a run applies."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace

from xcoref.core.options import RunOptions
from xcoref.core.records.document import Topic
from xcoref.edits.corrections import Correction, read_corrections
from xcoref.edits.corrections.history import by_identity, combine
from xcoref.run.saved import Rows, SavedEdits, codebook_from, read_saved, rows_of
from xcoref.run.tasks import Edits
from xcoref.study.codebook import Codebook, as_codebook
from xcoref.writing.folder import OutputFolder

log = logging.getLogger(__name__)


def read_edits(run: RunOptions) -> Edits:
    """Those that the options name. A mistake in them is raised before any work."""
    codebook = None if run.codebook is None else as_codebook(run.codebook)
    return Edits(read_corrections(run.corrections) if run.corrections else (), codebook=codebook)


def edits_in_force(given: Edits, folder: OutputFolder, topics: Iterable[Topic]) -> Edits:
    """The edits of a run of ``topics`` into ``folder``, which the run holds: the given and the saved ones."""
    if not (saved := read_saved(folder)):
        return given
    if not saved.belongs_to(topics):
        log.warning("%s: its saved edits were made on other articles, so they are not applied", folder.path)
        return given
    if names := [name for name, _ in saved.files.values()]:
        log.info("applying the edits saved in %s: %s", folder.path, " and ".join(names))
    return replace(
        given,
        corrections=with_saved_corrections(given.corrections, saved),
        codebook=_with_saved_codebook(given.codebook, saved),
        replies=saved.edits.replies,
    )


def with_saved_corrections(given: Sequence[Correction], saved: SavedEdits) -> list[Correction]:
    """Each correction once, in its latest version, but for those that were deleted in the app."""
    kept = [correction for name, correction in by_identity(given).items() if name not in saved.deleted]
    return combine(saved.edits.corrections, kept)


def _with_saved_codebook(given: Codebook | None, saved: SavedEdits) -> Codebook | None:
    """The command that made a study still names its first codebook. Repeating it must not undo the edits."""
    if saved.origin is None:
        return given
    if given is None:
        return saved.edits.codebook
    if not grew_from(rows_of(given), saved):
        log.warning("the given codebook shares no concept with the saved one, which is not applied")
        return given
    rows = carried_over(rows_of(given), saved.origin, rows_of(saved.edits.codebook))
    return given if rows == rows_of(given) else codebook_from(rows)


def grew_from(rows: Rows, saved: SavedEdits) -> bool:
    """Whether the saved codebook is a version of this one."""
    known = {row["concept"] for row in (*(saved.origin or ()), *rows_of(saved.edits.codebook))}
    return any(row["concept"] in known for row in rows)


def carried_over(rows: Rows, old: Rows, new: Rows) -> Rows:
    """A codebook's table with the changes that made ``new`` out of ``old``."""
    if rows == old:
        return new
    present, before, after = map(_terms, (rows, old, new))
    kept = [term for term in present if term in after or term not in before]
    table: dict[str, dict[str, list[str]]] = {}
    for concept, column, term in dict.fromkeys([*kept, *(term for term in after if term not in before)]):
        table.setdefault(concept, {"include": [], "exclude": []})[column].append(term)
    return [
        {"concept": concept, **{column: "|".join(terms) for column, terms in columns.items()}}
        for concept, columns in table.items()
        if columns["include"]
    ]


def _terms(rows: Rows) -> dict[tuple[str, str, str], None]:
    cells = ((row["concept"], column, row[column]) for row in rows for column in ("include", "exclude"))
    return {
        (concept, column, term): None for concept, column, cell in cells for term in cell.split("|") if term
    }
