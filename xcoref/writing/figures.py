"""What the charts of labels and of portrayal show: their figures, and the words that explain them."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from xcoref.core.config import unknown
from xcoref.core.errors import InputError
from xcoref.core.records.wording import plural
from xcoref.study.counts import Counts
from xcoref.study.dimensions import Cell, listed
from xcoref.study.intervals import FEWEST_ARTICLES, Estimate, Tally
from xcoref.study.selection import Selection
from xcoref.study.table import Labels
from xcoref.study.tone import NOT_MEASURED, NotMeasured, count_stances, portrayal_tally
from xcoref.writing.drawing import MOST_LINES, Chart, Measure, draw
from xcoref.writing.folder import write_files
from xcoref.writing.tabulation import check_options

CHARTS = ("labels", "tone")
SUFFIXES = (".svg", ".pdf", ".png")
_USUAL_LABELS = 4
_MOST_ROWS, _MOST_PANELS, _MOST_PERIODS = 30, 4, 400
_VOICES = {"own": "the outlets’ own voice", "quoted": "quotations", "both": "own voice and quotations"}


def save_chart(selection: Selection, table: str, name: str | os.PathLike[str]) -> None:
    path = Path(name)
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"{path}: a chart's name must end in {' or '.join(SUFFIXES)}")
    write_files({path: chart(selection, table, path.suffix)})


def chart(selection: Selection, table: str, suffix: str) -> bytes:
    return draw(plan(selection, table), suffix.lower().removeprefix("."))


def plan(selection: Selection, table: str) -> Chart:
    if table not in CHARTS:
        raise InputError(unknown("chart", table, CHARTS))
    check_options(selection, table)
    return _labels(selection) if table == "labels" else _portrayal(selection)


def _labels(selection: Selection) -> Chart:
    labels = Labels(selection)
    concept = _the_concept(labels.concepts)
    names, notes = [family.name for family in labels.families], []
    if len(names) > MOST_LINES:
        raise InputError(f"a chart compares up to {MOST_LINES} words, not {len(names)}")
    if names:
        notes.append("A word counts every label that holds it.")
    else:
        used = labels.used(concept)
        names = used[:_USUAL_LABELS]
        if len(used) > len(names):
            notes.append(f"These are the {len(names)} commonest of {len(used):,} labels.")
    tallies = {cell: labels.tally(facts) for cell, facts in labels.counts.facts[concept].items()}
    measures = [Measure(name, _share(name)) for name in names]
    chart = _arranged(labels.counts, tallies, _MOST_PANELS, notes)
    return _headed(chart, f"Labels for {concept}", "Share of the concept’s mentions", measures, True)


def _portrayal(selection: Selection) -> Chart:
    counts = count_stances(selection)
    concept = _the_concept(counts.subjects)
    tallies = {cell: portrayal_tally(stances) for cell, stances in counts.facts[concept].items()}
    measured = sum(tally.mentions for tally in tallies.values())
    if not measured:
        raise NotMeasured(f"the portrayal of {concept!r} was {NOT_MEASURED}")
    notes = ["The other mentions are neutral. The balance is the positive share less the negative."]
    if lacking := sum(map(len, counts.facts[concept].values())) - measured:
        notes.append(f"Portrayal was {NOT_MEASURED} for {plural(lacking, 'further mention')}.")
    measures = [
        Measure("Negative", _share("negative")),
        Measure("Positive", _share("positive")),
        Measure("Balance, in points", lambda tally: tally.balance("positive", "negative"), signed=True),
    ]
    subtitle = "Share of mentions in a negative or a positive sentence"
    chart = _arranged(counts, tallies, MOST_LINES, notes)
    return _headed(chart, f"Portrayal of {concept}", subtitle, measures, False)


def _headed(chart: Chart, title: str, subtitle: str, measures: Sequence[Measure], by_group: bool) -> Chart:
    title, subtitle = title + chart.title, f"{subtitle}, {chart.subtitle}"
    return replace(chart, title=title, subtitle=subtitle, measures=measures, panels_are_groups=by_group)


def _share(name: str) -> Callable[[Tally], Estimate]:
    return lambda tally: Estimate(*tally.share(name)[2:])


def _the_concept(concepts: Sequence[str]) -> str:
    if not concepts:
        raise InputError("there is no mention to chart; check --concept, --words, --voice and --only")
    if len(concepts) > 1:
        raise InputError(f"a chart shows one concept; give --concept one such as {', '.join(concepts[:8])}")
    return concepts[0]


def _arranged(counts: Counts[Any], tallies: Mapping[Cell, Tally], most: int, notes: list[str]) -> Chart:
    """A chart without its measures. Over time it takes the ``most`` largest groups, and says so."""
    division, selection = counts.division, counts.selection
    if len(division.periods) > 1:
        raise InputError("a chart takes one period of time in --by")
    periods = division.timeline(counts.described.values()) if division.periods else []
    if len(periods) > _MOST_PERIODS:
        raise InputError(
            f"a chart takes {_MOST_PERIODS} periods, not {len(periods):,}; choose a longer one in --by"
        )
    groups: dict[str, dict[str, Tally]] = {}
    undated = 0
    for cell, tally in tallies.items():
        if periods and not division.is_dated(cell):
            undated += tally.mentions
        elif tally.mentions:
            name = ", ".join(v for n, v in enumerate(cell) if n not in division.periods) or "All articles"
            groups.setdefault(name, {})[cell[division.periods[0]] if periods else ""] = tally
    if not groups:
        raise InputError("no mention to chart has a date; leave the period out of --by")
    largest = sorted(groups, key=lambda name: (-sum(t.mentions for t in groups[name].values()), name))
    shown = largest[: most if periods else _MOST_ROWS]
    if omitted := largest[len(shown) :]:
        keys = " and ".join(k for n, k in enumerate(division.keys) if n not in division.periods)
        mentions = plural(sum(t.mentions for name in omitted for t in groups[name].values()), "mention")
        notes.append(
            f"Of {len(groups)} values of {keys}, the chart shows the {len(shown)} with the most mentions, "
            f"and omits {len(omitted)} more with {mentions}."
        )
    if undated:
        notes.append(f"Left out for lack of a date: {plural(undated, 'mention')}.")
    articles = [tally.articles for name in shown for tally in groups[name].values()]
    if max(articles) >= FEWEST_ARTICLES:
        notes.append("Bars are 95% intervals from resampling articles.")
    if min(articles) < FEWEST_ARTICLES:
        notes.append(f"A hollow mark rests on fewer than {FEWEST_ARTICLES} articles, and has no interval.")
    chosen = {value.casefold(): n for n, value in enumerate(listed(selection.only))}
    shown.sort(key=lambda name: (chosen.get(name.casefold(), 0), name))
    return Chart(
        title=f", by {' and '.join(division.keys)}" if division.keys else "",
        subtitle=f"counting {_VOICES[selection.voice]}" + ", listed mentions only" * selection.listed,
        note=" ".join([*notes, "Pronouns are not counted."]),
        periods=periods,
        groups={name: groups[name] for name in shown},
    )
