// Shares by group or outlet, as a table, a chart and a file. A row is {name, pick}, and `head` if that is not its name.

const COLUMNS_AT_ONCE = 16;
const SHARE_COLUMNS = ["articles", "share", "share_low", "share_high", "of_all", "of_articles"];
const INTERVAL_NOTE = "Lines through the marks are 95% intervals from resampling articles.";

const rangeText = (range) => (range ? `${percent(range[0]).slice(0, -1)}–${percent(range[1])}` : "");
const signed = (value, digits = 0) => {
  const size = Math.abs(100 * value).toFixed(digits);
  return +size ? (value < 0 ? "−" : "+") + size : size;
};
const signedRange = (range, digits) =>
  range ? range.map((value) => signed(value, digits)).join(" to ") : "";
const reachOf = (marks) => largest(marks.flatMap(({ value, range }) => (range ?? [value]).map(Math.abs)));
const aroundZero = (ticks) => [
  ...ticks
    .slice(1)
    .map((value) => -value)
    .reverse(),
  ...ticks,
];

const intervalNotes = (marks) => [
  marks.some(({ enough }) => enough) && INTERVAL_NOTE,
  marks.some(({ enough }) => !enough) &&
    `A hollow mark rests on fewer than ${FEWEST_ARTICLES} articles, too few for an interval.`,
];

/** The cells that a table shows at first, and the button for more. */
function shownCells(cells) {
  const [shown, more] = paged("columns", cells, COLUMNS_AT_ONCE, refresh);
  return [
    shown,
    more &&
      h(
        "div",
        h("p.note", omitted(shown.length, cells.length, columnsNoun(), "with the highest counts")),
        more[0],
      ),
  ];
}

/** A mark of a chart: a row's share of a cell. */
function shareMark({ name, pick }, cell, noun = "mention") {
  const share = shareOf(cell, cell.mentions.filter(fits(pick))),
    interval = share.range ? `; 95% interval ${rangeText(share.range)}` : "";
  const tip = `${name}, ${cell.name}: ${percent(share.value)} (${number(share.mentions.length)} of ${cell.base(noun)})${interval}`;
  return { ...share, tip, open: () => openSentences({ ...pick, ...cell.where }) };
}

/** `whole` is the cell of all articles, which comes first. `foot` is for wideTable, given the cells. */
function sharesTable(corner, rows, cells, whole, { noun = "mention", foot = () => [] } = {}) {
  const columns = cells.length > 1 ? [whole, ...cells] : cells;
  const shares = rows.map((row) => columns.map((cell) => shareMark(row, cell, noun)));
  const scale = reachOf(shares.flat().filter(({ mentions }) => mentions.length));
  const span = (from, to) => ({
    style: `left:${(100 * from) / scale}%;width:${(100 * (to - from)) / scale}%`,
  });
  const cellOf = (row, cell, { mentions, value, range }) => {
    if (!mentions.length) return h("td.soft", value == null ? "–" : "0");
    const content = [
      h("b", percent(value)),
      h("span.soft", ` (${number(mentions.length)}) `),
      range && h("small", rangeText(range)),
      h("span.bar", h("i", span(0, value)), range && h("i.range", span(...range))),
    ];
    return h("td", evidence(content, { ...row.pick, ...cell.where }, ".plain"));
  };
  const body = rows.map(
    (row, r) => (band) =>
      h(
        row.isChosen ? "tr.chosen" : "tr",
        h("th", { scope: "row" }, row.head?.() ?? isolate(row.name)),
        band.map((n) => cellOf(row, columns[n], shares[r][n])),
      ),
  );
  const heads = columns.map(({ name, mentions, articles }) => ({
    name,
    notes: [plural(mentions.length, noun), plural(articles, "article")],
  }));
  return wideTable(".shares", {
    corner,
    columns: heads,
    body,
    foot: foot(columns),
    least: isPrinting() ? 74 : 104,
    first: isPrinting() ? 140 : 190,
  });
}

/** A row of marks for each cell, with one for each of `series`. */
function sharesChart({ notes = [], ...texts }, series, cells, all) {
  const rows = cells
    .filter(({ mentions }) => mentions.length)
    .map((cell) => ({
      name: cell.name,
      base: cell.base(),
      marks: series.map((one) => shareMark(one, cell)),
    }));
  const marks = rows.flatMap((row) => row.marks),
    left = omitted(rows.length, all.length, columnsNoun(), "with the most mentions");
  const key = series.map(({ name, colour }) => ({ name, colour }));
  return dotChart(
    { ...texts, key, notes: [...intervalNotes(marks), left, ...notes] },
    rows,
    ticksTo(reachOf(marks)),
    percent,
  );
}

/** The figures of a share, under SHARE_COLUMNS after its count. */
function shareFigures(cell, mentions) {
  const { value, range } = shareOf(cell, mentions);
  return [
    mentions.length,
    articlesOf(mentions).length,
    value,
    range?.[0],
    range?.[1],
    cell.mentions.length,
    cell.articles,
  ];
}

/** A file's rows for everything that `keyOf` tells apart, in every cell. */
const allShares = (heading, cells, keyOf, unit = "mentions") => [
  [view.by, heading, unit, ...SHARE_COLUMNS],
  ...cells.flatMap((cell) =>
    bySize(groupBy(cell.mentions, keyOf)).map(([name, own]) => [cell.name, name, ...shareFigures(cell, own)]),
  ),
];

/** A card's buttons that save its chart and its figures. */
const saving = (key, subject, drawing, rows) =>
  saveButtons(key, fileName(subject, key, view.by, view.voice), drawing && (() => drawing), rows);

const searchField = (title) =>
  field(
    title,
    textField(title, view.search, undefined, { type: "search", oninput: ({ target }) => searchFor(target) }),
  );

function searchFor(input) {
  input.dataset.typing = "";
  change({ search: input.value });
}

const isSought = (text) => searchable(text).includes(searchable(view.search));
