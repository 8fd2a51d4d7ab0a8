"""The named entities of a spaCy model, decoded for all tokens at once.

spaCy steps through a text token by token. Outside an entity, though, its network sees the current token
alone, and inside one also the first token and the previous one. So every token's move can be scored
in one product, and all the entities that might begin can then be followed to their ends together.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from xcoref.core.records.document import Entity

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc


class EntityFinder:
    """What the ``ner`` component of ``nlp`` finds in parsed texts without white-space tokens."""

    def __init__(self, nlp: Language) -> None:
        ner: Any = nlp.get_pipe("ner")
        self._encode, self._lower, self._upper = map(ner.model.get_ref, ("tok2vec", "lower", "upper"))
        # A move is Out, or Begin, In, Last or Unit with a label: "O", "B-PERSON".
        names = [ner.moves.get_class_name(n) for n in range(ner.moves.n_moves)]
        self._labels = [name[2:] for name in names]
        self._begins = np.array([name[0] == "B" and bool(name[2:]) for name in names])
        self._units = np.array([name[0] == "U" and bool(name[2:]) for name in names])
        self._openers = self._begins | self._units | (np.array(names) == "O")
        self._openers[list(ner.model.attrs["unseen_classes"])] = False
        number = {name: n for n, name in enumerate(names)}
        self._inside = np.array([number.get(f"I-{label}", 0) for label in self._labels])
        self._last = np.array([number.get(f"L-{label}", 0) for label in self._labels])

    def find(self, docs: Sequence[Doc]) -> list[list[Entity]]:
        """Each text's entities, by its own token positions."""
        bounds = np.cumsum([0, *map(len, docs)])
        opens = np.concatenate([*(doc.to_array("SENT_START") == 1 for doc in docs), [True]])
        opens[bounds] = True
        moves, stops = self._decode(docs, closes=opens[1:])
        found: list[list[Entity]] = [[] for _ in docs]
        firsts, done = np.flatnonzero(stops), 0
        for first, n in zip(firsts.tolist(), bounds.searchsorted(firsts, "right") - 1, strict=True):
            if first >= done:
                done, shift = int(stops[first]), int(bounds[n])
                found[n].append(Entity(first - shift, done - shift, self._labels[moves[first]]))
        return found

    def _decode(self, docs: Sequence[Doc], closes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each token's move if no entity is open, and where its entity would stop, or 0.

        ``closes`` marks the last token of each sentence, which no entity may pass.
        """
        features = self._lower.ops.to_numpy(self._lower.predict(self._encode.predict(docs)))
        absent, (as_current, as_first, as_previous) = features[0], features[1:].swapaxes(0, 1)
        allowed = self._openers & ~(closes[:, None] & self._begins)
        moves = np.where(allowed, self._scores(as_current + absent[1] + absent[2]), -np.inf).argmax(1)
        stops = np.where(self._units[moves], np.arange(len(moves)) + 1, 0)
        first = np.flatnonzero(self._begins[moves])
        current = first + 1
        while len(first):
            scores = self._scores(as_current[current] + as_first[first] + as_previous[current - 1])
            rows, begun = np.arange(len(first)), moves[first]
            goes_on = (scores[rows, self._inside[begun]] >= scores[rows, self._last[begun]]) & ~closes[
                current
            ]
            stops[first] = current + 1
            first, current = first[goes_on], current[goes_on] + 1
        return moves, stops

    def _scores(self, summed: np.ndarray) -> np.ndarray:
        """From (states, width, pieces) to (states, moves)."""
        ops = self._upper.ops
        hidden, _ = ops.maxout(ops.asarray(summed) + self._lower.get_param("b"))
        return ops.to_numpy(self._upper.predict(hidden))
