// Tables with a column for each outlet, laid out so that no name runs into its neighbour or off the paper.

const PAPER_WIDTH = 680; // A4 within the margins of print.css
const RULER = document.createElement("canvas").getContext("2d");

function textWidth(text, font) {
  RULER.font = font;
  return RULER.measureText(text).width;
}

/** The width that a card's content has. */
function room() {
  if (view.printing) return PAPER_WIDTH;
  const main = byId("main"),
    margins = 2 * parseFloat(getComputedStyle(main).paddingLeft) + 46;
  return main.clientWidth - margins;
}

/** The width of the longest piece of a column's name that cannot be broken. */
function headWidth({ label }) {
  const pieces = breakable(shorten(label, 40)).filter((piece) => typeof piece === "string");
  const font = `bold 12px ${getComputedStyle(document.body).fontFamily}`;
  return largest(pieces.flatMap((piece) => piece.split(" ")).map((word) => textWidth(word, font)));
}

/** The columns' positions, in as few even bands as fit into `space`. Each band becomes a table. */
function bandsOf(widths, space) {
  for (let count = 1; ; count++) {
    const bands = [...groupBy(widths.keys(), (n) => Math.floor((n * count) / widths.length)).values()];
    if (bands.every((band) => band.length <= 2 || sum(band.map((n) => widths[n])) <= space)) return bands;
  }
}

const bandNote = (band, columns) =>
  band.length < columns.length &&
  h("small", `Columns ${band[0] + 1} to ${band.at(-1) + 1} of ${columns.length}`);

function columnHead(column) {
  const groups = new Set(column.articles.map(({ group }) => group));
  const group =
    DATA.grouped && view.by !== "group" && groups.size === 1 && h("span.group", named([...groups][0], 20));
  const title = `${isolate(column.label)}: ${plural(column.articles.length, "article")}`;
  const words = plural(column.words, "word").replace(" ", "\u00a0");
  return h(
    "th.column",
    { scope: "col", title },
    h("div", breakable(named(column.label, 40)), h("small", group, words)),
  );
}

/** The columns of a comparison, and the button that shows more of them. `name` is that of the table. */
function shownColumns(name, limit) {
  const key = `${name} columns`,
    shown = view.shown[key] ?? limit,
    comparison = columnsBy(view.by, shown);
  const rest = comparison.available - shown,
    open = (count) => () => set({ shown: { ...view.shown, [key]: count } });
  const label =
    rest > 30
      ? `Show 30 more of ${number(rest + 1)} pooled columns`
      : `Show all ${number(comparison.available)} columns`;
  const more = [
    rest > 0 && button(label, open(shown + 30), ".more", key),
    shown > limit && button("Pool the small columns", open(limit), ".more", rest > 0 ? `pool ${key}` : key),
    rest > 0 && h("p.note.print-only", `The ${number(rest + 1)} ${byLabel()}s with fewest words are pooled.`),
  ];
  return { ...comparison, more };
}

/**
 * A heat map of numbers. `corner` heads the first column. Each of `body` and `foot` is a list of functions
 * that take a band and give table rows. Where level names do not fit, they are turned upright.
 */
function heatTables(columns, corner, body, foot) {
  const space = room() - (view.printing ? 200 : 300);
  const level = columns.map((column) => Math.max(76, headWidth(column) + 14));
  const turned = sum(level) > space;
  const bands = bandsOf(turned ? columns.map(() => (view.printing ? 33 : 42)) : level, space);
  return bands.map((band, b) =>
    h(
      "div.scroll",
      h(
        turned ? "table.heat.turned" : "table.heat",
        h(
          "thead",
          h(
            "tr",
            h("th", corner, bandNote(band, columns)),
            band.map((n) => columnHead(columns[n])),
            h("th.total", "Total"),
            h("td.act"),
          ),
        ),
        h(
          "tbody",
          body.map((row) => row(band, b)),
        ),
        h(
          "tfoot",
          foot.map((row) => row(band, b)),
        ),
      ),
    ),
  );
}
