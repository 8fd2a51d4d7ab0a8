// Shares over time: a panel for each group with a line for each label, or the other way round.

const MOST_PANELS = 6;

/** A point for each series, column and period in which the concept is mentioned. */
function timePoints({ series }, cells) {
  const counted = (m) => m.article[view.period] && (view.measure === "concept" || series.some(({ has }) => has(m)));
  return cells.flatMap((column, c) =>
    [...groupBy(column.mentions.filter(counted), (mention) => mention.article[view.period])]
      .sort((a, b) => inOrder(a[0], b[0]))
      .flatMap(([period, mentions]) => {
        const cell = new Cell(`${column.name}, ${period}`, mentions);
        return series.map(({ name, has }, s) => ({
          ...{ c, s, name, period, cell, column: column.name },
          ...shareOf(cell, mentions.filter(has)),
        }));
      }),
  );
}

function timePanel(name, lines, periods, ticks, [left, top, width, height]) {
  const step = width / periods.length;
  const places = new Map(periods.map((period, n) => [period, n]));
  const y = (value) => top + height * (1 - value / ticks.at(-1));
  const every = Math.ceil(68 / step);
  return [
    text(left, top - 12, shorten(name, 80), { "font-weight": "bold", "font-size": 14 }),
    ticks.map((value) => [
      line(left, y(value), left + width, y(value), value ? GRID : SOFT),
      text(left - 8, y(value) + 4, percent(value), { fill: SOFT, "text-anchor": "end", "font-size": 12 }),
    ]),
    periods.map(
      (period, n) =>
        n % every === 0 &&
        text(left + (n + 0.5) * step, top + height + 18, period, { fill: SOFT, "text-anchor": "middle", "font-size": 12 }),
    ),
    lines.map((own, n) => {
      // The series stand a little apart, so that their intervals do not hide each other.
      const shift = (n - (lines.length - 1) / 2) * Math.min(7, step / (lines.length + 2));
      const x = (point) => left + (places.get(point.period) + 0.5) * step + shift;
      const follows = (point, i) => i > 0 && places.get(point.period) === places.get(own[i - 1].period) + 1;
      const d = own.map((point, i) => `${follows(point, i) ? "L" : "M"}${round(x(point))} ${round(y(point.value))}`);
      return [
        svg("path", { d: d.join(""), fill: "none", stroke: COLOURS[n], "stroke-width": 1.8 }),
        own.map((point) => {
          const { name, cell, range, mentions } = point;
          const open = () => showSentences(`“${name}” in ${cell.name}`, mentions);
          return [
            range && line(x(point), y(range[0]), x(point), y(range[1]), COLOURS[n], { opacity: 0.55 }),
            marker(x(point), y(point.value), n, point.enough, shareTip(name, cell.name, cell, point), open),
          ];
        }),
      ];
    }),
  ];
}

function timeChart({ concept, series, scope }, cells, found) {
  const [names, columns] = [series.map(({ name }) => name), cells.map(({ name }) => name)];
  const [panels, key, panel, curve] =
    view.panels === "column" ? [columns, names, "c", "s"] : [names, columns, "s", "c"];
  const ticks = ticksTo(largest(found.map((point) => point.range?.[1] ?? point.value)));
  const basis = view.measure === "concept" ? "the concept's mentions" : "the mentions with one of these labels";
  const texts = {
    title: `${concept.name}: ${names.join(" against ")}, by ${view.by === "nothing" ? "" : `${view.by} and `}${view.period}`,
    subtitle: `Share of ${basis}, counting ${scope}`,
    key,
    note: INTERVAL_NOTE,
  };
  const [periods, height] = [periodsOf(view.period), panels.length > 1 ? 140 : 260];
  return chart(texts, (top) => [
    panels.map((name, p) => {
      const lines = key.map((_, n) => found.filter((point) => point[panel] === p && point[curve] === n));
      return timePanel(name, lines, periods, ticks, [60, top + 26 + p * (height + 62), WIDTH - 80, height]);
    }),
    top + panels.length * (height + 62) - 12,
  ]);
}

function timeSection(selection) {
  const { concept, series, all } = selection;
  const cells = selection.cells.slice(0, MOST_PANELS);
  const found = view.period ? timePoints(selection, cells) : [];
  const drawing = found.length > 0 && timeChart(selection, cells, found);
  const undated = all.mentions.filter((mention) => !mention.article[view.period]).length;
  const unused = series.filter(({ has }) => !all.mentions.some(has)).map(({ name }) => `“${name}”`);
  const figures = () => [
    [view.by, view.period, "label", ...SHARE_COLUMNS],
    ...timePoints(selection, selection.cells).map((p) => [p.column, p.period, ...shareRow(p.cell, p.name, p.mentions)]),
  ];
  const input = h("input", {
    type: "text",
    value: series.map(({ text }) => text).join(", "),
    "aria-label": "Words to compare",
    "data-key": "compare",
    onchange: (event) => change({ compare: event.target.value.trim() }),
  });
  const measures = [
    ["concept", "all mentions of the concept"],
    ["compared", "the compared labels"],
  ];
  const panels = [
    ["column", view.by === "nothing" ? "all articles" : `each ${view.by}`],
    ["series", "each label"],
  ];
  return [
    h("h2", "Over time"),
    h(
      "p.note",
      `Type up to ${MOST_SERIES} words with commas between them, and press Enter. A word counts every label that `,
      "holds it. Put a whole label in quotation marks, and join alternatives with a vertical bar.",
    ),
    h(
      "div.tools",
      h("label.field", h("span", "Words to compare"), input),
      view.period && [
        select("Period", PERIODS.map((period) => [period, period]), view.period, (period) => change({ period })),
        select("Share of", measures, view.measure, (measure) => change({ measure })),
        select("A panel for", panels, view.panels, (panels) => change({ panels })),
      ] || false,
    ),
    unused.length > 0 && h("p.notice", `No label here matches ${unused.join(" or ")}.`),
    !view.period && h("p", "No article has a date, so there is no view over time."),
    drawing && [
      h("figure", drawing),
      h(
        "div.tools",
        h(
          "span.note",
          selection.cells.length > cells.length &&
            `The chart shows the ${MOST_PANELS} with the most mentions; the CSV file has all ${selection.cells.length}. `,
          undated > 0 && `${plural(undated, "mention")} without a date are left out.`,
        ),
        saveButtons("time", fileName(concept.name, view.by, view.period, view.voice), drawing, figures),
      ),
    ],
  ];
}
