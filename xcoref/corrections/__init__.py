"""The user's corrections to a result: merges, moves, removals and names that outlast a rerun."""

from xcoref.corrections.apply import apply_corrections
from xcoref.corrections.file import Correction, read_corrections

__all__ = ["Correction", "apply_corrections", "read_corrections"]
