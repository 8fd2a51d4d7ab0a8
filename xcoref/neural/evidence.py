"""The learned evidence: pair scorers, tone and portrayal, over one pass of the frozen encoder."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from xcoref.core.records.document import Document
from xcoref.core.records.evidence import PORTRAYALS, Encoded, FeatureBlock, PairScores
from xcoref.neural.devices import one_thread
from xcoref.neural.pair_scorer import Block, PairScorer, Shape
from xcoref.neural.phrase_states import VIEWS, Standardiser, phrase_states, sentences_of, word_states
from xcoref.neural.roberta import Roberta
from xcoref.neural.stance import Portrayal, Tone

_TARGETS = 128  # mentions whose portrayal is read at once
_LEAST = 0.02  # a pair below this probability is not kept


class EvidenceNetworks(nn.Module):
    """Each task has a few networks that were trained apart, and takes the mean of their probabilities."""

    def __init__(self, shape: Shape, scorers: int, tones: int, portrayals: int) -> None:
        super().__init__()
        self.shape = shape
        self.phrases, self.words = Standardiser(len(VIEWS)), Standardiser(3)
        self.scorers = nn.ModuleList(PairScorer(shape) for _ in range(scorers))
        self.tones = nn.ModuleList(Tone() for _ in range(tones))
        self.portrayals = nn.ModuleList(Portrayal() for _ in range(portrayals))

    def tone(self, states: Tensor) -> Tensor:
        return torch.stack([network(states).softmax(1) for network in self.tones]).mean(0)

    def portrayal(self, words: Tensor, spans: np.ndarray) -> Tensor:
        words, found = self.words(words), words.new_zeros(len(spans), len(PORTRAYALS))
        by_length = np.argsort(spans[:, 4] - spans[:, 3], kind="stable")
        for network in self.portrayals:
            read = network.words(words)  # type: ignore[operator]
            for start in range(0, len(spans), _TARGETS):
                rows = by_length[start : start + _TARGETS]
                found[rows] += network(read, spans[rows]).softmax(1)
        return found / len(self.portrayals)

    def pairs(self, block: Block) -> tuple[Tensor, Tensor]:
        """[phrases, phrases, 2] above the diagonal, as in ``PairScores``; and each phrase's kinds."""
        n, kinds = len(block.plain), []
        table = block.plain.new_zeros(n, n, 2)
        for scorer in self.scorers:
            scores = scorer(block)
            concept, referent = scores.rounds[-1].sigmoid().T
            table[scores.left, scores.right] += torch.stack([concept, concept * referent], 1)
            kinds.append(scores.kinds.softmax(1))
        table[..., 1] /= table[..., 0].clamp(min=1e-6)
        table[..., 0] /= len(self.scorers)
        return table, torch.stack(kinds).mean(0)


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
        parts = list(map(self._encoded, self.word_states(documents), spans))
        return Encoded(*map(np.concatenate, zip(*parts, strict=True)))

    @one_thread()
    def _encoded(self, words: Tensor, spans: np.ndarray) -> list[np.ndarray]:
        networks = self.networks
        states = networks.phrases(phrase_states(words, spans)).half()
        portrayals = words.new_zeros(len(spans), len(PORTRAYALS))
        if len(targets := np.flatnonzero(spans[:, 5])):
            portrayals[targets] = networks.portrayal(words, spans[targets, :5])
        return [part.cpu().numpy() for part in (states, networks.tone(states), portrayals)]

    def block(self, states: np.ndarray, features: FeatureBlock, given: bool) -> Block:
        tensors = [torch.from_numpy(array).to(self.encoder.device) for array in (states, *features)]
        return Block.of(*tensors, given=given)  # type: ignore[misc]

    @torch.no_grad()
    @one_thread()
    def score(self, states: np.ndarray, features: FeatureBlock, given: bool) -> tuple[PairScores, np.ndarray]:
        table, kinds = self.networks.pairs(self.block(states, features, given))
        left, right = (table[..., 0] >= _LEAST).nonzero().T
        columns = left, right, *table[left, right].T
        return PairScores(*(column.cpu().numpy() for column in columns)), kinds.cpu().numpy()
