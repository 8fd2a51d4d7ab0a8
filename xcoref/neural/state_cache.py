"""A frozen encoder's states, kept so that each segment of text is encoded once.

States are rounded to 256 steps between each dimension's least and greatest value, kept or not, so that
the cache never changes a result.
"""

from __future__ import annotations

import contextlib
import hashlib
import logging
import re
from collections.abc import Sequence
from pathlib import Path

import safetensors.torch
import torch
from torch import Tensor

from xcoref.core import atomic
from xcoref.neural.windows import Ints

log = logging.getLogger(__name__)

FOLDER = "states/v1"  # within the user's cache
FILE_NAME = re.compile(r"[0-9a-f]{32}\.safetensors|\.xcoref-\w+\.part\.safetensors")
_STEPS = 255
_TRIM_EVERY = 500  # segments


class StateCache:
    """One file a segment in ``folder``, whose oldest files go when they take more than ``limit`` bytes.

    The latest ``remembered`` segments also stay in memory, for a second model that reads the same story.
    """

    def __init__(self, folder: Path | None, *, limit: int | None = None, remembered: int = 0) -> None:
        self.folder = folder
        self._limit, self._remembered = limit, remembered
        self._latest: dict[str, dict[str, Tensor]] = {}
        self._stored = 0
        self._writable = True

    def get(self, encoder: str, ids: Ints, layers: Sequence[int]) -> Tensor | None:
        name = _name(encoder, ids)
        try:
            if name in self._latest or not self.folder:
                return _restored(self._latest[name], layers)
            return _restored(safetensors.torch.load((self.folder / name).read_bytes()), layers)
        except (OSError, KeyError, safetensors.SafetensorError):  # absent or damaged: it is computed again
            return None

    def put(self, encoder: str, ids: Ints, layers: Sequence[int], states: Tensor) -> Tensor:
        """Keep the states, and return them as ``get`` will."""
        name, rounded = _name(encoder, ids), _rounded(states.float().cpu(), layers)
        self._latest[name] = rounded
        if len(self._latest) > self._remembered:
            del self._latest[next(iter(self._latest))]
        if self.folder and self._writable:
            try:
                self._store(self.folder / name, rounded)
            except OSError as error:
                self._writable = False
                remedy = "going on without it. Set XCOREF_CACHE to move it"
                log.warning("cannot write to the cache %s (%s); %s", self.folder, error.strerror, remedy)
        return _restored(rounded, layers)

    def _store(self, path: Path, rounded: dict[str, Tensor]) -> None:
        atomic.write_bytes(path, safetensors.torch.save(rounded))
        if self._limit and self._stored % _TRIM_EVERY == 0:
            _trim(path.parent, self._limit)
        self._stored += 1


def _name(encoder: str, ids: Ints) -> str:
    return f"{hashlib.sha256(encoder.encode() + ids.tobytes()).hexdigest()[:32]}.safetensors"


def _rounded(states: Tensor, layers: Sequence[int]) -> dict[str, Tensor]:
    rounded = {}
    for layer, values in zip(layers, states.chunk(len(layers), 1), strict=True):
        low = values.amin(0)
        step = ((values.amax(0) - low) / _STEPS).clamp(min=1e-6)
        rounded[f"{layer}"] = ((values - low) / step).round().to(torch.uint8)
        rounded[f"{layer}.range"] = torch.stack([low, step])
    return rounded


def _restored(rounded: dict[str, Tensor], layers: Sequence[int]) -> Tensor:
    ranges = [rounded[f"{layer}.range"] for layer in layers]
    steps = [rounded[f"{layer}"] for layer in layers]
    return torch.cat([low + step * values for (low, step), values in zip(ranges, steps, strict=True)], 1)


def _trim(folder: Path, limit: int) -> None:
    with contextlib.suppress(FileNotFoundError):  # another run is trimming too
        files = {path: path.stat() for path in folder.iterdir() if FILE_NAME.fullmatch(path.name)}
        for path in sorted(files, key=lambda path: -files[path].st_mtime):
            limit -= files[path].st_size
            if limit < 0:
                path.unlink()
