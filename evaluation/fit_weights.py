"""Fits the [description], [concept] and [confidence] tables of the default method's weights.toml.

    python evaluation/fit_weights.py DATA [--write]

DATA holds stories/wide.jsonl, stories/newswcl50r.jsonl and newswcl50/. The script reads the labels of the
`read` stories and of NewsWCL50's development topics, and never those of the `check` stories or of ECB+.
Each table is one logistic regression. No weight belongs to a word or a name.
"""

from __future__ import annotations

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

import numpy as np
from sklearn.linear_model import LogisticRegression

from xcoref.core.config import Settings
from xcoref.core.records.candidates import Candidate
from xcoref.evaluation.items import Item, near_matches
from xcoref.evaluation.protocol import Protocol, Unit, load_corpus, make_units
from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Cluster, Partition
from xcoref.methods.default.confidence import signs
from xcoref.methods.default.constraints import Constraints
from xcoref.methods.default.description_scorer import DescriptionScorer
from xcoref.methods.default.descriptions import Descriptions
from xcoref.methods.default.evidence import EVIDENCE
from xcoref.methods.default.pairs import Pairs
from xcoref.methods.default.phrase import Phrase
from xcoref.methods.default.phrases import read_phrases
from xcoref.methods.default.steps import WeighingSieve
from xcoref.methods.default.weights import WEIGHTS_FILE, weights
from xcoref.methods.pipeline.naming import name_chain
from xcoref.methods.pipeline.paths import confidences, neighbours
from xcoref.methods.pipeline.story import Pipeline

# NewsWCL50 has two sets of labels for the same five topics, so each counts half.
SOURCES = (
    (Protocol("stories", "read"), "stories/wide.jsonl", 1.0),
    (Protocol("stories"), "stories/newswcl50r.jsonl", 0.5),
    (Protocol("newswcl50"), "newswcl50", 0.5),
)
RIGHT_LINK = 1.8  # a missed description costs more concept F1 than a wrong one
PURITY = 0.01  # what a merge of two lesser chains is worth, which changes no score yet
_SCALE = 30  # from gains to sample weights, against the regression's penalty

Sample = tuple[list[float], float]  # the evidence, and what the merge gains or loses


@dataclass
class Story:
    unit: Unit
    weight: float
    context: Context
    pipeline: Pipeline

    def first_pass(self) -> Partition:
        backbone = self.pipeline.models.backbone(self.pipeline.settings)
        return self.pipeline.method.preprocess(self.context, None, backbone)

    def labels(self, chains: Partition) -> dict[Candidate, Item]:
        nouns = [m for m in chains.mentions if not m.is_pronoun]
        found = [Item(m.document.id, m.start, m.end, m.text, "") for m in nouns]
        labels: dict[Candidate, Item] = {}
        used = set()
        for i, j in near_matches(self.unit.key, found):
            if i not in used and nouns[j] not in labels:
                labels[nouns[j]] = self.unit.key[i]
                used.add(i)
        return labels


def load(data: Path) -> Iterator[Story]:
    pipeline = Pipeline(Settings(evidence="rules"))
    models, settings = pipeline.models, pipeline.settings
    resources = models.embeddings(settings), models.wordnet(), models.gazetteer(), models.linker(settings)
    for protocol, name, weight in SOURCES:
        for unit in make_units(load_corpus(protocol, data / name), protocol):
            documents = sorted(pipeline.parse(unit.topic), key=lambda document: (document.text, document.id))
            yield Story(unit, weight, Context(documents, *resources), pipeline)


def descriptions(story: Story, names: list[str]) -> Iterator[Sample]:
    """Each description with each labelled entity that it could mean."""
    chains, context, sieves = story.first_pass(), story.context, story.pipeline.method.sieves
    for sieve in (*sieves[:2], replace(cast(Descriptions, sieves[2]), titles=False, short_names=False)):
        chains.apply("", sieve(chains, context))
    labels = {mention: item.part or item.chain for mention, item in story.labels(chains).items()}
    votes: dict[object, Counter[str]] = defaultdict(Counter)
    for mention in chains.mentions:
        votes[context.analysis.traits(mention).entity][labels.get(mention, "")] += 1
    for mention, options in DescriptionScorer(chains, context):
        for entity, fit in options:
            if votes[entity] and (label := votes[entity].most_common(1)[0][0]):
                yield [fit[name] for name in names], RIGHT_LINK if labels.get(mention) == label else -1


def concepts(story: Story, names: list[str]) -> Iterator[Sample]:
    """Pairs of chains, before the merges that the present weights make and after them."""
    chains, method = story.first_pass(), story.pipeline.method
    unweighed = [replace(s, synonyms=False) if isinstance(s, WeighingSieve) else s for s in method.sieves]
    replace(method, sieves=tuple(unweighed)).sieve(chains, story.context)
    yield from _pairs(story, chains, names)
    for sieve in method.sieves[3:]:
        chains.apply("", sieve(chains, story.context))
    yield from _pairs(story, chains, names)


def _pairs(story: Story, chains: Partition, names: list[str]) -> Iterator[Sample]:
    rows: dict[Cluster, list[Phrase]] = defaultdict(list)
    for phrase in read_phrases(chains, story.context):
        if phrase.mention not in chains.applied:
            rows[chains.of(phrase.mention)].append(phrase)
    clusters = [cluster for cluster, row in rows.items() if any(phrase.is_noun for phrase in row)]
    gains = _Gains(story, chains, clusters)
    marks = [Constraints(mark for phrase in rows[c] for mark in phrase.contrasts) for c in clusters]
    pairs, shape = Pairs([rows[cluster] for cluster in clusters]), (len(clusters), len(clusters))
    tables = {name: np.broadcast_to(EVIDENCE[name].compute(pairs), shape) for name in names}
    # Pairs with no evidence at all teach nothing, and are nearly all pairs.
    worth = tables["like_wordings"] + 5 * tables["shared_context"] + tables["shared_words"]
    matrices = [sieve.matrix for sieve in story.pipeline.method.sieves[3:]]
    for a in np.flatnonzero(gains.labelled):
        for b in np.flatnonzero(worth[a] > 0.25):
            x, y = clusters[a], clusters[b]
            allowed = any(matrix.allows(x.type, y.type) for matrix in matrices) and chains.may_merge(x, y)
            if allowed and not (gains.labelled[b] and b < a) and not marks[a].conflicts(marks[b]):
                yield [tables[name][a, b] for name in names], gains.of(int(a), int(b))


class _Gains:
    """What a merge does to the sum of the labelled concepts' F1."""

    def __init__(self, story: Story, chains: Partition, clusters: list[Cluster]) -> None:
        labels = story.labels(chains)
        sizes = {chain: n for chain, n in Counter(item.chain for item in story.unit.key).items() if n >= 5}
        held = [Counter(labels[m].chain for m in c.mentions if m in labels) for c in clusters]
        self._hits = np.array([[counts[chain] for chain in sizes] for counts in held], float)
        self._gold = np.array(list(sizes.values()))
        self._sizes = np.array([sum(not m.is_pronoun for m in cluster.mentions) for cluster in clusters])
        f1 = 2 * self._hits / (self._sizes[:, None] + self._gold)
        self._best = np.argsort(-f1, axis=0)[:3]
        self._f1 = np.take_along_axis(f1, self._best, 0)
        self.labelled = self._hits.sum(axis=1) > 0

    def of(self, a: int, b: int) -> float:
        """The merged chain serves one concept. Any other falls back on its next best chain."""
        rest = np.where((self._best == a) | (self._best == b), 0, self._f1).max(axis=0)
        merged = 2 * (self._hits[a] + self._hits[b]) / (self._sizes[a] + self._sizes[b] + self._gold)
        gain = rest.sum() + max((merged - rest).max(), 0) - self._f1[0].sum()
        same = self._hits[a] @ self._hits[b] / (self._sizes[a] * self._sizes[b])
        gain += PURITY * (2 * same - 1) * min(self._sizes[a], self._sizes[b]) ** 0.5
        return float(_SCALE * gain)


def confidence(story: Story, names: list[str]) -> Iterator[Sample]:
    """Each mention of a chain that mostly matches a labelled concept, and whether it belongs to that."""
    chains, analysis = story.first_pass(), story.context.analysis
    story.pipeline.method.sieve(chains, story.context)
    labels, links = story.labels(chains), neighbours(chains.merges)
    for cluster in chains:
        own = {m: labels[m].chain if m in labels else "" for m in cluster.mentions if not m.is_pronoun}
        if len(own) > 1 and (usual := Counter(own.values()).most_common(1)[0][0]):
            paths = confidences(name_chain(cluster.mentions, analysis, ())[1].id, links)
            for mention, values in signs(cluster.mentions, paths, analysis):
                yield [values[name] for name in names], 1 if own[mention] == usual else -1


SAMPLES = {"description": descriptions, "concept": concepts, "confidence": confidence}


def fit(stories: list[Story], step: str) -> None:
    names = [name for name in weights()[step] if name != "threshold"]
    sample = SAMPLES[step]
    rows = [(values, gain * story.weight) for story in stories for values, gain in sample(story, names)]
    values, gains = np.array([row[0] for row in rows], float), np.array([row[1] for row in rows])
    model = LogisticRegression(C=3, solver="newton-cholesky").fit(values, gains > 0, abs(gains))
    fitted = {"threshold": -model.intercept_[0], **dict(zip(names, model.coef_[0], strict=True))}
    weights()[step] = {name: round(float(weight), 2) for name, weight in fitted.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--write", action="store_true", help="replace the tables in weights.toml")
    parser.add_argument("--tables", nargs="+", choices=SAMPLES, default=list(SAMPLES))
    arguments = parser.parse_args()
    stories, text = list(load(arguments.data)), WEIGHTS_FILE.read_text(encoding="utf-8")
    for step in arguments.tables:
        fit(stories, step)
        table = f"[{step}]\n" + "".join(f"{name} = {weight}\n" for name, weight in weights()[step].items())
        text = re.sub(rf"\[{step}\]\n(?:\w.*\n)*", table, text)
        print(table)
    if arguments.write:
        WEIGHTS_FILE.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
