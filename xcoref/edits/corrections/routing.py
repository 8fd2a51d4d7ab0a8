"""Which stories of a corpus a correction goes to. It follows its passages, whatever a story is now called."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from xcoref.core.records.document import Topic
from xcoref.core.records.wording import wording
from xcoref.edits.corrections.file import REFERENCES, describe, title
from xcoref.edits.corrections.history import Correction
from xcoref.edits.corrections.keys import article_key, earlier_keys, squeeze


def share_out(corrections: Sequence[Correction], topics: Iterable[Topic]) -> dict[str, list[Correction]]:
    """Each topic's corrections, in order. ``topics`` may be read twice.

    A correction goes where its articles are. If they have changed, it goes where its passages are, and
    failing that to the story of its name. One that lists nothing goes wherever all that it names occurs.
    """
    if not corrections:
        return {}
    rows = [[row for part in _parts(c) for row in part.get("mentions", ())] for c in corrections]
    homes: list[dict[str, set[str]]] = [{} for _ in corrections]  # by topic, the listed articles that it has
    names = []
    for text in map(_TopicText, topics):
        names.append(text.name)
        for correction, listed, found in zip(corrections, rows, homes, strict=True):
            held = text.articles.intersection(row[1] for row in listed)
            if held or (not listed and text.fits(correction)):
                found[text.name] = held
                text.given_names.add(correction.get("name", ""))
    if lost := [n for n, found in enumerate(homes) if rows[n] and not found]:
        for text in map(_TopicText, topics):
            for n in lost:
                if text.has_passage(corrections[n], {key for row in rows[n] for key in row[2].split()}):
                    homes[n][text.name] = set()
    shares: dict[str, list[Correction]] = {name: [] for name in names}
    for correction, found in zip(corrections, homes, strict=True):
        story = correction.get("story", "")
        if story in found:  # a copy of its article in another story was not what the user corrected
            found = {name: held for name, held in found.items() if name == story or held - found[story]}
        for name in found or shares.keys() & {story}:
            shares[name].append(correction)
    return shares


def unplaced(corrections: Sequence[Correction], shares: Mapping[str, Sequence[Correction]]) -> list[str]:
    """A warning for each correction that no topic was given."""
    taken = {id(correction) for share in shares.values() for correction in share}
    return [
        f"correction {number} ({describe(correction)}) matches no topic"
        for number, correction in enumerate(corrections, 1)
        if id(correction) not in taken and not correction.get("off")
    ]


def _parts(correction: Correction) -> list[Any]:
    """The correction, and each chain that it describes by more than a name."""
    chains = (correction[key] for key in REFERENCES if key in correction)
    return [correction, *(chain for chain in chains if not isinstance(chain, str))]


class _TopicText:
    def __init__(self, topic: Topic) -> None:
        self.name = topic.name
        self.articles = {article_key(article.text) for article in topic.articles}
        self.given_names: set[str] = set()  # a later correction may name a chain by one of these
        self._texts = [article.text for article in topic.articles]
        self._keys: dict[str, set[str]] = {}

    @cached_property
    def _squeezed(self) -> str:
        return squeeze("\0".join(self._texts))

    def fits(self, correction: Correction) -> bool:
        quotes = [quote for part in _parts(correction) for quote in part.get("examples", ())]
        quotes += [correction["mention"]] if "mention" in correction else []
        if quotes:
            return any(squeeze("".join(quote[1:])) in self._squeezed for quote in quotes)
        named = [title(correction[key]) for key in (*REFERENCES, "wording") if key in correction]
        lowered = self._squeezed.lower()
        return "story" not in correction and all(
            name in self.given_names or squeeze(wording(name)) in lowered for name in named
        )

    def has_passage(self, correction: Correction, keys: set[str]) -> bool:
        """Mentions are not known yet, so the correction's own wordings say where to look for its keys."""
        texts = [title(correction[key]) for key in ("mention", "wording") if key in correction]
        texts += [text for part in _parts(correction) for text in part.get("wordings", ())]
        return any(not keys.isdisjoint(self._keys_of(text)) for text in texts)

    def _keys_of(self, phrase: str) -> set[str]:
        if phrase not in self._keys:
            pattern = re.compile(r"\s+".join(map(re.escape, phrase.split())), re.IGNORECASE)
            spans = ((text, *found.span()) for text in self._texts for found in pattern.finditer(text))
            self._keys[phrase] = {key for span in spans for key in earlier_keys(*span)}
        return self._keys[phrase]
