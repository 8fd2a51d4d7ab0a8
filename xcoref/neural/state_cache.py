"""A frozen encoder's states on disk, so that training runs it once for each segment."""

from __future__ import annotations

import hashlib
import os
import re
from pathlib import Path

import numpy as np
import torch

from xcoref.neural.windows import Ints

FILE_NAME = re.compile(r"[0-9a-f]{32}\.(?:npy|\d+\.part)")


class StateCache:
    """Half-precision states, one file a segment, named by the encoder and the segment's subwords."""

    def __init__(self, folder: Path, encoder: str) -> None:
        self.folder = folder
        self._encoder = encoder.encode()
        folder.mkdir(parents=True, exist_ok=True)

    def get(self, ids: Ints) -> torch.Tensor | None:
        try:
            return torch.from_numpy(np.load(self._path(ids), allow_pickle=False))
        except (FileNotFoundError, ValueError, EOFError):  # absent or damaged: it is computed again
            return None

    def put(self, ids: Ints, states: torch.Tensor) -> torch.Tensor:
        """Store the states, and return them as ``get`` will."""
        path, states = self._path(ids), states.half().cpu()
        partial = path.with_suffix(f".{os.getpid()}.part")
        with partial.open("wb") as file:
            np.save(file, states.numpy())
        partial.replace(path)
        return states

    def _path(self, ids: Ints) -> Path:
        return self.folder / f"{hashlib.sha256(self._encoder + ids.tobytes()).hexdigest()[:32]}.npy"
