"""The long table of tone and portrayal: how each concept is worded, and how its sentences treat it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from xcoref.core.errors import InputError
from xcoref.core.records.chains import Mention
from xcoref.core.records.evidence import PORTRAYALS
from xcoref.study.counts import ArticleKey, Counts, Row, commonest, rounded
from xcoref.study.intervals import Tally
from xcoref.study.labels import label
from xcoref.study.selection import Selection

TONES = ("blame", "praise")
NOT_MEASURED = "not measured"

_ENDINGS = ("", "_share", "_low", "_high")
_FIGURES = (
    *("mentions", "articles", "all_articles", "tone_mentions"),
    *(tone + ending for tone in TONES for ending in _ENDINGS),
    *("portrayal_mentions", "portrayal_articles"),
    *(portrayal + ending for portrayal in PORTRAYALS for ending in _ENDINGS),
    *("balance", "balance_low", "balance_high", "blame_labels", "praise_labels", "note"),
)


class NotMeasured(InputError):
    """The result lacks the field that was asked for."""


class Stance(NamedTuple):
    """A mention's tone and portrayal, each None where it was not measured."""

    tone: str | None
    portrayal: str | None
    label: str  # of a loaded wording


Stances = Sequence[tuple[ArticleKey, Stance]]


def tone_of(mention: Mention) -> str | None:
    return mention.tone or (None if mention.tone_probability is None else "")


def check_measured(selection: Selection) -> None:
    """A user's correction can give a mention a tone, but that measures no other mention."""
    for story in selection.stories:
        if any(tone_of(m) is not None or m.portrayal for m in (story.unedited or story).mentions):
            return
    raise NotMeasured(
        f"tone and portrayal were {NOT_MEASURED} in this result; run it again with the default method "
        "and without --evidence rules"
    )


def count_stances(selection: Selection) -> Counts[Stance]:
    def stance(mention: Mention) -> Stance:
        return Stance(tone_of(mention), mention.portrayal or None, label(mention) if mention.tone else "")

    check_measured(selection)
    return Counts.of_concepts(selection, stance)


def portrayal_tally(stances: Stances) -> Tally:
    return Tally((article, [s.portrayal]) for article, s in stances if s.portrayal)


def tone_table(selection: Selection) -> Iterator[Row]:
    """A header, then a row for each concept and cell. Every period with articles has one."""
    counts = count_stances(selection)
    yield counts.header(("concept",), _FIGURES)
    for concept in counts.subjects:
        cells = counts.facts[concept]
        portrayed = any(stance.portrayal for stances in cells.values() for _, stance in stances)
        for cell in sorted(cells.keys() | counts.dated):
            stances = cells.get(cell, ())
            base = len(stances), len({article for article, _ in stances}), counts.articles[cell]
            yield concept, *cell, *base, *_figures(stances, portrayed)


def _figures(stances: Stances, portrayed: bool) -> Iterator[object]:
    """A field that none of the mentions has gives empty cells, and a note."""
    tones = Tally((article, [s.tone]) for article, s in stances if s.tone is not None)
    portrayals = portrayal_tally(stances)
    has = {"tone": tones.totals or not stances, "portrayal": portrayals.totals or (portrayed and not stances)}
    yield from [tones.mentions, *_shares(tones, TONES)] if has["tone"] else [None] * 9
    if has["portrayal"]:
        yield from (portrayals.mentions, portrayals.articles, *_shares(portrayals, PORTRAYALS))
        yield from rounded(*portrayals.balance("positive", "negative"))
    else:
        yield from [None] * 17
    yield from (commonest((s.label for _, s in stances if s.tone == tone), counted=True) for tone in TONES)
    lacking = " and ".join(field for field, measured in has.items() if not measured)
    yield f"{lacking} {NOT_MEASURED}" if lacking else ""


def _shares(tally: Tally, names: Sequence[str]) -> Iterator[float | None]:
    for share in map(tally.share, names):
        yield from (share.mentions, *rounded(*share[2:]))
