"""The hidden file by which xcoref knows what it wrote in a folder."""

from __future__ import annotations

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import xxhash

MANIFEST = ".xcoref.json"
FORMAT_VERSION = 1


@dataclass
class Manifest:
    files: dict[str, str] = field(default_factory=dict)  # each name with the digest of what was written
    pending: dict[str, str] = field(default_factory=dict)  # whole drafts that are being moved into place
    kept: list[str] = field(default_factory=list)  # the new names of outputs that the user had edited
    receipt: dict[str, Any] = field(default_factory=dict)  # what the files were made from

    def to_bytes(self) -> bytes:
        return json.dumps({"format_version": FORMAT_VERSION, **asdict(self)}, sort_keys=True).encode()


def digest(data: bytes) -> str:
    return xxhash.xxh3_128_hexdigest(data)


def file_digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, xxhash.xxh3_128).hexdigest()  # type: ignore[arg-type]


def read_manifest(folder: Path) -> Manifest:
    """A missing or damaged manifest claims no file, which is the safe side."""
    try:
        return parse_manifest((folder / MANIFEST).read_bytes())
    except OSError:
        return Manifest()


def parse_manifest(content: bytes) -> Manifest:
    try:
        data = json.loads(content)
        found = Manifest(
            dict(data["files"]), dict(data["pending"]), list(data["kept"]), dict(data["receipt"])
        )
        if all(Path(name).name == name != ".." for name in (*found.files, *found.pending, *found.kept)):
            return found
    except (ValueError, LookupError, TypeError):
        pass
    return Manifest()
