"""The learned evidence: the pair scorer, tone and portrayal, over one pass of the frozen encoder."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import cast

import numpy as np
import torch
from torch import Tensor, nn

from xcoref.core.records.document import Document
from xcoref.core.records.evidence import PORTRAYALS, Encoded, FeatureBlock, PairScores
from xcoref.neural.devices import one_thread
from xcoref.neural.pair_scorer import Block, PairScorer, Shape
from xcoref.neural.phrase_states import VIEWS, Standardiser, phrase_states, sentences_of, word_states
from xcoref.neural.roberta import Roberta
from xcoref.neural.stance import Portrayal, Tone, Windows

_TARGETS = 48  # mentions whose portrayal is read at once
_LEAST = 0.02  # a pair below this probability is not kept


class EvidenceNetworks(nn.Module):
    """Tone and portrayal each take the mean probabilities of a few networks that were trained apart."""

    def __init__(self, shape: Shape, tones: int, portrayals: int) -> None:
        super().__init__()
        self.shape = shape
        self.phrases, self.words = Standardiser(len(VIEWS)), Standardiser(3)
        self.scorer = PairScorer(shape)
        self.tones = nn.ModuleList(Tone() for _ in range(tones))
        self.portrayals = nn.ModuleList(Portrayal() for _ in range(portrayals))

    def tone(self, states: Tensor) -> Tensor:
        return torch.stack([network(states).softmax(1) for network in self.tones]).mean(0)

    def portrayal_words(self, words: Tensor) -> Tensor:
        """[words, networks, width]: all that portrayal needs of a document, in far less room."""
        words = self.words(words)
        return torch.stack([cast(Portrayal, one).words(words) for one in self.portrayals], 1)

    def portrayal(self, words: Tensor, spans: np.ndarray) -> Tensor:
        windows = Windows.around(spans, words.device)
        own = words[windows.words].float().unbind(2)
        logits = [network(states, windows) for network, states in zip(self.portrayals, own, strict=True)]
        return torch.stack(logits).softmax(2).mean(0)


class LearnedEvidence:
    def __init__(self, encoder: Roberta, networks: EvidenceNetworks, version: str) -> None:
        self.encoder, self.networks, self._version = encoder, networks, version

    @property
    def names(self) -> Mapping[str, str]:
        return {"encoder": self.encoder.name} | {
            task: f"xcoref {task} {self._version}" for task in ("evidence", "tone", "portrayal")
        }

    def word_states(self, documents: Sequence[Document]) -> Iterator[Tensor]:
        return word_states(self.encoder, list(map(sentences_of, documents)))

    @torch.no_grad()
    def encode(self, documents: Sequence[Document], spans: Sequence[np.ndarray]) -> Encoded:
        states, tones, words = zip(*map(self._encoded, self.word_states(documents), spans), strict=True)
        starts = np.cumsum([0, *map(len, words)])[:-1]
        in_a_row = np.concatenate([own + start for own, start in zip(spans, starts, strict=True)])
        portray = partial(self._portray, torch.cat(words), in_a_row)
        return Encoded(np.concatenate(states), np.concatenate(tones), portray)

    @one_thread()
    def _encoded(self, words: Tensor, spans: np.ndarray) -> tuple[np.ndarray, np.ndarray, Tensor]:
        networks = self.networks
        states = networks.phrases(phrase_states(words, spans)).half()
        return (
            states.cpu().numpy(),
            networks.tone(states).cpu().numpy(),
            networks.portrayal_words(words).half(),
        )

    @torch.no_grad()
    @one_thread()
    def _portray(self, words: Tensor, spans: np.ndarray, rows: np.ndarray) -> np.ndarray:
        spans, found = spans[rows], np.zeros((len(rows), len(PORTRAYALS)), np.float32)
        by_length = np.argsort(spans[:, 4] - spans[:, 3], kind="stable")
        for start in range(0, len(rows), _TARGETS):
            batch = by_length[start : start + _TARGETS]
            found[batch] = self.networks.portrayal(words, spans[batch]).cpu().numpy()
        return found

    def block(self, states: np.ndarray, features: FeatureBlock, given: bool) -> Block:
        own, *tensors = (torch.from_numpy(array).to(self.encoder.device) for array in (states, *features))
        plain, keys, places, bags = tensors
        return Block.of(own, plain, keys, places, bags, given)

    @torch.no_grad()
    @one_thread()
    def score(self, states: np.ndarray, features: FeatureBlock, given: bool) -> tuple[PairScores, np.ndarray]:
        scores = self.networks.scorer(self.block(states, features, given))
        concept, referent = scores.rounds[-1].sigmoid().T
        likely, kinds = concept >= _LEAST, scores.kinds.softmax(1)
        columns = (column[likely].cpu().numpy() for column in (scores.left, scores.right, concept, referent))
        return PairScores(*columns), kinds.cpu().numpy()
