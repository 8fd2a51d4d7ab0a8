"""Draws a chart for a journal: 170 mm wide, legible in grey, with its intervals and its base counts."""

from __future__ import annotations

import io
import math
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from xcoref.core.records.wording import printable
from xcoref.study.intervals import Estimate, Tally

# Okabe and Ito's colours, which colour-blind readers tell apart, each with its own shape.
_STYLES = tuple(
    zip(("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#000000"), "osD^vP", strict=True)
)
MOST_LINES = len(_STYLES)
_WIDTH, _INCH = 170, 25.4  # millimetres, as are all lengths here
_LINE = 3.4  # the height of a line of small text
_SOFT = "#555555"
_MOST_PRINTED = 24  # periods whose base counts fit as numbers
_SETTINGS = {
    "font.size": 8,
    "axes.titlesize": 8,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e3e3e3",
    "xtick.labelsize": 7,
    "ytick.labelsize": 7,
    "text.parse_math": False,  # the text between two dollar signs is no formula
    "svg.fonttype": "none",
    "svg.hashsalt": "xcoref",
    "pdf.fonttype": 42,  # journals refuse Type 3 fonts
}
_METADATA: dict[str, dict[str, str | None]] = {
    "svg": {"Creator": "xcoref", "Date": None},
    "pdf": {"Creator": "xcoref", "CreationDate": None},
    "png": {"Software": "xcoref"},
}


class Measure(NamedTuple):
    name: str
    of: Callable[[Tally], Estimate]
    signed: bool = False  # a difference of shares, in points


@dataclass(frozen=True)
class Chart:
    title: str
    subtitle: str
    note: str
    periods: Sequence[str]  # without any, each group is a row
    groups: Mapping[str, Mapping[str, Tally]]  # by group, then by period or ""
    measures: Sequence[Measure] = ()
    panels_are_groups: bool = False  # and the measures are lines; else the other way round


def draw(chart: Chart, format: str) -> bytes:
    from matplotlib import style
    from matplotlib.figure import Figure

    with style.context(["default", _SETTINGS]):
        head = [(_wrapped(chart.title, 72), 10, "bold"), (_wrapped(chart.subtitle, 108), 8, "normal")]
        note = _wrapped(chart.note, 125)
        above, below = 3 + sum(_lines(text) * size * 0.45 for text, size, _ in head), 2 + _LINE * _lines(note)
        figure = Figure(layout="constrained")
        height = above + below + (_over_time(figure, chart) if chart.periods else _in_rows(figure, chart))
        figure.set_size_inches(_WIDTH / _INCH, height / _INCH)
        figure.set_layout_engine("constrained", rect=(0, below / height, 0.99, 1 - (above + below) / height))
        top = height - 1.5
        for text, size, weight in head:
            figure.text(0.008, top / height, text, size=size, weight=weight, va="top")
            top -= _lines(text) * size * 0.45
        figure.text(0.008, 1 / height, note, size=7, color=_SOFT, va="bottom")
        out = io.BytesIO()
        figure.savefig(out, format=format, dpi=300, metadata=_METADATA[format])
    return out.getvalue()


def _over_time(figure: Any, chart: Chart) -> float:
    """Panels one above the other, with the base counts beneath. Returns their height."""
    groups, measures, periods = list(chart.groups), chart.measures, chart.periods
    if chart.panels_are_groups:
        panels = [(group, [(measure.name, measure, group) for measure in measures]) for group in groups]
    else:
        panels = [(measure.name, [(group, measure, group) for group in groups]) for measure in measures]
    panel = 36.0 if len(panels) > 1 else 60.0
    base = _LINE * 1.25 * len(groups) * (1 if len(periods) <= _MOST_PRINTED / 2 else 2)
    *axes, table = figure.subplots(
        len(panels) + 1, sharex=True, height_ratios=[panel - 6] * len(panels) + [base]
    )
    for axis, (title, lines) in zip(axes, panels, strict=True):
        axis.set_title(_wrapped(title, 90))
        for n, (_, measure, group) in enumerate(lines):
            # The lines stand a little apart, so that their intervals do not hide each other.
            shift = (n - (len(lines) - 1) / 2) * min(0.018 * len(periods), 0.6 / len(lines))
            points = [measure.of(chart.groups[group].get(period) or Tally()) for period in periods]
            places = [place + shift for place in range(len(periods))]
            values = [math.nan if point.value is None else point.value for point in points]
            axis.plot(places, values, color=_STYLES[n][0], linewidth=1)
            _marks(axis, places, points, n, size=4 if len(periods) <= _MOST_PRINTED else 2.5)
    _scale([(axis, axis.yaxis, lines[0][1]) for axis, (_, lines) in zip(axes, panels, strict=True)])
    _base_counts(table, chart)
    shown = range(0, len(periods), math.ceil(len(periods) * (max(map(len, periods)) + 2) / 90))
    table.set_xticks(shown, [printable(periods[n]) for n in shown])
    table.set_xlim(-0.5, len(periods) - 0.5)
    axes[-1].tick_params(labelbottom=True)
    return panel * len(panels) + base + 14 + _key(axes[0], [name for name, _, _ in panels[0][1]])


def _base_counts(axis: Any, chart: Chart) -> None:
    """A row for each group: numbers under the periods, or bars where those are too many."""
    periods = chart.periods
    most = max(tally.mentions for tallies in chart.groups.values() for tally in tallies.values())
    for row, tallies in enumerate(chart.groups.values()):
        found = [tallies.get(period) or Tally() for period in periods]
        if len(periods) > _MOST_PRINTED:
            heights = [-0.85 * tally.mentions / most for tally in found]
            axis.bar(range(len(periods)), heights, bottom=row + 0.45, color="#999999")
            continue
        for place, tally in enumerate(found):
            text = _base(tally).replace(" ", " " if len(periods) <= _MOST_PRINTED / 2 else "\n")
            axis.text(
                place, row, text, ha="center", va="center", size=7 if len(periods) < 9 else 6, in_layout=False
            )
    title = (
        f"Mentions (the tallest bar is {most:,})" if len(periods) > _MOST_PRINTED else "Mentions (articles)"
    )
    axis.set_title(title, size=7, weight="normal", color=_SOFT, pad=2)
    axis.set_yticks(range(len(chart.groups)), _distinct(list(chart.groups), 22))
    axis.set_ylim(len(chart.groups) - 0.5, -0.5)
    axis.tick_params(length=0, labelbottom=False)
    axis.spines[:].set_visible(False)


def _in_rows(figure: Any, chart: Chart) -> float:
    """A row for each group and a panel for each measure. Returns their height."""
    tallies = [periods[""] for periods in chart.groups.values()]
    axes = figure.subplots(1, len(chart.measures), sharey=True, squeeze=False)[0]
    titles = [_wrapped(measure.name, 56 // len(axes)) for measure in chart.measures]
    for axis, measure, title in zip(axes, chart.measures, titles, strict=True):
        axis.set_title(title)
        _marks(axis, range(len(tallies)), list(map(measure.of, tallies)), 0, upright=False)
        axis.grid(axis="y", linewidth=0.4)
        axis.tick_params(axis="y", length=0)
    _scale(
        [(axis, axis.xaxis, measure) for axis, measure in zip(axes, chart.measures, strict=True)],
        9 // len(axes) + 1,
    )
    names = [_wrapped(name, 32) for name in chart.groups]
    axes[0].set_yticks(range(len(names)), names)
    axes[0].set_ylim(len(names) - 0.5, -0.5)
    bases = axes[-1].secondary_yaxis("right")
    bases.set_yticks(range(len(names)), list(map(_base, tallies)))
    bases.tick_params(length=0)
    bases.spines[:].set_visible(False)
    axes[-1].annotate(
        "Mentions\n(articles)",
        (1, 1),
        (4, 3),
        xycoords="axes fraction",
        textcoords="offset points",
        size=7,
        color=_SOFT,
    )
    return 14 + _LINE * max(map(_lines, titles)) + len(names) * (1.6 + _LINE * max(map(_lines, names)))


def _marks(
    axis: Any,
    places: Sequence[float],
    points: Sequence[Estimate],
    style: int,
    upright: bool = True,
    size: float = 4,
) -> None:
    """A point without an interval is hollow."""
    colour, shape = _STYLES[style]
    for place, (value, low, high) in zip(places, points, strict=True):
        if value is None:
            continue
        if low is not None:
            (axis.vlines if upright else axis.hlines)(place, low, high, color=colour, linewidth=0.8)
        fill = "white" if low is None else colour
        x, y = (place, value) if upright else (value, place)
        axis.plot(x, y, shape, color=colour, markerfacecolor=fill, markersize=size, clip_on=False, zorder=3)


def _scale(panels: Sequence[tuple[Any, Any, Measure]], ticks: int = 5) -> None:
    """All shares have one scale from zero, so that panels can be compared."""
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    top = max(scale.get_data_interval()[1] for _, scale, measure in panels if not measure.signed)
    for axis, scale, measure in panels:
        name = scale.axis_name
        low, high = scale.get_data_interval()
        limits = (
            (min(low, 0) - 0.04, max(high, 0) + 0.04)
            if measure.signed
            else (0, min(max(1.06 * top, 0.05), 1))
        )
        axis.set(**{f"{name}lim": limits})
        scale.set_major_locator(MaxNLocator(ticks, steps=[1, 2, 5, 10]))
        scale.set_major_formatter(_points if measure.signed else PercentFormatter(1, decimals=0))
        axis.grid(axis=name)
        if measure.signed:
            (axis.axhline if name == "y" else axis.axvline)(0, color=_SOFT, linewidth=0.7)


def _key(axis: Any, names: Sequence[str]) -> float:
    """Names the lines above the first panel. Returns the key's height."""
    from matplotlib.lines import Line2D
    from matplotlib.transforms import ScaledTranslation

    names = [_wrapped(name, 45) for name in names]
    columns = max(100 // (max(map(len, names)) + 7), 2)
    marks = [
        Line2D([], [], color=colour, marker=shape, markersize=4) for colour, shape in _STYLES[: len(names)]
    ]
    axis.legend(
        marks,
        names,
        loc="lower left",
        bbox_to_anchor=(0, 1),
        ncols=columns,
        frameon=False,
        bbox_transform=axis.transAxes + ScaledTranslation(0, 8 / _INCH, axis.figure.dpi_scale_trans),
        borderaxespad=0,
        borderpad=0,
    )
    return math.ceil(len(names) / columns) * (1 + _LINE * max(map(_lines, names)))


def _points(value: float, _: int) -> str:
    return f"{100 * value:+.0f}".replace("-", "−") if round(100 * value) else "0"


def _base(tally: Tally) -> str:
    return f"{tally.mentions:,} ({tally.articles:,})" if tally.mentions else "0"


def _distinct(names: Sequence[str], length: int) -> list[str]:
    """Long names lose their middle, unless two would then be alike."""
    short = [
        name if len(name) <= length else f"{name[: length // 2]}…{name[1 - length // 2 :]}" for name in names
    ]
    return list(map(printable, short if len(set(short)) == len(short) else names))


def _wrapped(text: str, width: int) -> str:
    return textwrap.fill(printable(text), width)


def _lines(text: str) -> int:
    return text.count("\n") + 1
