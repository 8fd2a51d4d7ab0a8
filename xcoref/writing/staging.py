"""Several files written as one change."""

from __future__ import annotations

import os
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from xcoref.atomic import replacing
from xcoref.errors import InputError, XcorefError


def write_together(files: Mapping[Path, bytes]) -> None:
    """Write every file beside its place, and only then move each into it, in the order given."""
    for path in files:
        if path.is_dir():
            raise InputError(f"{path}: a folder is in the way of this file; choose another --out")
    try:
        with ExitStack() as stack:
            for path in reversed(list(files)):  # the stack unwinds from the last entered
                draft = stack.enter_context(replacing(path))
                with draft.open("wb") as stream:
                    stream.write(files[path])
                    if draft.is_file():
                        stream.flush()
                        os.fsync(stream.fileno())  # a full disk may show only now
    except (FileExistsError, NotADirectoryError):
        raise InputError(f"{path.parent}: not a folder; choose another --out") from None
    except BrokenPipeError:
        raise
    except OSError as error:
        hint = "; close it if it is open in another program" if isinstance(error, PermissionError) else ""
        raise XcorefError(
            f"{error.filename or path}: cannot write: {error.strerror or error}{hint}"
        ) from None
