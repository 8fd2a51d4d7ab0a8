"""The long tables of labels: their shares, and their differences between groups."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from xcoref.core.errors import InputError
from xcoref.core.records.chains import Mention
from xcoref.study.coding import LISTED
from xcoref.study.contrast import contrasts
from xcoref.study.counts import ArticleKey, Counts, Row, commonest, rounded
from xcoref.study.dimensions import Cell
from xcoref.study.families import families
from xcoref.study.intervals import Tally
from xcoref.study.labels import label
from xcoref.study.selection import Selection, has_voices

log = logging.getLogger(__name__)

_NO_LABEL = "\0"
MOST_ZEROS = 250_000  # rows; without a codebook a corpus has thousands of concepts
_FIGURES = (
    *("mentions", "quoted", "listed", "articles", "share", "share_low", "share_high"),
    *("concept_mentions", "concept_articles", "all_articles", "words", "per_1000_words"),
)


class Labelled(NamedTuple):
    label: str
    quoted: bool
    listed: bool


class Labels:
    """The labels of a selection's concepts, or the families that it names."""

    def __init__(self, selection: Selection) -> None:
        self.families = families(selection.words)
        self.counts = Counts.of_concepts(selection, _labelled)
        self.has_voices = any(map(has_voices, selection.stories))
        self.names_of: Callable[[str], Sequence[str]] = cache(self._names_of)
        used = {concept: self.used(concept) for concept in self.counts.subjects}
        self.concepts = [concept for concept, names in used.items() if names or selection.concepts]
        found = {name for names in used.values() for name in names}
        for family in (family for family in self.families if family.name not in found):
            log.warning("no label holds %s", family.name)

    def _names_of(self, label: str) -> Sequence[str]:
        return [family.name for family in self.families if family.holds(label)] if self.families else [label]

    def used(self, concept: str) -> list[str]:
        """The labels or families that a concept has anywhere, the commonest first."""
        cells = self.counts.facts[concept].values()
        sizes = Counter(name for facts in cells for _, fact in facts for name in self.names_of(fact.label))
        return sorted(sizes, key=lambda name: (-sizes[name], name))

    def tally(self, facts: Iterable[tuple[ArticleKey, Labelled]]) -> Tally:
        return Tally((article, self.names_of(fact.label)) for article, fact in facts)


def _labelled(mention: Mention) -> Labelled:
    return Labelled(label(mention), mention.voice == "quoted", mention.coded_by == LISTED)


def label_table(selection: Selection) -> Iterator[Row]:
    """A header, then a row for each concept, label and cell.

    A period with articles has a row for each of the concept's labels, so that a zero is not taken for a gap.
    A family has one in every cell.
    """
    labels = Labels(selection)
    counts, zeros = labels.counts, 0
    yield counts.header(("concept", "label"), (*_FIGURES, *["labels"] * bool(labels.families)))
    filled = set(counts.articles) if labels.families else counts.dated
    for concept in labels.concepts:
        names = [family.name for family in labels.families] or labels.used(concept)
        zeros += len(names) * len(filled)
        if filled and zeros > MOST_ZEROS and concept != labels.concepts[0]:
            filled = set()
            log.warning(
                "a table takes 250,000 rows of zero, so %r and the smaller concepts have none; "
                "choose among them with --concept",
                concept,
            )
        for cell in sorted(counts.facts[concept].keys() | filled):
            yield from _rows(labels, concept, cell, names if cell in filled else ())


def _rows(labels: Labels, concept: str, cell: Cell, every: Sequence[str]) -> Iterator[Row]:
    counts, facts = labels.counts, labels.counts.facts[concept].get(cell, ())
    tally, members = labels.tally(facts), dict[str, list[Labelled]]()
    for _, fact in facts:
        for name in labels.names_of(fact.label):
            members.setdefault(name, []).append(fact)
    base = tally.mentions, tally.articles, counts.articles[cell], counts.words[cell]
    unused = rounded(*tally.share(_NO_LABEL)[2:]) if every else []  # all absent labels have the same interval
    for name in dict.fromkeys([*tally.names, *every]):
        own = members.get(name, ())
        share = rounded(*tally.share(name)[2:]) if own else unused
        quoted = sum(fact.quoted for fact in own) if labels.has_voices else None
        figures = len(own), quoted, sum(fact.listed for fact in own), len(tally.counts.get(name, ())), *share
        rate = round(1000 * len(own) / max(counts.words[cell], 1), 3)
        family = [commonest((fact.label for fact in own), counted=True)] if labels.families else []
        yield concept, name, *cell, *figures, *base, rate, *family


def contrast_table(selection: Selection) -> Iterator[Row]:
    """A header, then the tested labels: one cell against the other, or each against the rest."""
    labels = Labels(selection)
    cells = sorted(labels.counts.articles)
    if len(cells) < 2:
        raise InputError("a contrast needs two groups of articles; give --by a key that divides them")
    yield (
        *("concept", "label", "first", "second", "first_mentions", "first_total", "first_share"),
        *("second_mentions", "second_total", "second_share", "difference", "difference_low"),
        *("difference_high", "p", "distinctive"),
    )
    for concept in labels.concepts:
        facts = labels.counts.facts[concept]
        for cell in (cell for cell in (cells[:1] if len(cells) == 2 else cells) if cell in facts):
            first = labels.tally(facts[cell])
            second = labels.tally(fact for other in facts if other != cell for fact in facts[other])
            sides = ", ".join(cell), ", ".join(cells[1]) if len(cells) == 2 else "all others"
            for found in contrasts(first, second):
                yield (
                    *(concept, found.name, *sides),
                    *(found.first.mentions, first.mentions, *rounded(found.first.value)),
                    *(found.second.mentions, second.mentions, *rounded(found.second.value)),
                    *(*rounded(*found.difference, found.p), found.distinctive),
                )
