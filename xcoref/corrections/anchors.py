"""Finding what a correction names, by wordings and their context. Ids and offsets play no part."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from xcoref.corrections.drafts import Draft, Drafts
from xcoref.corrections.file import Correction, title
from xcoref.records.chains import Mention
from xcoref.records.document import Topic
from xcoref.records.result import Result
from xcoref.records.wording import wording


class NoMatch(Exception):
    """Why a correction does not fit this result."""


class Anchors:
    def __init__(self, result: Result, drafts: Drafts) -> None:
        self._drafts = drafts
        self._texts = {article.id: article.text for article in result.articles}
        self._squeezed = {doc: _squeeze(text) for doc, text in self._texts.items()}
        self._in_doc: dict[str, list[Mention]] = {doc: [] for doc in self._texts}
        self._worded: dict[str, list[Mention]] = {}
        for mention in result.mentions:
            self._in_doc[mention.doc].append(mention)
            self._worded.setdefault(wording(mention.text), []).append(mention)

    def worded(self, text: str) -> list[Mention]:
        """Every mention with the wording of ``text``."""
        return self._worded.get(wording(text), [])

    def quoted(self, quotes: Iterable[Sequence[str]]) -> list[Mention]:
        """The mentions that are still found, in the order of their quotes."""
        return [mention for quote in quotes if (mention := self._find(quote))]

    def chain(self, reference: Any) -> Draft:
        """The chain with most of the reference's examples, or else with its name or wording."""
        name = title(reference)
        if not isinstance(reference, str) and reference.get("examples"):
            holders = [self._drafts.of(m) for m in self.quoted(reference["examples"])]
            if not holders:
                raise NoMatch(f"none of the mentions quoted for “{name}” is found")
        else:
            holders = [d for d in self._drafts.current() if d.chain.name == name][:1]
            holders = holders or [self._drafts.of(m) for m in self.worded(name)]
            if not holders:
                raise NoMatch(f"no chain has the name or wording “{name}”")
        return Counter(holders).most_common(1)[0][0]

    def swallowed(self, reference: Any, draft: Draft) -> bool:
        """Whether the chain that the user saw is now a lesser part of ``draft``."""
        if isinstance(reference, str) or not reference.get("wordings"):
            return False
        nouns = [m for m in draft.mentions if not m.pronoun] or draft.mentions
        counts = Counter(wording(m.text) for m in nouns)
        return 2 * max(counts[wording(text)] for text in reference["wordings"]) < max(counts.values())

    def _find(self, quote: Sequence[str]) -> Mention | None:
        before, text, after = map(_squeeze, quote[1:])
        passage = before + text + after
        # The named document first; any other will do, since files get renamed and rows renumbered.
        for doc in sorted(self._texts, key=lambda doc: doc != quote[0]):
            if passage in self._squeezed[doc]:
                whole = self._texts[doc]
                for m in self._in_doc[doc]:
                    if (
                        _squeeze(m.text) == text
                        and _squeeze(whole[: m.start]).endswith(before)
                        and _squeeze(whole[m.end :]).startswith(after)
                    ):
                        return m
        return None


def for_topic(corrections: Sequence[Correction], topic: Topic) -> list[Correction]:
    """The corrections that concern one topic of a corpus: it holds a passage they quote, or all they name."""
    texts = _squeeze("\0".join(article.text for article in topic.articles))
    lowered, names, chosen = texts.lower(), set(), []
    for correction in corrections:
        chains = [correction[key] for key in ("chain", "into", "from", "to") if key in correction]
        quotes = [
            q for part in (correction, *chains) if not isinstance(part, str) for q in part.get("examples", ())
        ]
        quotes += [correction["mention"]] if "mention" in correction else []
        if quotes:
            concerned = any(_squeeze("".join(quote[1:])) in texts for quote in quotes)
        else:
            named = [*map(title, chains), correction.get("wording", "")]
            concerned = all(name in names or _squeeze(wording(name)) in lowered for name in named)
        if concerned:
            chosen.append(correction)
            names.add(correction.get("name"))
    return chosen


def _squeeze(text: str) -> str:
    """Without white space, which differs between exports of one article."""
    return "".join(text.replace("\ufeff", "").split())
