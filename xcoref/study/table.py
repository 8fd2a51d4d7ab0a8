"""The long table of labels, for a story or a corpus."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from xcoref.config import unknown
from xcoref.errors import InputError
from xcoref.records.chains import Mention
from xcoref.records.result import Result
from xcoref.records.wording import count_words, wording
from xcoref.study.coding import LISTED
from xcoref.study.dimensions import ALIASES, KEYS, PERIODS, keys_of, missing, value_of
from xcoref.study.intervals import Resampler
from xcoref.study.labels import label
from xcoref.study.named import Use, concept_names, follow_concepts, named_uses

VOICES = ("both", "own", "quoted")
_FIGURES = (
    *("mentions", "quoted", "listed", "articles", "share", "share_low", "share_high"),
    *("concept_mentions", "concept_articles", "all_articles", "words", "per_1000_words"),
)

Cell = tuple[str, ...]  # a value for each key


@dataclass
class _Tally:
    """One label of one concept in one cell."""

    articles: Counter[tuple[str, str]] = field(default_factory=Counter)  # mentions, by topic and doc
    quoted: int = 0
    listed: int = 0


def in_voice(mention: Mention, voice: str) -> bool:
    """Whether a mention counts in a voice. A term in scare quotes is not the outlet's own."""
    return voice == "both" or (mention.quoted or mention.scare_quoted) == (voice == "quoted")


def label_table(
    stories: Iterable[Result],
    by: str | Iterable[str] = "outlet",
    *,
    voice: str = "both",
    listed: bool = False,
) -> list[Sequence[Any]]:
    """A header, then a row for each concept, label and combination of the keys in ``by``.

    With a codebook the concepts are its own. Without one they are the chains, and those of different stories
    are one concept if they have one name. ``stories`` is read twice, so it cannot be a generator.
    """
    keys = keys_of(by)
    if voice not in VOICES:
        raise InputError(unknown("voice", voice, VOICES))
    names = _check(stories, keys, listed)
    tallies: dict[tuple[str, Cell], dict[str, _Tally]] = defaultdict(lambda: defaultdict(_Tally))
    words: Counter[Cell] = Counter()
    articles: Counter[Cell] = Counter()
    for story in stories:
        cells = {a.id: tuple(value_of(k, a, story.topic) or missing(k) for k in keys) for a in story.articles}
        for article in story.articles:
            words[cells[article.id]] += count_words(article.text)
            articles[cells[article.id]] += 1
        for concept, mention in _concepts(story, names):
            if (
                not mention.pronoun
                and in_voice(mention, voice)
                and (mention.coded_by == LISTED or not listed)
            ):
                tally = tallies[concept, cells[mention.doc]][label(mention)]
                tally.articles[story.topic, mention.doc] += 1
                tally.quoted += in_voice(mention, "quoted")
                tally.listed += mention.coded_by == LISTED
    sizes: Counter[str] = Counter()
    for (concept, _), labels in tallies.items():
        sizes[concept] += sum(tally.articles.total() for tally in labels.values())
    # A column of the user's may bear the name of one of ours.
    header = ["concept", "label", *(f"by_{k}" if k in ("concept", "label", *_FIGURES) else k for k in keys)]
    rows: list[Sequence[Any]] = [(*header, *_FIGURES)]
    for concept, cell in sorted(tallies, key=lambda key: (-sizes[key[0]], key)):
        for name, *figures in _figures(tallies[concept, cell]):
            rate = round(1000 * figures[0] / max(words[cell], 1), 3)
            rows.append((concept, name, *cell, *figures, articles[cell], words[cell], rate))
    return rows


def _check(
    stories: Iterable[Result], keys: Sequence[str], listed: bool
) -> Mapping[tuple[str, str], str] | None:
    """Refuse what the stories cannot answer. Returns the name of each chain, or None with a codebook."""
    uses: list[Use] = []
    chains: dict[tuple[str, str], str] = {}
    columns, unfilled, coded = set(), set(keys), False
    for story in stories:
        columns |= {column for article in story.articles for column in article.meta}
        unfilled = {k for k in unfilled if not any(value_of(k, a, story.topic) for a in story.articles)}
        if not (coded := coded or "codebook" in story.settings):
            uses += named_uses(story)
            chains |= {(story.topic, chain.id): chain.name for chain in story.chains}
    for key in sorted(unfilled):
        name = ALIASES.get(key.lower(), key.lower())
        if name not in KEYS:
            raise InputError(unknown("key", key, [*KEYS, *sorted(columns)]))
        if name == "group":
            raise InputError("no article has a group; run again with a column group, or with --outlets FILE")
        if name in PERIODS:
            raise InputError(f"no article has a date that gives its {name}; run again with a column date")
    if listed and not coded:
        raise InputError("only a result with a codebook has listed mentions; run again with --codebook FILE")
    if coded:
        return None
    if len({topic for topic, _ in chains}) < 2:
        return chains
    spelt: dict[str, str] = {}
    names = chains | concept_names(follow_concepts(uses))
    return {chain: spelt.setdefault(wording(name), name) for chain, name in names.items()}


def _concepts(story: Result, names: Mapping[tuple[str, str], str] | None) -> Iterator[tuple[str, Mention]]:
    for chain in story.chains:
        for mention in chain.mentions:
            if concept := mention.code if names is None else names[story.topic, chain.id]:
                yield concept, mention


def _figures(labels: Mapping[str, _Tally]) -> Iterator[list[Any]]:
    totals: Counter[tuple[str, str]] = Counter()
    for tally in labels.values():
        totals.update(tally.articles)
    place = {article: n for n, article in enumerate(sorted(totals))}
    resampler, total = Resampler([totals[article] for article in place]), totals.total()
    for name, tally in sorted(labels.items(), key=lambda item: (-item[1].articles.total(), item[0])):
        count = tally.articles.total()
        interval = resampler.interval({place[article]: n for article, n in tally.articles.items()})
        bounds = [round(bound, 4) for bound in interval] if interval else [None, None]
        counts = [count, tally.quoted, tally.listed, len(tally.articles)]
        yield [name, *counts, round(count / total, 4), *bounds, total, len(totals)]
