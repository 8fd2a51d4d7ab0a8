"""The default method's confidence: the path of merges, weighed with how typical a mention is of its chain."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from xcoref.analysis.topic import Analysis
from xcoref.methods.default.weights import weights
from xcoref.records.candidates import Candidate
from xcoref.records.wording import wording

_LEAST = 0.01


def signs(
    mentions: Sequence[Candidate], paths: Mapping[int, float], analysis: Analysis
) -> Iterator[tuple[Candidate, dict[str, float]]]:
    """For each noun or verb of one chain, the values that the [confidence] table of weights.toml weighs."""
    nouns = [(mention, analysis.traits(mention)) for mention in mentions if not mention.is_pronoun]
    heads = Counter(traits.bearer or traits.lemma for _, traits in nouns)
    wordings = Counter(wording(mention.text) for mention, _ in nouns)
    for mention, traits in nouns:
        fixed = traits.bearer or traits.description.determiner in ("definite", "demonstrative", "possessed")
        yield (
            mention,
            {
                "path": math.log(max(paths[mention.id], _LEAST)),
                "usual_head": heads[traits.bearer or traits.lemma] / len(nouns),
                "usual_wording": math.log(wordings[wording(mention.text)]),
                "subject": mention.head.dep.startswith("nsubj"),
                "inside_phrase": mention.head.dep in ("compound", "nmod", "amod"),
                "unspecific": not fixed,
            },
        )


def weighed(
    mentions: Sequence[Candidate], paths: Mapping[int, float], analysis: Analysis
) -> dict[int, float]:
    """A pronoun keeps the strength of its path, and so does a mention that is alone."""
    table, found = weights()["confidence"], dict(paths)
    for mention, values in signs(mentions, paths, analysis) if len(mentions) > 1 else ():
        margin = sum(table[name] * value for name, value in values.items()) - table["threshold"]
        found[mention.id] = 1 / (1 + math.exp(-margin))
    return found
