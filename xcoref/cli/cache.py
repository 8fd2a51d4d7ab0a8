"""``xcoref cache``: list or clear what xcoref keeps between runs."""

from __future__ import annotations

import argparse
import contextlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from xcoref.core.config import unknown
from xcoref.core.errors import InputError
from xcoref.resources.store import cache_dir

# Only these are ever removed: XCOREF_CACHE may name a folder that holds other things too.
_KINDS = {
    "parses": "parsed articles",
    "states": "the encoder's states of articles",
    "vectors": "converted word vectors",
    "models": "downloaded models",
    "wikipedia": "answers from Wikipedia",
    "received": "model files sent to a cluster's workers",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", nargs="?", choices=("list", "clear"), default="list", help="default: list")
    summary = (
        f"what to list or clear: {', '.join(_KINDS)} or all (default: list all, clear parses and states)"
    )
    parser.add_argument("kinds", nargs="*", metavar="KIND", help=summary)


def run(args: argparse.Namespace) -> int:
    for kind in args.kinds:
        if kind not in (*_KINDS, "all"):
            raise InputError(unknown("kind", kind, (*_KINDS, "all")))
    kinds = args.kinds or (["parses", "states"] if args.action == "clear" else ["all"])
    chosen = [kind for kind in _KINDS if kind in kinds or "all" in kinds]
    (_clear if args.action == "clear" else _list)(chosen)
    return 0


def _entries(kind: str) -> list[Path]:
    return sorted(cache_dir().glob("wikipedia.sqlite*" if kind == "wikipedia" else f"{kind}/*"))


def _list(kinds: list[str]) -> None:
    print(f"Cache: {cache_dir()}")
    total = 0
    for kind in kinds:
        entries = {entry.name: list(_sizes(entry)) for entry in _entries(kind)}
        if entries := {name: sizes for name, sizes in entries.items() if sum(sizes)}:
            print(f"\n{kind}: {_KINDS[kind]}")
        for name, sizes in entries.items():
            count = f" ({len(sizes):,} texts)" if kind == "parses" else ""
            print(f"{_megabytes(sum(sizes)):>13}  {name}{count}")
            total += sum(sizes)
    print(f"\n{_megabytes(total):>13}  in all")


def _clear(kinds: list[str]) -> None:
    for kind in kinds:
        size = 0
        for entry in _entries(kind):
            size += sum(_sizes(entry))
            if entry.is_dir() and not entry.is_symlink():
                # Renamed first, so that no run finds half a model.
                shutil.rmtree(entry.rename(entry.with_name(f".{os.urandom(6).hex()}.old")))
            else:
                entry.unlink(missing_ok=True)
        print(f"Removed {_megabytes(size)} of {_KINDS[kind]}")


def _sizes(path: Path) -> Iterator[int]:
    for file in path.rglob("*") if path.is_dir() else [path]:
        with contextlib.suppress(OSError):  # another run may be renaming it
            if file.is_file():
                yield file.stat().st_size


def _megabytes(size: int) -> str:
    return f"{size / 1e6:,.1f} MB"
