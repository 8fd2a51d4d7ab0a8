"""Turns a merge into a link: its rule, a score that says how often such links are right, and its reason."""

from __future__ import annotations

from collections import defaultdict

from xcoref.cascade.partition import Link
from xcoref.methods.default.identity.readings import Reading
from xcoref.methods.default.identity.vocabulary import Vocabulary


class Reasons:
    """``part`` names what a sieve compares, and so its rules: "head" gives same-head and like-head."""

    def __init__(self, vocabulary: Vocabulary, part: str) -> None:
        self._keys, self._part = vocabulary.keys, part

    def same_word(self, a: Reading, b: Reading, margin: float) -> Link:
        ours, theirs = _word(a), _word(b)
        alike = ours.lower() == theirs.lower()
        said = f"both say “{ours}”" if alike else f"“{ours}” and “{theirs}” have one root"
        reason = f"{said}, {self._company(a, b) or 'and nothing tells them apart'}"
        return Link(a.mention, b.mention, f"same-{self._part}", min(0.7 + margin / 2, 0.9), reason)

    def like_words(self, a: Reading, b: Reading, margin: float) -> Link:
        if a.meaning and b.meaning:
            rule, said = f"like-{self._part}", f"“{_word(a)}” and “{_word(b)}” are used alike"
        else:
            rule, said = "like-context", "the articles say the same of both"
        reason = f"{said}, {self._company(a, b) or 'going by their whole chains'}"
        return Link(a.mention, b.mention, rule, min(0.5 + margin, 0.8), reason)

    def _company(self, a: Reading, b: Reading) -> str:
        """The two words that the contexts share most, as the first article has them."""
        weights: dict[str, float] = defaultdict(float)
        for feature, weight in a.context.items():
            if feature in b.context:
                weights[feature[1]] += weight * b.context[feature]
        document = a.mention.document
        keys = self._keys[document]
        # The last word of a name is the one that readers know it by.
        spelt = {keys[i]: document.tokens[i].text for i in document.sentences[a.head.sentence]}
        best = sorted(weights, key=lambda key: -weights[key])[:2]
        shared = " and ".join(f"“{spelt.get(key, key)}”" for key in best)
        return shared and f"near {shared}"


def _word(reading: Reading) -> str:
    """The word that matched, as the article has it: of "Monday night", the weekday."""
    return next((t.text for t in reading.mention.tokens if t.text.lower() == reading.key), reading.head.text)
