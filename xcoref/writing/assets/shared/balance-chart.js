// Bars that divide a row's mentions into negative, neutral and positive.

/**
 * A row is {name, base, counts, open(side), heading}, with a count for each of PORTRAYALS. A `heading` starts a new
 * block of rows. Each part of a bar shows its share where there is room, and the three counts follow the bar.
 */
function balanceChart(texts, rows) {
  const names = rowNames(rows),
    tallies = rows.map(({ counts }) => counts.map(number).join(" / "));
  const left = names.width,
    span = WIDTH - MARGIN - left - 12 - largest(tallies.map((tally) => widthOf(tally, SOFT_TEXT)));
  const key = PORTRAYALS.map((name) => ({ name, fill: SIDE_COLOURS[name] }));
  return chart({ key, ...texts }, (y) => {
    const drawn = rows.map(({ name, counts, open, heading }, r) => {
      const title = heading ? wrapped(heading, WIDTH - 2 * MARGIN, BOLD) : [],
        head = svgLines(MARGIN, (y += heading && r ? 8 : 0), title, BOLD);
      const [top, height] = [y + title.length * lineHeight(), Math.max(16, names.height(r) + 3)],
        middle = top + height / 2;
      y = top + height;
      let x = left;
      const part = (side, n) => {
        const [from, width] = [x, (span * counts[n]) / sum(counts)],
          share = percent(counts[n] / sum(counts));
        const ink = { ...SOFT_TEXT, ...CENTRED, fill: n ? "#000" : "#fff", "pointer-events": "none" };
        x += width;
        return [
          svgBox(
            from,
            middle - 6.5,
            width,
            13,
            SIDE_COLOURS[side],
            opener(open && (() => open(side))),
            `${name}: ${counts[n]} ${side}`,
          ),
          width > 28 && svgText(from + width / 2, middle + 3.5, share, ink),
        ];
      };
      return [
        head,
        names.draw(r, top, height),
        PORTRAYALS.map((side, n) => counts[n] > 0 && part(side, n)),
        svgText(WIDTH - MARGIN, middle + 3.5, tallies[r], { ...SOFT_TEXT, ...FLUSH_RIGHT }),
      ];
    });
    return [drawn, y];
  });
}
