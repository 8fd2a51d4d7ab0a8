"""Settings for a process that xcoref owns: the command and its workers, never a user's program."""

from __future__ import annotations

import atexit
import gc
import os
from functools import cache


@cache
def tune_process() -> None:
    """Call before NumPy and spaCy are imported."""
    from xcoref.resources.spacy_model import keep_torch_out

    keep_torch_out()
    # The matrices are small: more threads only spin, and would compete with other workers.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Nearly every object lives until its topic is done, so frequent collections find nothing.
    gc.set_threshold(1_000_000, 10, 10)
    atexit.register(gc.freeze)  # or the interpreter walks every model once more on its way out
    # Once it has freed a large block, glibc keeps blocks of that size for reuse. Otherwise every array of
    # the parser's networks is taken from the system afresh, which costs a tenth of the parse.
    bytes(30 << 20)
