"""The mentions that the study's page counts, packed with their sentences for assets/study/data.js."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from xcoref.core.records.chains import Mention
from xcoref.core.records.result import Result
from xcoref.study.codebook import Codebook
from xcoref.study.coding import codebook_of
from xcoref.study.labels import label
from xcoref.study.methods import Methods
from xcoref.study.selection import Selection
from xcoref.study.tone import NotMeasured, check_measured, tone_of
from xcoref.writing.page import Numbering
from xcoref.writing.study_survey import Collector, Survey

NAMED_SHOWN = 30
# A larger corpus has the sentences of every nth article, and of loaded wordings. The app fetches the others.
_CHARACTERS = 3_000_000
_AROUND = 300  # characters on each side of a mention in a very long sentence
_LEADING = 6  # named concepts among the findings of a study without a codebook
# What many mentions have in common. Tone and portrayal are None where they were not measured.
_KIND = ("voice", "quoted", "scareQuoted", "reported", "tone", "portrayal", "how")


class MentionRow(NamedTuple):
    """A mention. All but its id and its place in the sentence are positions in a ``RowPacker``'s lists."""

    sentence: int
    id: int
    start: int
    length: int
    chain: int
    label: int
    speaker: int
    kind: int


class RowPacker:
    """The sentences, words and kinds that some rows share."""

    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self.sentences, self.texts, self.kinds = Numbering(), Numbering({"": 0}), Numbering()

    def row(self, topic: str, chain: str, m: Mention, sentence: str | None) -> MentionRow:
        """``sentence`` is the mention's ``excerpt``, or None to leave it out."""
        place = self.sentences[self._survey.places[topic, m.doc], sentence]
        start, length = (m.start - _window(m).start, m.end - m.start) if sentence else (0, 0)
        speaker = m.speaker and self._survey.speaker_name(topic, m.speaker)
        kind = m.voice, m.quoted, m.scare_quoted, m.reported, tone_of(m), m.portrayal or None, m.coded_by
        texts = self.texts
        return MentionRow(
            place, m.id, start, length, texts[chain], texts[label(m)], texts[speaker], self.kinds[kind]
        )

    def example(self, story: Result, mention: Mention) -> MentionRow:
        chain = next(c for c in story.chains if any(m.id == mention.id for m in c.mentions))
        text = next(article.text for article in story.articles if article.id == mention.doc)
        return self.row(story.topic, chain.id, mention, excerpt(mention, text))

    def data(self) -> dict[str, Any]:
        return {
            "sentences": list(self.sentences),
            "texts": list(self.texts),
            "kinds": [dict(zip(_KIND, kind, strict=True)) for kind in self.kinds],
        }


class ConceptRows(Collector):
    """The mentions of the codebook's concepts and of the named ones, and the sentences of each speaker."""

    def __init__(self, survey: Survey) -> None:
        self.pack, self.methods = RowPacker(survey), Methods()
        self.codebook: Codebook | None = None
        self._survey = survey
        # By a concept's name in the codebook, or its place among the named ones.
        self._rows: dict[str | int, list[MentionRow]] = defaultdict(list)
        self._cited_for: dict[str | int, set[int]] = defaultdict(set)
        self._cited: list[MentionRow] = []
        self._knows_reported = self._has_stances = False

    @cached_property
    def _followed(self) -> Mapping[tuple[str, str], int]:
        named = self._survey.named[:NAMED_SHOWN]
        return {(use.topic, use.chain): n for n, concept in enumerate(named) for use in concept.uses}

    def count(self, story: Result) -> None:
        self.codebook = self.codebook or codebook_of(story)
        self.methods.add(story)
        with suppress(NotMeasured):
            check_measured(Selection([story]))
            self._has_stances = True
        texts = {article.id: article.text for article in story.articles}
        step = 1 + self._survey.characters // _CHARACTERS
        whole = {doc for doc in texts if self._survey.places[story.topic, doc] % step == 0}
        said: dict[tuple[str, int, str], list[tuple[str, Mention, int | None]]] = defaultdict(list)
        for chain in story.chains:
            named = self._followed.get((story.topic, chain.id))
            for m in chain.mentions:
                self._knows_reported |= m.reported or m.reported_probability is not None
                if m.speaker and (m.quoted or m.reported):
                    speaker = self._survey.speaker_name(story.topic, m.speaker)
                    said[m.doc, m.sentence_span[0], speaker].append((chain.id, m, named))
                if (m.code or named is not None) and not m.pronoun:
                    sentence = excerpt(m, texts[m.doc]) if m.tone or m.doc in whole else None
                    row = self.pack.row(story.topic, chain.id, m, sentence)
                    for concept in _concepts(m, named):
                        self._rows[concept].append(row)
        for _, members in sorted(said.items()):
            # As in the table of speakers, a sentence is quoted if any of the speaker's words in it are.
            home, m, _ = min(members, key=lambda member: (not member[1].quoted, member[1].id))
            for concept in {concept for _, one, named in members for concept in _concepts(one, named)}:
                self._cited_for[concept].add(len(self._cited))
            sentence = excerpt(m, texts[m.doc]) if m.doc in whole else None
            self._cited.append(self.pack.row(story.topic, home, m, sentence))

    def data(self) -> dict[str, Any]:
        book, named = self.codebook, self._survey.named[:NAMED_SHOWN]
        include, exclude = (book.include, book.exclude) if book else ({}, {})
        concepts = [
            self._concept(name, name) | {"include": terms, "exclude": exclude[name], "leads": True}
            for name, terms in include.items()
        ]
        largest = [] if book else sorted(named, key=lambda concept: -concept.topics.total())[:_LEADING]
        concepts += [
            self._concept(n, concept.name) | {"leads": any(concept is other for other in largest)}
            for n, concept in enumerate(named)
        ]
        keys: set[str] = set()
        for concept in concepts:  # a named concept may share its name with one of the codebook, or a namesake
            key = str(concept["name"])
            while key in keys:
                key += " (named)"
            concept["key"] = key
            keys.add(key)
        return self.pack.data() | {
            "concepts": concepts,
            "cited": flat(self._cited),
            "knowsReported": self._knows_reported,
            "hasStances": self._has_stances,
        }

    def _concept(self, key: str | int, name: str) -> dict[str, Any]:
        return {
            "name": name,
            "mentions": flat(sorted(self._rows[key])),
            "cited": sorted(self._cited_for[key]),
        }


def excerpt(mention: Mention, text: str) -> str:
    return text[_window(mention)]


def _window(mention: Mention) -> slice:
    first, stop = mention.sentence_span
    if stop - first > 3 * _AROUND:
        return slice(max(first, mention.start - _AROUND), min(stop, mention.end + _AROUND))
    return slice(first, stop)


def _concepts(mention: Mention, named: int | None) -> Iterator[str | int]:
    if mention.code:
        yield mention.code
    if named is not None:
        yield named


def flat(rows: Iterable[MentionRow]) -> list[int]:
    return [number for row in rows for number in row]


def rows_of(numbers: Sequence[int]) -> Iterator[MentionRow]:
    return map(MentionRow._make, zip(*[iter(numbers)] * len(MentionRow._fields), strict=True))
