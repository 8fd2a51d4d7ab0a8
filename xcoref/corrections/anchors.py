"""Finding the mentions that a correction names, by their text and context. Ids and offsets play no part."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from xcoref.corrections.file import REFERENCES, title
from xcoref.corrections.history import Correction
from xcoref.corrections.keys import article_key, mention_keys, squeeze
from xcoref.records.chains import Mention
from xcoref.records.document import Topic
from xcoref.records.result import Result
from xcoref.records.wording import wording

Rows = Iterable[Sequence[str]]  # [document, the key of its text, the keys of some of its mentions]


class Anchors:
    def __init__(self, result: Result) -> None:
        self.texts = {article.id: article.text for article in result.articles}
        self.article_keys = {doc: article_key(text) for doc, text in self.texts.items()}
        self._keyed_docs = {key: doc for doc, key in reversed(self.article_keys.items())}
        self._squeezed = {doc: squeeze(text) for doc, text in self.texts.items()}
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
        found = set()
        for doc, key, keys in rows:
            # A renamed file or a renumbered row is known by its text, and an edited article by its id.
            here = doc if self.article_keys.get(doc) == key else self._keyed_docs.get(key, doc)
            if here in self.texts:
                found |= {self.keys(here)[k] for k in keys.split() if k in self.keys(here)}
        return sorted(found, key=lambda m: m.id)

    def quoted(self, quotes: Iterable[Sequence[str]]) -> list[Mention]:
        """The mentions that are still found, in the order of their quotes."""
        return [mention for quote in quotes if (mention := self._find(quote))]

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


def count_keys(rows: Rows) -> int:
    return sum(len(row[2].split()) for row in rows)


def for_topic(corrections: Sequence[Correction], topic: Topic) -> list[Correction]:
    """The corrections that concern one topic of a corpus.

    It has the name of their story, or holds an article they list, a passage they quote, or all they name.
    """
    texts = squeeze("\0".join(article.text for article in topic.articles))
    keys = {article_key(article.text) for article in topic.articles}
    lowered, names, chosen = texts.lower(), set(), []
    for correction in corrections:
        chains = [correction[key] for key in REFERENCES if key in correction]
        parts = [part for part in (correction, *chains) if not isinstance(part, str)]
        quotes = [quote for part in parts for quote in part.get("examples", ())]
        quotes += [correction["mention"]] if "mention" in correction else []
        if listed := {row[1] for part in parts for row in part.get("mentions", ())}:
            concerned = not keys.isdisjoint(listed)
        elif quotes:
            concerned = any(squeeze("".join(quote[1:])) in texts for quote in quotes)
        else:
            named = [*map(title, chains), correction.get("wording", "")]
            concerned = "story" not in correction and all(
                name in names or squeeze(wording(name)) in lowered for name in named
            )
        if concerned or correction.get("story") == topic.name:
            chosen.append(correction)
            names.add(correction.get("name"))
    return chosen
