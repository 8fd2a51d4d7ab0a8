"""Which corrections and codebook a run applies."""

from __future__ import annotations

from collections.abc import Iterable

from xcoref.batch.tasks import Edits
from xcoref.corrections import read_corrections
from xcoref.options import RunOptions
from xcoref.records.document import Topic
from xcoref.study.codebook import as_codebook
from xcoref.writing.folder import OutputFolder


def read_edits(run: RunOptions) -> Edits:
    """Those that the options name. A mistake in them is raised before any work."""
    codebook = None if run.codebook is None else as_codebook(run.codebook)
    return Edits(read_corrections(run.corrections) if run.corrections else (), codebook=codebook)


def edits_in_force(given: Edits, folder: OutputFolder, topics: Iterable[Topic]) -> Edits:
    """The edits of a run of ``topics`` into ``folder``, which the run holds."""
    return given
