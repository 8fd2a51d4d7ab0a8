// Rows of marks on a horizontal scale.

/** A row is {name, base, marks}, and a mark {value, range, enough, tip, open, series}. A null mark is skipped. */
function dotChart(texts, rows, ticks, format) {
  const names = rowNames(rows),
    [left, right] = [names.width + 8, WIDTH - 22];
  const place = (value) => left + ((value - ticks[0]) / (ticks.at(-1) - ticks[0])) * (right - left);
  return chart(texts, (top) => {
    let y = top;
    const drawn = rows.map(({ marks }, r) => {
      const [from, height] = [y, 8 + Math.max(names.height(r), 10 * marks.length)];
      y += height;
      const mark = ({ value, range, enough, tip, open, series }, n) => {
        const middle = from + height / 2 + 10 * (n - (marks.length - 1) / 2),
          colour = texts.key?.[series ?? n]?.colour ?? COLOURS[(series ?? n) % COLOURS.length];
        return [
          range && svgLine(place(range[0]), middle, place(range[1]), middle, colour, { "stroke-width": 1.6 }),
          marker(place(value), middle, series ?? n, enough, tip, open, colour),
        ];
      };
      return [
        svgLine(MARGIN, from, right, from, GRID),
        names.draw(r, from, height),
        marks.map((one, n) => one && mark(one, n)),
      ];
    });
    const grid = ticks.map((value) => [
      svgLine(place(value), top, place(value), y, value ? GRID : SOFT),
      svgText(place(value), y + 13, format(value), { ...SOFT_TEXT, ...CENTRED }),
    ]);
    return [[grid, drawn], y + 14];
  });
}
