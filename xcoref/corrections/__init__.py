"""The user's corrections to a result: merges, moves, removals and names that outlast a rerun."""

from xcoref.corrections.anchors import for_topic
from xcoref.corrections.apply import apply_corrections
from xcoref.corrections.file import read_corrections
from xcoref.corrections.history import Correction

__all__ = ["Correction", "apply_corrections", "for_topic", "read_corrections"]
