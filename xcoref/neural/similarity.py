"""Likeness of wording and of encoder states, for whole blocks of pairs at once."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import torch
from scipy import sparse
from torch import Tensor

from xcoref.neural.wording import Wording

WORDING_FEATURES = 12
SAME_CONTENT, CONTAINED = 1, 3  # the features that define two of the pair categories


class Sets:
    """Families of sets over one vocabulary, as sparse rows."""

    def __init__(self, families: Sequence[Sequence[frozenset[str]]], device: torch.device) -> None:
        index: dict[str, int] = {}
        columns = [[index.setdefault(x, len(index)) for one in family for x in one] for family in families]
        sizes = np.array([[len(one) for one in family] for family in families], dtype=np.int64)
        self._rows = [
            sparse.csr_array(
                (np.ones(len(found), np.float32), np.array(found, np.int64), np.append(0, size.cumsum())),
                shape=(len(size), len(index) + 1),
            )
            for found, size in zip(columns, sizes, strict=True)
        ]
        self.sizes = torch.from_numpy(sizes).float().to(device)

    def shared(self, a: int, rows: slice, b: int, columns: slice) -> Tensor:
        """[rows, columns] how much the sets of family ``a`` share with those of family ``b``."""
        counts = self._rows[a][rows] @ self._rows[b][columns].T
        return torch.from_numpy(counts.toarray()).to(self.sizes.device)

    def cosine(self, a: int, rows: slice, columns: slice) -> Tensor:
        scale = self.sizes[a, rows, None] * self.sizes[a, None, columns]
        return self.shared(a, rows, a, columns) / scale.clamp(min=1).sqrt()


class Similarity:
    """Symmetric features of pairs of mentions, or of pairs of clusters."""

    def __init__(self, wordings: Sequence[Wording], vectors: Tensor) -> None:
        """``vectors`` is [items, views, size], each of unit length."""
        self._sets = Sets(list(zip(*wordings, strict=True)), vectors.device)
        self._vectors = vectors.transpose(0, 1)

    def __call__(self, rows: slice, columns: slice) -> list[Tensor]:
        """WORDING_FEATURES planes of [rows, columns], then one for each view."""
        texts, contents, heads, words, names, numbers, initials, _ = range(len(Wording._fields))
        sets = self._sets

        def shared(a: int, b: int) -> Tensor:
            return sets.shared(a, rows, b, columns)

        def smaller(a: int) -> Tensor:
            return torch.minimum(sets.sizes[a, rows, None], sets.sizes[a, None, columns])

        common, common_names, common_numbers = (shared(a, a) for a in (words, names, numbers))
        total = sets.sizes[words, rows, None] + sets.sizes[words, None, columns]
        features = [
            shared(texts, texts) > 0,
            shared(contents, contents) > 0,
            shared(heads, heads) > 0,
            (common > 0) & (common == smaller(words)),
            common / smaller(words).clamp(min=1),
            common / (total - common).clamp(min=1),
            (shared(heads, words).sign() + shared(words, heads).sign()) / 2,
            shared(initials, names) + shared(names, initials) > 0,
            common_names / smaller(names).clamp(min=1),
            (smaller(names) > 0) & (common_names == 0),
            common_numbers > 0,
            common_numbers < smaller(numbers),
        ]
        cosines = self._vectors[:, rows] @ self._vectors[:, columns].transpose(1, 2)
        return [*features, *cosines]
