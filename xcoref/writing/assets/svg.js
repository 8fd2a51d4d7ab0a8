// Charts as standalone SVG files, and the colour scale that they share with the page.

const SVG = "http://www.w3.org/2000/svg";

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

function drawing(title, lead) {
  const subtitle = [lead, ...lensNotes()].join("; ");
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
  write(20, 32, shorten(title, 110), { "font-size": 18, "font-weight": "bold" });
  write(20, 52, subtitle, { fill: "#586274", "font-size": 12 });
  const save = (name, width, height) => {
    width = Math.max(width, 40 + subtitle.length * 6, 40 + Math.min(title.length, 110) * 10);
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

/**
 * `rows` hold a label and a value for each column; `bases` hold, for each column, the lines of counts that
 * the values rest on. `scale` has the `highest` value, and gives each value its `depth` and its `format`.
 */
function saveHeatMap(name, title, subtitle, columns, bases, rows, scale) {
  const { add, write, save } = drawing(title, subtitle);
  const labels = rows.map((row) => named(row.label, 60)),
    heads = columns.map(({ label }) => named(label, 40));
  const left =
    36 +
    largest([...labels, ...bases.map(({ label }) => label)].map((text) => textWidth(text, "13px Arial")));
  const longest = largest(heads.map((head) => textWidth(head, "bold 12px Arial"))),
    slanted = longest * columns.length > 620 && longest > 56;
  const width = slanted ? 60 : Math.max(64, 14 + longest),
    top = slanted ? 84 + 0.71 * longest : 92,
    height = 26;
  const centre = { "text-anchor": "middle" },
    small = { fill: "#586274", "font-size": 11 },
    middle = (n) => left + (n + 0.5) * width;
  heads.forEach((head, n) => {
    const turn = slanted ? { transform: `rotate(-45 ${middle(n)} ${top - 9})` } : centre;
    write(middle(n), top - 9, head, { ...turn, "font-size": 12, "font-weight": "bold" });
  });
  rows.forEach((row, r) => {
    const y = top + r * height;
    write(20, y + 17, labels[r]);
    row.values.forEach((value, n) => {
      const { fill, ink } = value ? shade(scale.depth(value)) : { fill: "#f5f6f8" };
      add("rect", { x: left + n * width + 1, y: y + 1, width: width - 2, height: height - 2, rx: 3, fill });
      if (value) write(middle(n), y + 17, scale.format(value), { ...centre, fill: ink });
    });
  });
  let y = top + rows.length * height;
  for (const { label, values } of bases) {
    write(20, (y += 18), label, small);
    values.forEach((value, n) => write(middle(n), y, number(value), { ...centre, ...small }));
  }
  // The key: even steps of value, each in the shade that it would have in a cell.
  const steps = 40;
  for (let n = 0; n < steps; n++) {
    const { fill } = shade(scale.depth(((n + 0.5) / steps) * scale.highest));
    add("rect", { x: 20 + n * 5, y: y + 18, width: 5.5, height: 10, fill });
  }
  write(20, y + 42, "0", small);
  if (scale.unit !== MEASURES.count.unit)
    write(120, y + 42, scale.format(scale.highest / 2), { ...centre, ...small });
  write(220, y + 42, scale.format(scale.highest), { "text-anchor": "end", ...small });
  write(230, y + 27, scale.unit, small);
  const right = left + columns.length * width + 20 + (slanted ? 0.71 * longest : 0);
  save(name, Math.ceil(Math.max(right, 250 + textWidth(scale.unit, "11px Arial"))), Math.ceil(y + 58));
}

/** One panel of bars for each column; `scale` is the z-score of a full bar. */
function saveBars(name, title, columns, terms, scale) {
  const key = `Bars are z-scores of log-odds; filled if z ≥ ${CLEAR_Z} with ${CLEAR_COUNT} or more uses, hollow if too weak to rely on`;
  const { add, write, save } = drawing(title, key);
  const across = Math.min(columns.length, 5),
    height = 44 + 52 * Math.max(1, largest(terms.map((list) => list.length)));
  const small = { fill: "#586274", "font-size": 11 };
  columns.forEach((column, n) => {
    const x = 20 + (n % across) * 220,
      top = 86 + Math.floor(n / across) * height;
    write(x, top, named(column.label, 28), { "font-weight": "bold" });
    add("rect", { x, y: top + 6, width: 196, height: 1.5, fill: "#1b2433" });
    if (!terms[n].length) write(x, top + 28, "Nothing stands out.", small);
    terms[n].forEach((term, row) => {
      const y = top + 28 + row * 52,
        fill = term.clear ? "#0a5c99" : "none";
      write(x, y, named(term.label, 24));
      write(x + 196, y, `z ${term.z.toFixed(1)}`, { ...small, "text-anchor": "end" });
      add("rect", { x, y: y + 5, width: (196 * term.z) / scale, height: 7, fill, stroke: "#0a5c99" });
      write(x, y + 26, termCounts(term), small);
    });
  });
  save(name, 20 + across * 220, 70 + Math.ceil(columns.length / across) * height);
}

const termCounts = (t) =>
  `${number(t.count)} of ${number(t.total)}; others ${number(t.rest)} of ${number(t.restTotal)}`;
