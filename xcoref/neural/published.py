"""The model as its authors' checkpoints hold it, unlike their paper (see docs/reference/neural.md).

Attribute names are those of the stored tensors.
"""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from xcoref.neural.decoding import Link, choose_antecedents, components, face_of, merge_clusters, ranked_links
from xcoref.neural.devices import Batcher, encoder_precision, padded
from xcoref.neural.layers import NEVER, ranges
from xcoref.neural.tasks import Context, Prediction, Task, collect, given_links, plan
from xcoref.neural.windows import Text, sentence_starts, tokenize
from xcoref.neural.wording import Wording, union, wording

SPEAKER_MARKS = ["[SPEAKER_START]", "[SPEAKER_END]"]
_CLUSTER_WIDTH, _CLUSTER_POSITIONS = 768, 512
_BLOCK = 1024  # spans, or rows of pairs, scored at once


def _fc(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    layers = OrderedDict(
        dense1=nn.Linear(inputs, hidden),
        activation=nn.GELU(),
        layer_norm=nn.LayerNorm(hidden),
        dense=nn.Linear(hidden, outputs),
    )
    return nn.Sequential(OrderedDict(layer=nn.Sequential(layers)))


class PublishedXcore(nn.Module):
    def __init__(self, encoder: Any) -> None:
        import transformers

        super().__init__()
        self.encoder = encoder
        h, c = encoder.config.hidden_size, _CLUSTER_WIDTH
        self.start_token_classifier = _fc(h, h, 1)
        self.start_token_representation = _fc(h, h, h)
        self.end_token_representation = _fc(h, h, h)
        self.start_end_classifier = _fc(2 * h, h, 1)
        self.antecedent_e2e_classifier = _fc(h, h, h)
        self.antecedent_s2e_classifier = _fc(h, h, h)
        self.antecedent_e2s_classifier = _fc(h, h, h)
        layer: Any = transformers.DistilBertModel(transformers.DistilBertConfig(n_layers=1, vocab_size=1))
        layer.embeddings.word_embeddings = None
        self.cluster_transformer = nn.ModuleDict({"t": _fc(2 * h, h, c), "model": layer})
        self.antecedent_coref_classifier = _fc(c, c, c)

    def span_scores(self, states: Tensor, first: Tensor, last: Tensor) -> Tensor:
        # The two representations are named the wrong way round.
        as_end, as_start = self.start_token_representation(states), self.end_token_representation(states)
        blocks = zip(first.split(_BLOCK), last.split(_BLOCK), strict=True)
        return torch.cat(
            [self.start_end_classifier(torch.cat([as_end[j], as_start[i]], 1)) for i, j in blocks]
        )[:, 0]

    def antecedent_queries(self, mentions: Tensor) -> Tensor:
        """From [start; end] of each mention, the vector whose product with an earlier one is their score."""
        start, end = mentions.chunk(2, 1)
        e2e = self.antecedent_e2e_classifier(end)  # used twice; the start-to-start scorer is not used
        s2e, e2s = self.antecedent_s2e_classifier(start), self.antecedent_e2s_classifier(end)
        return 2 * torch.cat([e2e + e2s, e2e + s2e], 1)

    def cluster_vector(self, mentions: Tensor) -> Tensor:
        """[clusters, mentions, 2h] to [clusters, 768], for clusters of one size."""
        projected = self.cluster_transformer["t"](mentions[:, :_CLUSTER_POSITIONS])
        return self.cluster_transformer["model"](inputs_embeds=projected).last_hidden_state[:, 0]


class Piece(NamedTuple):
    """The subwords that the encoder reads for one context."""

    carried: list[int]  # the last word of the context before
    own: list[int]


def _pieces(parts: Sequence[Context], tasks: Sequence[Task]) -> list[Piece]:
    """The authors cut before a sentence's last word. Here that word stays if a given mention holds it."""
    pieces: list[Piece] = []
    carried: list[int] = []
    for part in parts:
        ends = {task.mentions[i].last for n, task in enumerate(tasks) if task.mentions for i in part.given[n]}
        stays = part is parts[-1] or part.words[-1] in ends
        ids, stop = part.text.ids.tolist(), part.text.offsets[-1 if stays else -2]
        pieces.append(Piece(carried, ids[:stop]))
        carried = ids[stop:]
    return pieces


class PublishedPredictor:
    def __init__(self, model: PublishedXcore, tokenizer: Any, window: int) -> None:
        self.model, self.tokenizer, self.window = model.eval(), tokenizer, window
        start, end = tokenizer.convert_tokens_to_ids(SPEAKER_MARKS)
        self._opening = [tokenizer.cls_token_id, start, *self.tokenize([["-"]]).ids.tolist(), end]
        self._batcher = Batcher(cpu=1024, cuda=16384)

    def tokenize(self, sentences: Sequence[Sequence[str]]) -> Text:
        return tokenize(self.tokenizer, sentences, normalise=False)

    @torch.no_grad()
    def __call__(self, texts: Sequence[Text], tasks: Sequence[Task], splits: int = 1) -> list[Prediction]:
        parts = plan(texts, tasks, self.window, splits, shortest_first=True)
        if not parts:
            return [Prediction([], [], []) for _ in tasks]
        pieces = _pieces(parts, tasks)

        def work(some: list[int]) -> list[list[tuple[list[tuple[int, int]], Tensor]]]:
            states = self.encode(pieces, some)
            return [
                [self._mentions(parts[c], own, n, task) for n, task in enumerate(tasks)]
                for c, own in zip(some, states, strict=True)
            ]

        lengths = [len(part.text.ids) for part in parts]
        found = self._batcher.map(work, range(len(parts)), lengths, self.model.encoder.device)
        return [self._link(parts, [one[n] for one in found], n, task) for n, task in enumerate(tasks)]

    def encode(self, pieces: Sequence[Piece], chosen: Sequence[int]) -> list[Tensor]:
        """The states of some contexts' own subwords, framed as pieces of one input with one speaker."""
        rows = [[*piece.carried, *piece.own] for piece in pieces]
        rows[0][:0] = self._opening
        rows[-1].append(self.tokenizer.sep_token_id)
        rows = [[rows[0][0], *rows[c], rows[0][-1]] if c else rows[0] for c in chosen]
        device = self.model.encoder.device
        ids, mask = padded(rows, self.tokenizer.pad_token_id, device)
        with encoder_precision(device):
            states = self.model.encoder(input_ids=ids, attention_mask=mask).last_hidden_state.float()
        return [
            own[1 + len(pieces[c].carried) if c else len(self._opening) :][: len(pieces[c].own)]
            for c, own in zip(chosen, states, strict=True)
        ]

    def _mentions(
        self, part: Context, states: Tensor, n: int, task: Task
    ) -> tuple[list[tuple[int, int]], Tensor]:
        """A context's spans as words of its document, and the states at their ends."""
        offsets, shift = part.text.offsets, part.words.start
        if task.mentions is None:
            found = self._extract(part.text, states)
            words = (np.searchsorted(offsets, found, "right") - 1 + shift).tolist()
            ends = dict(zip(map(tuple, words), found.tolist(), strict=True))
            spans = sorted(ends)
            subwords = [ends[span] for span in spans]
        else:
            spans = [task.mentions[i][1:] for i in part.given[n]]
            subwords = [[offsets[first - shift], offsets[last - shift + 1] - 1] for first, last in spans]
        return spans, states[torch.tensor(subwords, dtype=torch.long).view(-1, 2)].flatten(1)

    def _extract(self, text: Text, states: Tensor) -> np.ndarray:
        """[spans, 2] subwords. A span stays between two boundaries, and leaves out the last of all."""
        last_words = np.append(sentence_starts(text)[1:], len(text)) - 1
        boundaries = torch.from_numpy(text.offsets[last_words]).to(states.device)
        starts = (self.model.start_token_classifier(states[: boundaries[-1]])[:, 0] > 0).nonzero()[:, 0]
        stops = (boundaries[torch.searchsorted(boundaries, starts, right=True)] + 1).clamp(max=boundaries[-1])
        owner, last = ranges(starts, stops - starts)
        kept = self.model.span_scores(states, starts[owner], last) > 0
        return torch.stack([starts[owner], last], 1)[kept].cpu().numpy()

    def _link(
        self, parts: list[Context], found: list[tuple[list[tuple[int, int]], Tensor]], n: int, task: Task
    ) -> Prediction:
        spans, mentions = [own for own, _ in found], torch.cat([states for _, states in found])
        context = [c for c, own in enumerate(spans) for _ in own]
        wordings = [
            wording(part.text.words[first - part.words.start : last + 1 - part.words.start])
            for part, own in zip(parts, spans, strict=True)
            for first, last in own
        ]
        if task.chains is not None:
            links = given_links((c, task.chains[i]) for c, part in enumerate(parts) for i in part.given[n])
        else:
            scope = [0] * len(context) if task.merging == "antecedents" else context
            options = _best_earlier(self.model.antecedent_queries(mentions), mentions, scope)
            links = choose_antecedents(options, wordings)
        if task.merging == "clusters" and len(set(context)) > 1:
            links += self._merge(components(len(context), links), mentions, wordings, context, parts)
        return collect(parts, spans, links, n, task)

    def _merge(
        self,
        members: list[list[int]],
        mentions: Tensor,
        wordings: list[Wording],
        context: list[int],
        parts: list[Context],
    ) -> list[Link]:
        vectors = mentions.new_empty(len(members), _CLUSTER_WIDTH)
        for size in set(map(len, members)):
            alike = [k for k, one in enumerate(members) if len(one) == size]
            vectors[alike] = self.model.cluster_vector(mentions[torch.tensor([members[k] for k in alike])])
        options = _best_earlier(self.model.antecedent_coref_classifier(vectors), vectors, [0] * len(members))
        faces = [face_of(one, wordings) for one in members]
        homes = [context[face] for face in faces]
        # A best link within the cluster's own context is dropped, and the second best is not tried.
        best = [row[0] for row in options if row]
        documents = [parts[home].place.document for home in homes]
        said = [union(wordings[i] for i in one) for one in members]
        merges = merge_clusters(best, homes, documents, said, 0.5)
        return [Link(faces[a], faces[b], probability) for a, b, probability in merges]


def _best_earlier(queries: Tensor, keys: Tensor, scope: Sequence[int]) -> list[list[Link]]:
    """Each row's best links to earlier rows of the same ``scope``, which never falls."""
    groups = torch.tensor(scope, dtype=torch.long, device=keys.device)
    position = torch.arange(len(scope), device=keys.device)
    options = []
    for start in range(0, len(scope), _BLOCK):
        rows, columns = slice(start, start + _BLOCK), slice(scope.index(scope[start]), start + _BLOCK)
        allowed = (position[rows, None] > position[columns]) & (groups[rows, None] == groups[columns])
        scores = (queries[rows] @ keys[columns].T).masked_fill(~allowed, NEVER)
        scores, best = scores.topk(min(4, scores.shape[1]), 1)
        options += ranked_links(scores, best + columns.start, start)
    return options
