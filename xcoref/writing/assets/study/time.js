// The views over time: how much is written, and which labels are used.

const MEASURES = {
  concept: "share of the concept’s mentions",
  compared: "share of the compared labels",
  count: "number of mentions",
};

function periodSelect() {
  const options = [...study.periods.keys()].map((name) => [name, name]);
  return select("Period", options, view.period, (period) => change({ period, pick: pickWithout("period") }));
}

const overPeriods = () => `by ${view.by === "nothing" ? "" : `${view.by} and `}${view.period}`;

function undatedNote(items, noun) {
  const { valueOf } = study.periods.get(view.period),
    count = items.filter(({ article }) => !valueOf(article)).length;
  return count > 0 && `Left out for lack of a date: ${plural(count, noun)}.`;
}

/** Stacked columns of the study's articles, or of a concept's mentions. */
function coverageCard(concept) {
  const title = concept ? "Mentions over time" : "Coverage over time";
  if (!view.period) return card(title, [], h("p", "No article has a date, so there is no view over time."));
  const [items, noun] = concept
    ? [counted(concept), "mention"]
    : [study.articles.map((article) => ({ article })), "article"];
  const { values: periods, valueOf } = study.periods.get(view.period),
    cells = cellsOf(items);
  const shown = cells.length > FEW_VALUES ? cells.slice(0, FEW_VALUES - 1) : cells,
    colours = coloursOf(shown);
  const rest = cells.slice(shown.length),
    others = new Cell(
      `${rest.length} other ${columnsNoun()}`,
      rest.flatMap((cell) => cell.mentions),
      { outside: shown.map(({ name }) => name) },
    );
  const series = [...shown, ...(rest.length ? [others] : [])].map((cell, n) => {
    const counts = groupBy(cell.mentions, ({ article }) => valueOf(article));
    const open = (p) =>
      openSentences({ ...(!concept && { of: "articles" }), ...cell.where, period: periods[p] });
    return {
      name: `${cell.name} (${number(cell.mentions.length)})`,
      fill: colours[n] ?? "#b9bfc9",
      values: periods.map((p) => counts.get(p)?.length ?? 0),
      open,
    };
  });
  const texts = {
    title: concept ? `${concept.name}: mentions ${overPeriods()}` : `Articles ${overPeriods()}`,
    subtitle: concept ? `Counting ${scopeOf(concept)}, without pronouns` : DATA.name,
    notes: [undatedNote(items, noun)],
  };
  const drawing = columnChart(texts, series, periods, `${noun}s`);
  const rows = () => [
    [view.by, view.period, `${noun}s`],
    ...cells.flatMap((cell) =>
      periodsIn(cell).map(({ where, mentions }) => [cell.name, where.period, mentions.length]),
    ),
  ];
  return card(
    title,
    [!concept && periodSelect(), saving("coverage", concept?.name, drawing, rows)],
    h("figure", drawing),
  );
}

/**
 * Lines over time. A panel is {name, lines}, and a line {cells, mark}: its cell in each period, and a function
 * that gives a cell's mark. Under a panel stand the counts that its lines rest on.
 */
function timeChart({ notes, ...texts }, panels, format, isSigned) {
  const periods = study.periods.get(view.period).values;
  const drawn = panels.map(({ name, lines }) => {
    const points = lines.map(({ cells, mark }) =>
      cells
        .map((cell) => ({ ...mark(cell), period: cell.where.period }))
        .filter(({ value }) => value != null),
    );
    const bases = unique(lines.map(({ cells }) => cells)).map((cells, n, all) => {
      const counts = new Map(cells.map(({ where, mentions }) => [where.period, mentions.length]));
      const values = periods.map((period) => counts.get(period));
      return all.length > 1 ? { colour: texts.key[n].colour, values } : { name: "mentions", values };
    });
    return { name, lines: points, bases };
  });
  const marks = drawn.flatMap(({ lines }) => lines.flat()),
    isCount = format === number;
  const ticks = ticksTo(
    reachOf(marks),
    isCount ? 1 : isSigned ? 0.5 * Math.min(reachOf(marks) || 1, 1) : undefined,
  );
  const allCells = unique(panels.flatMap(({ lines }) => lines.flatMap(({ cells }) => cells)));
  const basis =
    periods.length > MOST_COUNTED_PERIODS
      ? `The marks rest on ${plural(sum(allCells.map(({ mentions }) => mentions.length)), "mention")}.`
      : "Under each period stand the mentions that its marks rest on.";
  const all = [...(isCount ? [] : intervalNotes(marks)), basis, ...notes];
  return lineChart({ ...texts, notes: all }, drawn, periods, isSigned ? aroundZero(ticks) : ticks, format);
}

function labelsOverTime(concept, mentions, series) {
  const tests = series.map(({ pick }) => fits(pick));
  const all = cellsOf(
    view.measure === "compared" ? mentions.filter((m) => tests.some((test) => test(m))) : mentions,
  );
  const cells = all.slice(0, FEW_VALUES),
    periods = cells.map(periodsIn);
  const line = (one, c) => ({
    cells: periods[c],
    mark: (cell) => (view.measure === "count" ? countMark(one, cell) : shareMark(one, cell)),
  });
  const colours = coloursOf(cells),
    bySeries = view.panels === "series";
  const panels = bySeries
    ? series.map((one) => ({ name: one.name, lines: cells.map((_, c) => line(one, c)) }))
    : cells.map(({ name }, c) => ({ name, lines: series.map((one) => line(one, c)) }));
  const texts = {
    title: `${concept.name}: ${series.map(({ name }) => name).join(series.length > 2 ? ", " : " against ")}, ${overPeriods()}`,
    subtitle: `${capitalised(MEASURES[view.measure])}, counting ${scopeOf(concept)}`,
    key: bySeries
      ? cells.map(({ name }, n) => ({ name, colour: colours[n] }))
      : series.map(({ name }) => name),
    notes: [
      omitted(cells.length, all.length, columnsNoun(), "with the most mentions"),
      undatedNote(mentions, "mention"),
    ],
  };
  const figures = (column) => (cell) =>
    series.map(({ text }, s) => [
      column.name,
      cell.where.period,
      text,
      ...shareFigures(cell, cell.mentions.filter(tests[s])),
    ]);
  const rows = () => [
    [view.by, view.period, "label", "mentions", ...SHARE_COLUMNS],
    ...all.flatMap((column) => periodsIn(column).flatMap(figures(column))),
  ];
  return [cells.length > 0 && timeChart(texts, panels, view.measure === "count" ? number : percent), rows];
}

function countMark({ name, pick }, cell) {
  const value = cell.mentions.filter(fits(pick)).length;
  const open = () => openSentences({ ...pick, ...cell.where });
  return { value, enough: true, tip: `${name}, ${cell.name}: ${plural(value, "mention")}`, open };
}

function timeView(concept, mentions) {
  if (!view.period) return coverageCard(concept);
  const series = seriesOf(mentions),
    known = series.filter(({ isKnown }) => isKnown);
  const [drawing, rows] = known.length ? labelsOverTime(concept, mentions, known) : [false, false];
  const panels = [
    ["column", view.by === "nothing" ? "all articles" : `each ${view.by}`],
    ["series", "each label"],
  ];
  return [
    card(
      "Labels over time",
      saving("time", concept.name, drawing, rows),
      compareField(series, mentions),
      h(
        "div.tools.choices",
        field("Period", periodSelect()),
        field(
          "Show",
          select("Show", Object.entries(MEASURES), view.measure, (measure) => change({ measure })),
        ),
        field(
          "A panel for",
          select("A panel for", panels, view.panels, (panels) => change({ panels })),
        ),
      ),
      drawing && h("figure", drawing),
    ),
    coverageCard(concept),
  ];
}
