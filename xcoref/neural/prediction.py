"""The three steps at inference. One path serves a short text, a long one and many documents."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from xcoref.neural.batch import Batch, Mentions
from xcoref.neural.decoding import Link, choose_antecedents, components, face_of, merge_clusters, ranked_links
from xcoref.neural.devices import Batcher
from xcoref.neural.layers import NEVER
from xcoref.neural.merging import EncodedCluster
from xcoref.neural.model import Xcore
from xcoref.neural.tasks import Context, Prediction, Task, collect, given_links, plan
from xcoref.neural.windows import Text, tokenize


class _Local(NamedTuple):
    """One task's outcome in one context. Mentions are numbered from 0."""

    spans: list[tuple[int, int]]
    links: list[Link]
    faces: list[int]  # the mention that stands for each cluster
    clusters: list[EncodedCluster]
    mentions: Mentions | None  # kept for the mention-to-antecedent baseline only


class XcorePredictor:
    def __init__(self, model: Xcore) -> None:
        self.model = model
        self._batcher = Batcher(cpu=4096, cuda=32768)

    def tokenize(self, sentences: Sequence[Sequence[str]]) -> Text:
        return tokenize(self.model.encoder.tokenizer, sentences)

    @torch.no_grad()
    def __call__(self, texts: Sequence[Text], tasks: Sequence[Task], splits: int = 1) -> list[Prediction]:
        self.model.eval()
        parts = plan(texts, tasks, self.model.config.window, splits)

        def work(some: list[Context]) -> list[tuple[_Local, ...]]:
            batch = self.model([part.text for part in some])
            found = [self._within(batch, some, n, task, len(parts) > 1) for n, task in enumerate(tasks)]
            return list(zip(*found, strict=True))

        lengths = [len(part.text.ids) for part in parts]
        found = self._batcher.map(work, parts, lengths, self.model.encoder.device)
        return [self._across(parts, [one[n] for one in found], n, task) for n, task in enumerate(tasks)]

    def _within(self, batch: Batch, parts: list[Context], n: int, task: Task, merge: bool) -> list[_Local]:
        """Steps 1 and 2 for a batch of contexts."""
        style = self.model.config.styles.index(task.style)
        states = self.model.styled(batch, style)
        shifts = (batch.starts[:-1] - [part.words.start for part in parts]).tolist()
        if task.mentions is None:
            first, last = self._extract(batch, states)
        else:
            given = [
                (task.mentions[i], shift) for p, shift in zip(parts, shifts, strict=True) for i in p.given[n]
            ]
            first = batch.context.new_tensor([mention.first + shift for mention, shift in given])
            last = batch.context.new_tensor([mention.last + shift for mention, shift in given])
        found = [_Local([], [], [], [], None) for _ in parts]
        if not len(first):
            return found
        mentions = self.model.mentions(batch, states, first, last)
        context = mentions.context.tolist()
        opening = np.searchsorted(context, range(len(parts) + 1)).tolist()
        for c, i, j in zip(context, first.tolist(), last.tolist(), strict=True):
            found[c].spans.append((i - shifts[c], j - shifts[c]))
        if task.merging == "antecedents" and task.chains is None:
            return [f._replace(mentions=mentions[opening[c] : opening[c + 1]]) for c, f in enumerate(found)]
        if task.chains is None:
            links = self._antecedents(mentions, style)
        else:
            links = given_links([(c, task.chains[i]) for c, part in enumerate(parts) for i in part.given[n]])
        for left, right, probability in links:
            c = context[left]
            found[c].links.append(Link(left - opening[c], right - opening[c], probability))
        if merge and task.merging == "clusters":
            members = components(len(mentions), links)
            for one, cluster in zip(members, self.model.clusters(batch, mentions, members), strict=True):
                face = face_of(one, mentions.wordings)
                found[context[face]].faces.append(face - opening[context[face]])
                found[context[face]].clusters.append(cluster)
        return found

    def _extract(self, batch: Batch, states: Tensor) -> tuple[Tensor, Tensor]:
        extractor, threshold = self.model.extractor, self.model.config.mention_threshold
        starts = (extractor.starts(states).sigmoid() > threshold).nonzero()[:, 0]
        first, last, logits = extractor.ends(batch, states, starts)
        kept = logits.sigmoid() > threshold
        first, last = first[kept], last[kept]
        order = (first * len(states) - last).argsort()
        return first[order], last[order]

    def _antecedents(self, mentions: Mentions, style: int, across: bool = False) -> list[Link]:
        blocks = self.model.antecedents(mentions, style, across)
        options = [row for b in blocks for row in ranked_links(b.scores, b.candidates, b.rows.start)]
        return choose_antecedents(options, mentions.wordings)

    def _across(self, parts: list[Context], found: list[_Local], n: int, task: Task) -> Prediction:
        """Step 3, and the numbering of mentions over all contexts."""
        style = self.model.config.styles.index(task.style)
        opening = np.cumsum([0, *(len(local.spans) for local in found)]).tolist()
        links = [Link(a + o, b + o, p) for f, o in zip(found, opening, strict=False) for a, b, p in f.links]
        if faces := [face + o for f, o in zip(found, opening, strict=False) for face in f.faces]:
            links += [Link(faces[a], faces[b], p) for a, b, p in self._merge(parts, found, style)]
        elif kept := [local.mentions for local in found if local.mentions]:
            links = self._antecedents(_in_a_row(kept), style, across=True)
        return collect(parts, [local.spans for local in found], links, n, task)

    def _merge(self, parts: list[Context], found: list[_Local], style: int) -> list[Link]:
        clusters = [local.clusters for local in found]
        context = [c for c, some in enumerate(clusters) for _ in some]
        keys, probabilities = [], []
        for pairs in self.model.merger(clusters, [p.text for p in parts], [p.place for p in parts], style):
            row, rank = (pairs.scores > NEVER).nonzero().T
            a, b = row + pairs.rows.start, pairs.candidates[row, rank]
            keys.append(torch.minimum(a, b) * len(context) + torch.maximum(a, b))
            probabilities.append(pairs.scores[row, rank].sigmoid())
        distinct, first = np.unique(torch.cat(keys).cpu().numpy(), return_index=True)
        left, right = np.divmod(distinct, len(context))
        probability = torch.cat(probabilities).cpu().numpy()[first]
        threshold = self.model.config.merge_threshold
        # Groups only grow along likely pairs, so a cluster with none needs no place in the graph.
        likely = np.union1d(left[probability > threshold], right[probability > threshold])
        kept = np.isin(left, likely) & np.isin(right, likely)
        return merge_clusters(
            map(Link, left[kept].tolist(), right[kept].tolist(), probability[kept].tolist()),
            context,
            [parts[c].place.document for c in context],
            [cluster.wording for some in clusters for cluster in some],
            threshold,
        )


def _in_a_row(parts: Sequence[Mentions]) -> Mentions:
    """The mentions of separately encoded contexts, placed as if those were one text."""
    moved, words, sentences = [], 0, 0
    for part in parts:
        shift, sentence = words - int(part.first[0]), part.sentence + sentences - part.sentence[0]
        moved.append(replace(part, first=part.first + shift, last=part.last + shift, sentence=sentence))
        words, sentences = int(moved[-1].last.max()) + 8, int(sentence[-1]) + 1
    return Mentions.joined(moved)
