"""The user's corrections to a result: merges, moves, removals, names and marks that outlast a rerun."""

from xcoref.edits.corrections.apply import apply_corrections
from xcoref.edits.corrections.file import read_corrections
from xcoref.edits.corrections.history import Correction
from xcoref.edits.corrections.routing import share_out, unplaced

__all__ = ["Correction", "apply_corrections", "read_corrections", "share_out", "unplaced"]
