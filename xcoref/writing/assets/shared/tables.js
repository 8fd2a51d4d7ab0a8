// Tables, laid out so that no name runs into its neighbour, and no column off the screen or the paper.

const PAPER_WIDTH = 680; // A4 within the margins of print.css

/** The width that the content of a card in <main> has. */
function room() {
  if (isPrinting()) return PAPER_WIDTH;
  const main = document.querySelector("main");
  return main.clientWidth - 2 * parseFloat(getComputedStyle(main).paddingLeft) - 46;
}

/** The width of the longest piece of a column's heading that cannot be broken. */
function headWidth(name) {
  const pieces = breakable(name).filter((piece) => typeof piece === "string");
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

/**
 * A table whose columns all show: those that do not fit continue in a further table below. Headings stay in view.
 *
 * `columns` are {name, notes, title}, and `least` is the width that their cells need. Each row of `body` and `foot`
 * is a function that takes a band, the positions of some columns, and the band's number, and gives table rows.
 * `first` is the width kept for all other cells, and `last` holds the headings that follow the columns.
 * With `mayTurn`, headings that do not fit level are set upright.
 */
function wideTable(
  style,
  { corner, columns, body, foot = [], last = () => [], least = 76, first = 200, mayTurn },
) {
  const names = distinctNames(
      columns.map(({ name }) => name),
      40,
    ),
    space = room() - first;
  const level = names.map((name) => Math.max(least, headWidth(name) + 14));
  const turned = mayTurn && sum(level) > space;
  const head = (n) => {
    const { name, notes = [], title = name } = columns[n];
    const lines = notes.filter(Boolean).map((note) => h("small", note));
    return h(
      "th.column",
      { scope: "col", title: isolate(title) },
      h("div", breakable(isolate(names[n])), lines),
    );
  };
  const bands = bandsOf(turned ? level.map(() => (isPrinting() ? 33 : 42)) : level, space);
  return bands.map((band, b) => {
    const part =
      bands.length > 1 && h("small", `Columns ${band[0] + 1} to ${band.at(-1) + 1} of ${columns.length}`);
    const rows = (list) => list.map((row) => row(band, b));
    return h(
      "div.band",
      h(
        `table.wide${style}${turned ? ".turned" : ""}`,
        { style: `--columns:${band.length}` },
        h("thead", h("tr", h("th", corner, part), band.map(head), last())),
        h("tbody", rows(body)),
        h("tfoot", rows(foot)),
      ),
    );
  });
}

/** A plain table of rows. A cell is a number, text or elements. */
function listing(headers, rows) {
  const cell = (tag) => (value, n) =>
    h(
      typeof rows[0]?.[n] === "number" ? `${tag}.number` : tag,
      typeof value === "number" ? number(value) : typeof value === "string" ? breakable(value) : value,
    );
  const line = (tag) => (values) => h("tr", values.map(cell(tag)));
  return h("div.band", h("table.listing", h("thead", line("th")(headers)), h("tbody", rows.map(line("td")))));
}

/** One hue from light to dark, so that it reads in grey and with any colour vision. `depth` runs 0 to 1. */
function shade(depth) {
  const light = [232, 241, 249],
    dark = [8, 69, 128];
  const hex = light.map((value, n) =>
    Math.round(value + (dark[n] - value) * depth)
      .toString(16)
      .padStart(2, "0"),
  );
  // At this depth black and white text are equally legible, each with a contrast of 4.5.
  return { fill: `#${hex.join("")}`, ink: depth > 0.695 ? "#ffffff" : "#000000" };
}

function shadeStyle(depth) {
  const { fill, ink } = shade(depth);
  return `background:${fill};color:${ink}`;
}

/** The key of a heat map, from 0 to the highest value. `depth` gives the shade of each share of that value. */
function legend(text, depth = Math.sqrt) {
  const stops = Array.from({ length: 21 }, (_, n) => shade(depth(n / 20)).fill);
  return h("div.legend", "0", h("i", { style: `background:linear-gradient(to right,${stops})` }), text);
}
