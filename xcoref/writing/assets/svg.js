// Charts as standalone SVG files, and the colour scale that they share with the page.

const SVG = "http://www.w3.org/2000/svg";

/** One hue from light to dark, so that it reads in grey and with any colour vision. `depth` runs 0 to 1. */
function shade(depth) {
  const light = [232, 241, 249],
    dark = [8, 69, 128];
  // Steps over the middle tones, on which neither dark nor white text is legible.
  const deep = depth > 0.6,
    mix = deep ? 0.5 + depth / 2 : depth * 0.85;
  const hex = light.map((value, n) =>
    Math.round(value + (dark[n] - value) * mix)
      .toString(16)
      .padStart(2, "0"),
  );
  return { fill: `#${hex.join("")}`, ink: deep ? "#ffffff" : "#1b2433" };
}

function shadeStyle(depth) {
  const { fill, ink } = shade(depth);
  return `background:${fill};color:${ink}`;
}

function drawing(title, subtitle) {
  const root = document.createElementNS(SVG, "svg");
  const add = (tag, attributes, text) => {
    const element = root.appendChild(document.createElementNS(SVG, tag));
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    if (text) element.textContent = text.replace(/[\0-\x1f\ufffe\uffff\p{Cs}]/gu, "\ufffd"); // not allowed in XML
    return element;
  };
  const write = (x, y, text, attributes) => add("text", { x, y, fill: "#1b2433", ...attributes }, text);
  add("title", {}, title);
  add("rect", { width: "100%", height: "100%", fill: "#ffffff" });
  write(20, 32, shorten(title, 70), { "font-size": 18, "font-weight": "bold" });
  write(20, 52, subtitle, { fill: "#586274", "font-size": 12 });
  const save = (name, width, height) => {
    width = Math.max(width, 40 + subtitle.length * 6, 40 + Math.min(title.length, 70) * 10);
    const attributes = {
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      "font-family": "Helvetica, Arial, sans-serif",
      "font-size": 13,
    };
    for (const [key, value] of Object.entries(attributes)) root.setAttribute(key, value);
    download(`${name}.svg`, "image/svg+xml", new XMLSerializer().serializeToString(root));
  };
  return { add, write, save };
}

/** `rows` hold a label and, for each column, a cell with its text and depth. An empty cell is null. */
function saveHeatMap(name, title, subtitle, columns, rows) {
  const { add, write, save } = drawing(title, subtitle);
  const labels = rows.map((row) => shorten(row.label, 45)),
    heads = columns.map(({ label }) => shorten(label, 24));
  const left = 36 + 7 * largest(labels.map((label) => label.length));
  const width = Math.max(64, 14 + 7 * largest(heads.map((head) => head.length))),
    top = 92,
    height = 26;
  const centre = { "text-anchor": "middle" };
  heads.forEach((head, n) =>
    write(left + (n + 0.5) * width, top - 9, head, { ...centre, "font-size": 12, "font-weight": "bold" }),
  );
  rows.forEach((row, r) => {
    const y = top + r * height;
    write(20, y + 17, labels[r]);
    row.cells.forEach((cell, n) => {
      const { fill, ink } = cell ? shade(cell.depth) : { fill: "#f5f6f8" };
      add("rect", { x: left + n * width + 1, y: y + 1, width: width - 2, height: height - 2, rx: 3, fill });
      if (cell) write(left + (n + 0.5) * width, y + 17, cell.text, { ...centre, fill: ink });
    });
  });
  save(name, left + columns.length * width + 20, top + rows.length * height + 20);
}

/** One panel of bars for each column; `scale` is the z-score of a full bar. */
function saveBars(name, title, columns, terms, scale) {
  const key = `Bars are z-scores of log-odds; filled if z ≥ ${CLEAR_Z} with ${CLEAR_COUNT} or more uses, hollow if too weak to rely on.`;
  const { add, write, save } = drawing(title, key);
  const across = Math.min(columns.length, 5),
    height = 44 + 52 * Math.max(1, largest(terms.map((list) => list.length)));
  const small = { fill: "#586274", "font-size": 11 };
  columns.forEach((column, n) => {
    const x = 20 + (n % across) * 220,
      top = 86 + Math.floor(n / across) * height;
    write(x, top, shorten(column.label, 26), { "font-weight": "bold" });
    add("rect", { x, y: top + 6, width: 196, height: 1.5, fill: "#1b2433" });
    if (!terms[n].length) write(x, top + 28, "Nothing stands out.", small);
    terms[n].forEach((term, row) => {
      const y = top + 28 + row * 52,
        fill = term.clear ? "#0a5c99" : "none";
      write(x, y, shorten(term.label, 20));
      write(x + 196, y, `z ${term.z.toFixed(1)}`, { ...small, "text-anchor": "end" });
      add("rect", { x, y: y + 5, width: (196 * term.z) / scale, height: 7, fill, stroke: "#0a5c99" });
      write(x, y + 26, termCounts(term), small);
    });
  });
  save(name, 20 + across * 220, 70 + Math.ceil(columns.length / across) * height);
}

const termCounts = (t) =>
  `${number(t.count)} of ${number(t.total)}; others ${number(t.rest)} of ${number(t.restTotal)}`;
