"""Several files written as one change."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Mapping
from pathlib import Path

from xcoref.errors import InputError, XcorefError


def write_together(files: Mapping[Path, bytes]) -> None:
    """Write every file beside its place, and only then move each into it, in the order given."""
    for path in files:
        if path.is_dir():
            raise InputError(f"{path}: a folder is in the way of this file; choose another --out")
    staged: dict[Path, Path] = {}
    try:
        for path, data in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            staged[path] = path.with_name(f".xcoref-{os.urandom(6).hex()}.part")
            with open(staged[path], "xb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
        for path, part in staged.items():
            os.replace(part, path)
    except (FileExistsError, NotADirectoryError):
        raise InputError(f"{path.parent}: not a folder; choose another --out") from None
    except OSError as error:
        hint = "; close it if it is open in another program" if isinstance(error, PermissionError) else ""
        raise XcorefError(f"{path}: cannot write: {error.strerror or error}{hint}") from None
    finally:
        for part in staged.values():
            with contextlib.suppress(OSError):
                part.unlink()
