// How the sentences treat a concept, and which of its wordings blame or praise.

const STANCES = {
  balance: "balance of portrayal",
  negative: "negative sentences",
  positive: "positive sentences",
  blame: "wordings that blame",
  praise: "wordings that praise",
};
const BALANCE_NOTE = "The balance is the positive share less the negative one, from −100 to +100.";

// A share rests on the mentions for which its field was measured.
const portrayed = (mentions) => mentions.filter(({ portrayal }) => DATA.hasStances && portrayal != null);
const toned = (mentions) => mentions.filter(({ tone }) => DATA.hasStances && tone != null);
const isMeasured = (name) => DATA.hasStances && DATA.kinds.some((kind) => kind[name] != null);

function notMeasured(name, concept) {
  const rerun = "Run the study again with the default method, and without --evidence rules.";
  const where = isMeasured(name)
    ? `for these mentions of ${named(concept.name)}.`
    : `in this result. ${rerun}`;
  return h("p", `${capitalised(name)} was not measured ${where}`);
}

const partNote = (base, mentions) =>
  base.length < mentions.length &&
  `This was not measured for ${plural(mentions.length - base.length, "further mention")}.`;

const stanceRow = (name) => {
  const isTone = TONES.includes(name),
    colour = { negative: SIDE_COLOURS.negative, blame: SIDE_COLOURS.negative }[name] ?? COLOURS[0];
  return {
    name,
    colour,
    pick: isTone ? { tone: name } : { portrayal: name },
    head: () => h(`span.${name}`, isTone ? `all ${name}` : name),
  };
};

function balanceMark(cell) {
  const balance = balanceOf(cell),
    interval = balance.range ? `; 95% interval ${signedRange(balance.range)}` : "";
  const tip = `${cell.name}: ${signed(balance.value)} (${cell.base()})${interval}`;
  return { ...balance, tip, open: () => openSentences(cell.where) };
}

function balanceText(cell) {
  const { value, range } = balanceOf(cell);
  return value == null ? "–" : [h("b", signed(value)), " ", range && h("small", signedRange(range))];
}

/** A file's rows for the shares of some stances, and their balance if they are portrayals. */
function stanceFigures(names, cell) {
  const balance = names === PORTRAYALS && balanceOf(cell),
    count = cell.mentions.length;
  return [
    ...names.map((name) => [name, ...shareFigures(cell, cell.mentions.filter(fits(stanceRow(name).pick)))]),
    ...(balance
      ? [["balance", null, null, balance.value, balance.range?.[0], balance.range?.[1], count, cell.articles]]
      : []),
  ];
}

function portrayalCard(concept, mentions) {
  const title = `Portrayal${divided()}`,
    base = portrayed(mentions);
  if (!base.length) return card(title, [], notMeasured("portrayal", concept));
  const all = cellsOf(base),
    [cells, moreCells] = shownCells(all);
  const texts = {
    title: `${concept.name}: portrayal${divided()}`,
    subtitle: `Share of the mentions whose sentence is negative or positive toward them, counting ${scopeOf(concept)}`,
    notes: ["The other sentences are neutral.", partNote(base, mentions)],
  };
  const drawing = sharesChart(texts, ["negative", "positive"].map(stanceRow), cells, all);
  const foot = (columns) => [
    (band) =>
      h(
        "tr",
        h("th", { scope: "row" }, "balance"),
        band.map((n) => h("td", balanceText(columns[n]))),
      ),
  ];
  const rows = () => [
    [view.by, "portrayal", "mentions", ...SHARE_COLUMNS],
    ...all.flatMap((cell) => stanceFigures(PORTRAYALS, cell).map((row) => [cell.name, ...row])),
  ];
  return card(
    title,
    saving("portrayal", concept.name, drawing, rows),
    h(
      "p.note",
      "A model judges how each sentence treats the mention in it. ",
      BALANCE_NOTE,
      " ",
      partNote(base, mentions),
    ),
    sharesTable("The sentence is", PORTRAYALS.map(stanceRow), cells, new Cell("all", base), { foot }),
    moreCells,
    h("figure", drawing),
  );
}

/** Each loaded wording with its tone and its mentions, the commonest first. */
const loadedWordings = (mentions) =>
  ranked(
    groupBy(
      mentions.filter(({ tone }) => tone),
      ({ tone, label }) => `${tone} ${label}`,
    ),
  ).map(([, own]) => {
    const { tone, label } = own[0];
    return {
      name: label,
      own,
      pick: { tone, label },
      isChosen: label === view.label,
      head: () => h(`span.${tone}`, isolate(label)),
    };
  });

function toneCard(concept, mentions) {
  const title = `Loaded wordings${divided()}`,
    base = toned(mentions);
  if (!base.length) return card(title, [], notMeasured("tone", concept));
  const all = cellsOf(base),
    [cells, moreCells] = shownCells(all);
  const wordings = loadedWordings(base),
    [shown, more] = paged("loaded", wordings, ROWS_AT_ONCE, refresh);
  const texts = {
    title: `${concept.name}: loaded wordings${divided()}`,
    subtitle: `Share of the mentions whose wording blames or praises, counting ${scopeOf(concept)}`,
    notes: [partNote(base, mentions)],
  };
  const drawing = sharesChart(texts, TONES.map(stanceRow), cells, all);
  const figures = (cell) => [
    ...stanceFigures(TONES, cell).map(([tone, ...rest]) => [cell.name, tone, "(all)", ...rest]),
    ...loadedWordings(cell.mentions).map(({ pick, own }) => [
      cell.name,
      pick.tone,
      pick.label,
      ...shareFigures(cell, own),
    ]),
  ];
  return card(
    title,
    saving("tone", concept.name, drawing, () => [
      [view.by, "tone", "label", "mentions", ...SHARE_COLUMNS],
      ...all.flatMap(figures),
    ]),
    h(
      "p.note",
      "A model judges whether the wording itself takes a side: ▼ blames and ▲ praises. ",
      partNote(base, mentions),
    ),
    sharesTable("Wording", [...TONES.map(stanceRow), ...shown], cells, new Cell("all", base)),
    more,
    moreCells,
    h("figure", drawing),
  );
}

function stanceOverTime(concept, mentions) {
  const baseOf = (name) => (TONES.includes(name) ? toned : portrayed)(mentions);
  const options = Object.entries(STANCES).filter(([name]) => baseOf(name).length);
  if (!view.period || !options.length) return false;
  const [stance, words] = options.find(([name]) => name === view.stance) ?? options[0],
    isBalance = stance === "balance";
  const base = baseOf(stance),
    all = cellsOf(base),
    cells = all.slice(0, FEW_VALUES),
    colours = coloursOf(cells);
  const lines = cells.map((cell) => ({
    cells: periodsIn(cell),
    mark: isBalance ? balanceMark : (one) => shareMark(stanceRow(stance), one),
  }));
  const texts = {
    title: `${concept.name}: ${words} ${overPeriods()}`,
    subtitle: `${isBalance ? "Positive less negative, in percentage points" : "Share of the mentions"}, counting ${scopeOf(concept)}`,
    key: cells.map(({ name }, n) => ({ name, colour: colours[n] })),
    notes: [
      omitted(cells.length, all.length, columnsNoun(), "with the most mentions"),
      undatedNote(base, "mention"),
      partNote(base, mentions),
    ],
  };
  const drawing = timeChart(texts, [{ lines }], isBalance ? signed : percent, isBalance);
  const names = TONES.includes(stance) ? TONES : PORTRAYALS;
  const figures = (column) => (cell) =>
    stanceFigures(names, cell).map((row) => [column.name, cell.where.period, ...row]);
  const rows = () => [
    [view.by, view.period, names === TONES ? "tone" : "portrayal", "mentions", ...SHARE_COLUMNS],
    ...all.flatMap((column) => periodsIn(column).flatMap(figures(column))),
  ];
  return card(
    "Portrayal and tone over time",
    saving(stance, concept.name, drawing, rows),
    h(
      "div.tools.choices",
      field(
        "Show",
        select("Show", options, stance, (stance) => change({ stance })),
      ),
      field("Period", periodSelect()),
    ),
    h("figure", drawing),
  );
}

const portrayalView = (concept, mentions) =>
  [portrayalCard, stanceOverTime, toneCard].map((part) => part(concept, mentions));
