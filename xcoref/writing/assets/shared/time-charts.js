// Charts over time: lines with intervals, and stacked columns.

const AXIS = 52; // the room for a scale's numbers
const MOST_COUNTED_PERIODS = 60; // with more there is no room for the counts under them

/** The grid of one panel, its periods, and under them a row for each of `bases`. */
function timeAxes(periods, ticks, format, top, height, bases) {
  const step = (WIDTH - MARGIN - AXIS) / periods.length,
    style = { ...SOFT_TEXT, ...CENTRED };
  const x = (n) => AXIS + (n + 0.5) * step,
    y = (value) => top + height * ((ticks.at(-1) - value) / (ticks.at(-1) - ticks[0]));
  const every = Math.ceil((8 + largest(periods.map((period) => widthOf(period, style)))) / step);
  const rows = periods.length > MOST_COUNTED_PERIODS ? [] : bases,
    counts = rows.map(({ values }) => values.map((value) => number(value ?? 0)));
  // Counts that do not fit side by side take turns in several lines.
  const turns = Math.ceil((3 + largest(counts.flat().map((count) => widthOf(count, style)))) / step);
  const baseRow = ({ name, colour }, r) => {
    const y = top + height + 27 + 11 * turns * r;
    return [
      colour
        ? marker(AXIS - 9, y - 3.5, r, true, "", null, colour)
        : svgText(AXIS - 3, y, name, { ...SOFT_TEXT, ...FLUSH_RIGHT }),
      counts[r].map((count, n) => svgText(x(n), y + 11 * (n % turns), count, style)),
    ];
  };
  const inside = (n) => Math.min(x(n), WIDTH - 1 - widthOf(periods[n], style) / 2);
  const elements = [
    ticks.map((value) => [
      svgLine(AXIS, y(value), WIDTH - MARGIN, y(value), value ? GRID : SOFT),
      svgText(AXIS - 6, y(value) + 3.5, format(value), { ...SOFT_TEXT, ...FLUSH_RIGHT }),
    ]),
    periods.map(
      (period, n) =>
        n % every === 0 && svgText(inside(n), top + height + 14, period, { ...style, fill: INK }),
    ),
    rows.map(baseRow),
  ];
  return { elements, x, y, step, bottom: top + height + 18 + 11 * turns * rows.length };
}

/**
 * A panel is {name, lines, bases}. A line is a list of points {period, value, range, enough, tip, open}, in order;
 * it breaks where a period is missing. `bases` has the counts that the points rest on, one for each of `periods`:
 * [{name, values}] for all lines, or {colour, values} for each.
 */
function lineChart(texts, panels, periods, ticks, format) {
  const places = new Map(periods.map((period, n) => [period, n]));
  return chart(texts, (top) => {
    const drawn = panels.map(({ name, lines, bases }) => {
      const title = name ? wrapped(name, WIDTH - AXIS - MARGIN, BOLD) : [],
        head = svgLines(AXIS, top, title, BOLD);
      const axes = timeAxes(
        periods,
        ticks,
        format,
        top + 8 + title.length * lineHeight(),
        panels.length > 1 ? 96 : 190,
        bases,
      );
      top = axes.bottom + 10;
      const curve = (points, n) => {
        // The series stand a little apart, so that their intervals do not hide each other.
        const shift = (n - (lines.length - 1) / 2) * Math.min(6, axes.step / (lines.length + 2));
        const colour = texts.key?.[n]?.colour ?? COLOURS[n % COLOURS.length],
          x = ({ period }) => axes.x(places.get(period)) + shift;
        const follows = (i) => i > 0 && places.get(points[i].period) === places.get(points[i - 1].period) + 1;
        const path = points.map(
          (point, i) => `${follows(i) ? "L" : "M"}${round(x(point))} ${round(axes.y(point.value))}`,
        );
        return [
          svg("path", { d: path.join(""), fill: "none", stroke: colour, "stroke-width": 1.4 }),
          points.map((point) => {
            const { value, range, enough, tip, open } = point;
            return [
              range &&
                svgLine(x(point), axes.y(range[0]), x(point), axes.y(range[1]), colour, { opacity: 0.55 }),
              marker(x(point), axes.y(value), n, enough, tip, open, colour),
            ];
          }),
        ];
      };
      return [head, axes.elements, lines.map(curve)];
    });
    return [drawn, top - 10];
  });
}

/** Stacked counts. A series is {name, values, open(n)}, with a value for each period. The key is made from them. */
function columnChart(texts, series, periods, unit) {
  const totals = periods.map((_, n) => sum(series.map(({ values }) => values[n])));
  const key = series.map(({ name, fill }, s) => ({ name, fill: fill ?? COLOURS[s % COLOURS.length] }));
  return chart({ key: series.length > 1 ? key : [], ...texts }, (top) => {
    const axes = timeAxes(periods, ticksTo(largest(totals), 1), number, top + 4, 130, [
      { name: unit, values: totals },
    ]);
    const column = (period, n) => {
      let below = 0;
      return series.map(({ name, values, open }, s) => {
        const [from, to] = [axes.y(below), axes.y((below += values[n]))],
          width = Math.min(48, 0.8 * axes.step);
        const style = { stroke: "#fff", "stroke-width": 0.5, ...opener(open && (() => open(n))) };
        const tip = `${name}, ${period}: ${number(values[n])} ${unit}`;
        return values[n] > 0 && svgBox(axes.x(n) - width / 2, to, width, from - to, key[s].fill, style, tip);
      });
    };
    return [[axes.elements, periods.map(column)], axes.bottom];
  });
}
