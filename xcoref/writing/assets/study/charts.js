// The parts that all charts share. A chart carries its own title, key and note, so it stands alone as a file.

const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#8a6d00", "#333333"];
const [INK, SOFT, GRID] = ["#1b2433", "#586274", "#e3e6ea"];
const WIDTH = 1000;
const SHAPES = [
  "M-4.2 0a4.2 4.2 0 1 0 8.4 0a4.2 4.2 0 1 0-8.4 0",
  "M-3.8-3.8h7.6v7.6h-7.6z",
  "M0-5l5 8.6h-10z",
  "M0-5.2l5.2 5.2-5.2 5.2-5.2-5.2z",
  "M0 5l5-8.6h-10z",
  "M-5-2h3v-3h4v3h3v4h-3v3h-4v-3h-3z",
];
const round = (value) => Math.round(value * 10) / 10;
// XML cannot hold these characters.
const forXml = (text) => text.replace(/[\x00-\x1f\ufffe\uffff]|\p{Cs}/gu, " ");

function text(x, y, content, style = {}) {
  return svg("text", { x: round(x), y: round(y), fill: INK, "font-size": 13, ...style }, forXml(content));
}

function line(x1, y1, x2, y2, stroke, style = {}) {
  return svg("line", { x1: round(x1), y1: round(y1), x2: round(x2), y2: round(y2), stroke, ...style });
}

/** The nth series' marker, hollow if the articles are too few. `open` shows the sentences behind it. */
function marker(x, y, n, solid, tip, open) {
  const colour = COLOURS[n % COLOURS.length];
  const onkeydown = (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), open());
  return svg(
    "path",
    {
      d: SHAPES[n % SHAPES.length],
      transform: `translate(${round(x)} ${round(y)})`,
      fill: solid ? colour : "#fff",
      stroke: colour,
      "stroke-width": 1.5,
      ...(open && { role: "button", tabindex: 0, onclick: open, onkeydown }),
    },
    tip && svg("title", forXml(tip)),
  );
}

/** Round steps from 0 that reach `top`. */
function ticksTo(top) {
  const step = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.25].find((s) => top / s <= 5) ?? 0.25;
  return Array.from({ length: 1 + Math.max(1, Math.ceil(top / step - 1e-9)) }, (_, n) => n * step);
}

/** `draw(top)` gives the plot's elements and its bottom edge. */
function chart({ title, subtitle, key, note }, draw) {
  let [x, y] = [16, 72];
  const entries = key.map((name, n) => {
    const label = shorten(name, 44);
    const width = 38 + 7.2 * label.length;
    if (x + width > WIDTH) [x, y] = [16, y + 20];
    x += width;
    return [marker(x - width + 6, y - 4, n, true), text(x - width + 17, y, label)];
  });
  const [elements, bottom] = draw(y + 18);
  const height = bottom + 36;
  const size = { viewBox: `0 0 ${WIDTH} ${height}`, width: WIDTH, height };
  return svg(
    "svg",
    { ...size, "font-family": "Helvetica, Arial, sans-serif", role: "group", "aria-label": forXml(title) },
    svg("rect", { width: WIDTH, height, fill: "#fff" }),
    text(16, 26, shorten(title, 100), { "font-size": 18, "font-weight": "bold" }),
    text(16, 47, shorten(subtitle, 150), { fill: SOFT }),
    entries,
    elements,
    text(16, height - 10, note, { fill: SOFT, "font-size": 11.5 }),
  );
}

const INTERVAL_NOTE =
  `Lines through the marks are 95% intervals from resampling articles. ` +
  `A hollow mark rests on fewer than ${FEWEST_ARTICLES} articles, too few for an interval.`;

/** Rows of marks on a horizontal scale. Each row has a name and, for each series, a value or null. */
function dotChart(texts, rows, ticks, format) {
  const [left, right, first, last] = [270, WIDTH - 40, ticks[0], ticks.at(-1)];
  const place = (value) => left + ((value - first) / (last - first)) * (right - left);
  const height = 14 + 12 * largest(rows.map((row) => row.marks.length));
  return chart(texts, (top) => {
    const bottom = top + rows.length * height;
    const grid = ticks.map((value) => [
      line(place(value), top, place(value), bottom, value ? GRID : SOFT),
      text(place(value), bottom + 17, format(value), { fill: SOFT, "text-anchor": "middle" }),
    ]);
    const drawn = rows.map(({ name, marks }, r) => [
      line(16, top + r * height, right, top + r * height, GRID),
      text(left - 14, top + (r + 0.5) * height + 4, shorten(name, 36), { "text-anchor": "end" }),
      marks.map(({ value, range, enough, tip, open, series }, n) => {
        const [y, colour] = [top + r * height + 13 + 12 * n, COLOURS[series ?? n]];
        return [
          range && line(place(range[0]), y, place(range[1]), y, colour, { "stroke-width": 2 }),
          marker(place(value), y, series ?? n, enough, tip, open),
        ];
      }),
    ]);
    return [[grid, drawn], bottom + 20];
  });
}

/** The buttons that save a chart and its figures. */
function saveButtons(section, name, drawing, rows) {
  const saveSvg = () => {
    const copy = drawing.cloneNode(true);
    for (const mark of copy.querySelectorAll("[tabindex]")) ["role", "tabindex"].map((a) => mark.removeAttribute(a));
    const source = `<?xml version="1.0" encoding="UTF-8"?>\n${new XMLSerializer().serializeToString(copy)}\n`;
    download(`${name}.svg`, "image/svg+xml", source);
  };
  return h(
    "div.end",
    drawing && button("Save chart as SVG", saveSvg, `${section} svg`),
    button("Save figures as CSV", () => saveCsv(name, rows()), `${section} csv`),
  );
}
