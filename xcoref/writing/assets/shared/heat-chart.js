// A table of shaded numbers, as a chart.

const NARROWEST_CELL = 32;

/**
 * `columns` are names. A row is {name, values}; so is each of `bases`, the counts that the values rest on.
 * `scale` has the `highest` value, its `unit`, and functions that give a value's `depth` and its `format`.
 */
function heatChart(texts, columns, rows, bases, scale) {
  const names = rowNames([...rows, ...bases], columns.length > 8 ? 150 : 220),
    left = names.width;
  const least = Math.max(
    NARROWEST_CELL,
    5 + largest(bases.flatMap(({ values }) => values.map((v) => widthOf(number(v), SOFT_TEXT)))),
  );
  const bands = bandsOf(
    columns.map(() => least),
    WIDTH - MARGIN - left,
  );
  const width = Math.min(110, (WIDTH - MARGIN - left) / largest(bands.map((band) => band.length)));
  return chart(texts, (y) => {
    const drawn = bands.map((band) => {
      const [heads, height] = columnHeads(
        band.map((n) => columns[n]),
        left,
        y,
        width,
      );
      y += height;
      const lines = [...rows, ...bases].map(({ values }, r) => {
        const [top, height] = [y, Math.max(r < rows.length ? 18 : 14, names.height(r) + 2)];
        y += height;
        const cell = (n, place) => {
          const [x, middle, value] = [left + place * width, top + height / 2 + 3.7, values[n]];
          if (r >= rows.length)
            return svgText(x + width / 2, middle, number(value), { ...SOFT_TEXT, ...CENTRED });
          const { fill, ink } = value ? shade(scale.depth(value)) : { fill: "#f5f6f8" };
          return [
            svgBox(x + 0.5, top + 0.5, width - 1, height - 1, fill),
            value > 0 && svgText(x + width / 2, middle, scale.format(value), { ...CENTRED, fill: ink }),
          ];
        };
        return [names.draw(r, top, height), band.map(cell)];
      });
      y += 10;
      return [heads, lines];
    });
    // Even steps of value, each in the shade that it would have in a cell.
    const ramp = Array.from({ length: 30 }, (_, n) =>
      svgBox(MARGIN + 10 + 4 * n, y, 4.4, 8, shade(scale.depth(((n + 0.5) / 30) * scale.highest)).fill),
    );
    const ends = [
      svgText(MARGIN, y + 8, "0", SOFT_TEXT),
      svgText(
        MARGIN + 135,
        y + 8,
        `${scale.format(scale.highest)} ${scale.unit}; an empty cell is zero`,
        SOFT_TEXT,
      ),
    ];
    return [[drawn, ramp, ends], y + 6];
  });
}

/** Headings over columns of one `width`, and their height. They are set upright if a word is too wide. */
function columnHeads(names, left, top, width) {
  const style = { ...BOLD, "font-size": SMALL_TYPE },
    step = lineHeight(style);
  const widest = largest(names.flatMap((name) => name.split(" ").map((word) => widthOf(word, style))));
  if (widest <= width - 4) {
    const lines = names.map((name) => wrapped(name, width - 4, style)),
      height = step * largest(lines.map(({ length }) => length));
    const head = (own, n) =>
      svgLines(left + (n + 0.5) * width, top + height - step * own.length, own, { ...style, ...CENTRED });
    return [lines.map(head), height + 3];
  }
  let height = Math.min(widest, 120) + 1;
  while (names.some((name) => wrapped(name, height, style).length * step > width)) height += 10;
  const head = (name, n) => {
    const lines = wrapped(name, height, style),
      transform = `translate(${round(left + (n + 0.5) * width)} ${round(top + height)}) rotate(-90)`;
    return svg("g", { transform }, svgLines(0, (-step * lines.length) / 2, lines, style));
  };
  return [names.map(head), height + 4];
}
