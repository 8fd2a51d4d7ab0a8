"""Several files written as one change."""

from xcoref.writing.folder import write_files as write_together

__all__ = ["write_together"]
