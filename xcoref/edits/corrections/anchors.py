"""Finding the mentions that a correction names, by their text and context. Ids and offsets play no part."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from xcoref.core.records.chains import Mention
from xcoref.core.records.result import Result
from xcoref.core.records.wording import wording
from xcoref.edits.corrections.keys import article_key, earlier_keys, mention_keys, squeeze

Rows = Iterable[Sequence[str]]  # [document, the key of its text, the keys of some of its mentions]


class Anchors:
    def __init__(self, result: Result) -> None:
        self.texts = {article.id: article.text for article in result.articles}
        self.article_keys = {doc: article_key(text) for doc, text in self.texts.items()}
        self._keyed_docs = {key: doc for doc, key in reversed(self.article_keys.items())}
        self.in_doc: dict[str, list[Mention]] = {doc: [] for doc in self.texts}
        self._worded: dict[str, list[Mention]] = {}
        self._keys: dict[str, dict[str, Mention]] = {}
        self._referents: dict[str, list[Mention]] = {}
        for mention in result.mentions:
            self.in_doc[mention.doc].append(mention)
            self._worded.setdefault(wording(mention.text), []).append(mention)
            self._referents.setdefault(mention.referent, []).append(mention)

    def worded(self, text: str) -> list[Mention]:
        """Every mention with the wording of ``text``."""
        return self._worded.get(wording(text), [])

    def named_referent(self, name: str) -> list[Mention]:
        """The mentions of every referent with that name."""
        groups = self._referents.values()
        return [m for group in groups if wording(group[0].referent_name) == wording(name) for m in group]

    def keys(self, doc: str) -> dict[str, Mention]:
        if doc not in self._keys:
            self._keys[doc] = mention_keys(self.texts[doc], self.in_doc[doc])
        return self._keys[doc]

    def listed(self, rows: Rows) -> list[Mention]:
        """The listed mentions that are still found, in order."""
        found: dict[int, Mention] = {}
        for doc, key, keys in rows:
            # A renamed file or a renumbered row is known by its text, and an edited article by its passages.
            here = doc if self.article_keys.get(doc) == key else self._keyed_docs.get(key)
            known = self._passages(doc, keys.split()) if here is None else self.keys(here)
            found |= {known[k].id: known[k] for k in keys.split() if k in known}
        return [found[n] for n in sorted(found)]

    def _passages(self, doc: str, keys: Sequence[str]) -> dict[str, Mention]:
        """The mentions with these keys, in the article that has most of them."""
        if doc in self.texts and self.keys(doc).keys() >= {*keys}:
            return self.keys(doc)
        holders = {key: self._every_key.get(key, {}) for key in keys}
        counts = Counter(other for found in holders.values() for other in found)
        best = max(counts, key=lambda other: (counts[other], other == doc), default="")
        return {key: found[best] for key, found in holders.items() if best in found}

    @cached_property
    def _every_key(self) -> dict[str, dict[str, Mention]]:
        index: dict[str, dict[str, Mention]] = {}
        for doc, text in self.texts.items():
            earlier = {
                key: m for m in reversed(self.in_doc[doc]) for key in earlier_keys(text, m.start, m.end)
            }
            for key, mention in (earlier | self.keys(doc)).items():
                index.setdefault(key, {})[doc] = mention
        return index

    def quoted(self, quotes: Iterable[Sequence[str]]) -> list[Mention]:
        """The mentions that are still found, in the order of their quotes."""
        return [mention for quote in quotes if (mention := self._find(quote))]

    @cached_property
    def _squeezed(self) -> dict[str, str]:
        return {doc: squeeze(text) for doc, text in self.texts.items()}

    def _find(self, quote: Sequence[str]) -> Mention | None:
        before, text, after = map(squeeze, quote[1:])
        passage = before + text + after
        # The named document first; any other will do, since files get renamed and rows renumbered.
        for doc in sorted(self.texts, key=lambda doc: doc != quote[0]):
            if passage in self._squeezed[doc]:
                whole = self.texts[doc]
                for m in self.in_doc[doc]:
                    if (
                        squeeze(m.text) == text
                        and squeeze(whole[: m.start]).endswith(before)
                        and squeeze(whole[m.end :]).startswith(after)
                    ):
                        return m
        return None
