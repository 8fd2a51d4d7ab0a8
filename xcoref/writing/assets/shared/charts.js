// What all charts share. A chart is 170 mm wide and holds its title, key and notes, so it stands alone as a file.
// Four units are a millimetre, so the smallest type is 7 points. Text is wrapped, and never cut.

const WIDTH = 680;
const MARGIN = 6;
const FONT = "Helvetica, Arial, sans-serif";
const [TYPE, SMALL_TYPE] = [11, 10];
const [INK, SOFT, GRID] = ["#1b2433", "#586274", "#e3e6ea"];
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#8a6d00", "#333333"];
const SIDE_COLOURS = { negative: "#a84300", neutral: "#d5d9df", positive: "#56a8dc" }; // they differ in grey too
const SHAPES = [
  "M-3.4 0a3.4 3.4 0 1 0 6.8 0a3.4 3.4 0 1 0-6.8 0",
  "M-3-3h6v6h-6z",
  "M0-4l4 7h-8z",
  "M0-4.2l4.2 4.2-4.2 4.2-4.2-4.2z",
  "M0 4l4-7h-8z",
  "M-4-1.5h2.5v-2.5h3v2.5h2.5v3h-2.5v2.5h-3v-2.5h-2.5z",
];
const SOFT_TEXT = { fill: SOFT, "font-size": SMALL_TYPE };
const BOLD = { "font-weight": "bold" };
const [CENTRED, FLUSH_RIGHT] = [{ "text-anchor": "middle" }, { "text-anchor": "end" }];

const round = (value) => Math.round(value * 10) / 10;
// XML cannot hold these characters.
const forXml = (text) => text.replace(/[\x00-\x1f\ufffe\uffff]|\p{Cs}/gu, " ");
const widthOf = (text, style = {}) =>
  textWidth(text, `${style["font-weight"] ?? ""} ${style["font-size"] ?? TYPE}px ${FONT}`);
const lineHeight = (style = {}) => 1.2 * (style["font-size"] ?? TYPE);

const svgText = (x, y, content, style = {}) =>
  svg("text", { x: round(x), y: round(y), ...style }, forXml(content));
const svgLine = (x1, y1, x2, y2, stroke, style = {}) =>
  svg("line", { x1: round(x1), y1: round(y1), x2: round(x2), y2: round(y2), stroke, ...style });
const svgBox = (x, y, width, height, fill, style = {}, tip = "") =>
  svg(
    "rect",
    { x: round(x), y: round(y), width: round(width), height: round(height), fill, ...style },
    svgTip(tip),
  );
const svgTip = (tip) => Boolean(tip) && svg("title", forXml(tip));

/** The lines of a text that is to be no wider than `width`. A word is broken only if it is wider. */
function wrapped(text, width, style = {}) {
  const fits = (line) => widthOf(line.trimEnd(), style) <= width,
    lines = [""];
  for (const piece of oneLine(text)
    .split(/(?<= )/)
    .flatMap((word) => (fits(word) ? word : [...word]))) {
    if (lines.at(-1) && !fits(lines.at(-1) + piece)) lines.push("");
    lines[lines.length - 1] += piece;
  }
  return lines.map((line) => line.trimEnd());
}

/** Lines of text that begin at the height `top`. */
const svgLines = (x, top, lines, style = {}) =>
  lines.map((line, n) => svgText(x, top + (n + 0.78) * lineHeight(style), line, style));

/** The attributes of a mark that calls `open`, which shows the sentences behind it. */
function opener(open) {
  const onkeydown = (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), open());
  return open ? { role: "button", tabindex: 0, onclick: open, onkeydown } : {};
}

/** The nth series' marker, hollow unless `solid`. */
function marker(x, y, n, solid, tip, open, colour = COLOURS[n % COLOURS.length]) {
  const look = {
    d: SHAPES[n % SHAPES.length],
    fill: solid ? colour : "#fff",
    stroke: colour,
    "stroke-width": 1.2,
  };
  return svg(
    "path",
    { ...look, transform: `translate(${round(x)} ${round(y)})`, ...opener(open) },
    svgTip(tip),
  );
}

/** Round steps from 0 that reach `top`, each at least `least`. */
function ticksTo(top, least = 0.001) {
  const scale = 10 ** Math.floor(Math.log10(Math.max(top / 5, least)));
  const step = [1, 2, 5, 10].map((n) => n * scale).find((size) => top / size <= 5 && size >= least);
  return Array.from(
    { length: 1 + Math.max(1, Math.ceil(top / step - 1e-9)) },
    (_, n) => +(n * step).toPrecision(12),
  );
}

/**
 * The frame of a chart. `draw(top)` gives the plot's elements and its bottom edge.
 *
 * An entry of `key` is the name of a series, or {name, fill} for a block of colour, or {name, colour} for a marker.
 * `notes` say what the marks rest on and what is left out; false ones are skipped.
 */
function chart({ title, subtitle = "", key = [], notes = [] }, draw) {
  let y = MARGIN;
  const paragraph = (text, style, gap) => {
    const lines = wrapped(text, WIDTH - 2 * MARGIN - 8, style),
      elements = svgLines(MARGIN, y, lines, style);
    y += lines.length * lineHeight(style) + gap;
    return elements;
  };
  const head = [
    paragraph(title, { ...BOLD, "font-size": 14 }, 3),
    subtitle !== "" && paragraph(subtitle, { fill: SOFT }, 7),
  ];
  let x = MARGIN;
  const entries = key.map((entry, n) => {
    const lines = wrapped(entry.name ?? entry, WIDTH - 40),
      width = lines.length > 1 ? WIDTH : 30 + widthOf(lines[0]);
    if (x > MARGIN && x + width > WIDTH) [x, y] = [MARGIN, y + 15];
    const sign = entry.fill
      ? svgBox(x, y + 1.5, 10, 10, entry.fill)
      : marker(x + 5, y + 6.5, n, true, "", null, entry.colour);
    const elements = [sign, svgLines(x + 14, y, lines)];
    [x, y] = [x + width, y + (lines.length - 1) * lineHeight()];
    return elements;
  });
  const [plot, bottom] = draw(y + (key.length ? 21 : 2));
  y = bottom + 10;
  const foot = notes.some(Boolean) && paragraph(notes.filter(Boolean).join(" "), SOFT_TEXT, 0),
    height = Math.ceil(y + MARGIN);
  const size = { viewBox: `0 0 ${WIDTH} ${height}`, width: `${WIDTH / 4}mm`, height: `${height / 4}mm` };
  const look = {
    "font-family": FONT,
    "font-size": TYPE,
    fill: INK,
    role: "group",
    "aria-label": forXml(title),
  };
  return svg("svg", { ...size, ...look }, svgBox(0, 0, WIDTH, height, "#fff"), head, entries, plot, foot);
}

/** A column of row names, each with its `base` count below it: {width, height(n), draw(n, top, height)}. */
function rowNames(rows, most = 200) {
  const needed = rows.map(({ name, base = "" }) => Math.max(widthOf(name), widthOf(base, SOFT_TEXT)));
  const width = Math.min(most, largest(needed) + 1);
  const lines = rows.map(({ name, base }) => [
    wrapped(name, width),
    base ? wrapped(base, width, SOFT_TEXT) : [],
  ]);
  const height = (n) => lines[n][0].length * lineHeight() + lines[n][1].length * lineHeight(SOFT_TEXT);
  const draw = (n, top, space) => {
    const [name, base] = lines[n],
      y = top + (space - height(n)) / 2;
    return [svgLines(MARGIN, y, name), svgLines(MARGIN, y + name.length * lineHeight(), base, SOFT_TEXT)];
  };
  return { width: MARGIN + width + 12, height, draw };
}

/** The note of a chart that draws only some of its rows or columns: omitted(6, 23, "outlets", "with most words"). */
const omitted = (shown, all, things, which) =>
  shown < all && `Shown are the ${number(shown)} of ${number(all)} ${things} ${which}.`;

function saveSvg(name, drawing) {
  const copy = drawing.cloneNode(true);
  for (const mark of copy.querySelectorAll("[tabindex]"))
    for (const key of ["role", "tabindex"]) mark.removeAttribute(key);
  const source = `<?xml version="1.0" encoding="UTF-8"?>\n${new XMLSerializer().serializeToString(copy)}\n`;
  download(`${name}.svg`, "image/svg+xml", source);
}

/** The buttons that save a chart and its figures. `drawing()` and `rows()` are called on a click; either may be false. */
const saveButtons = (key, name, drawing, rows) => [
  Boolean(drawing) && button("Save chart", () => saveSvg(name, drawing()), "", `${key} svg`),
  Boolean(rows) && button("Save CSV", () => saveCsv(name, rows()), "", `${key} csv`),
];
