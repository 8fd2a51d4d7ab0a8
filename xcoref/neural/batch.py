"""Several contexts in a row, as the heads see them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np
import torch
from torch import Tensor

from xcoref.neural.windows import Text
from xcoref.neural.wording import Wording


class Batch:
    """Encoded contexts. Every tensor has one row a word."""

    def __init__(self, texts: Sequence[Text], encoded: Tensor, states: Tensor) -> None:
        self.texts = texts
        self.encoded = encoded  # by the encoder alone
        self.states = states  # after the adapter
        self.words = [word for text in texts for word in text.words]
        self.starts = np.cumsum([0, *map(len, texts)])  # where each context begins
        context = np.repeat(np.arange(len(texts)), np.diff(self.starts))
        opens = np.concatenate([np.diff(text.sentence, prepend=-1) > 0 for text in texts])
        sentence = opens.cumsum() - 1
        stops = np.append(np.flatnonzero(opens)[1:], len(opens))[sentence]
        quotes = np.concatenate([np.cumsum([word.count('"') for word in text.words]) for text in texts])
        self.context, self.sentence, self.sentence_stop, self.quotes = (
            torch.from_numpy(array).to(states.device) for array in (context, sentence, stops, quotes)
        )


@dataclass(frozen=True)
class Mentions:
    """Mentions in text order, with one row each."""

    first: Tensor  # words of the batch
    last: Tensor
    context: Tensor
    sentence: Tensor
    quotes: Tensor  # quotation marks before the mention, in its context
    pronoun: Tensor  # the class, or 0
    ends: Tensor  # [mentions, 2, width] the states of the first and last word
    vector: Tensor  # [mentions, hidden]
    views: Tensor  # [mentions, views, size] the encoder's own states of the head and of all words
    wordings: list[Wording]

    def __len__(self) -> int:
        return len(self.wordings)

    def __getitem__(self, part: slice) -> Mentions:
        return Mentions(**{field.name: getattr(self, field.name)[part] for field in fields(self)})

    @staticmethod
    def joined(parts: Sequence[Mentions]) -> Mentions:
        names = [field.name for field in fields(Mentions) if field.name != "wordings"]
        tensors = {name: torch.cat([getattr(part, name) for part in parts]) for name in names}
        return Mentions(**tensors, wordings=[one for part in parts for one in part.wordings])
