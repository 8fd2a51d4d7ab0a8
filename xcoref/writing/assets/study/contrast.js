// The labels that set one group or outlet apart from another. The test is Python's: study/contrast.py.

const CONTRASTS_SHOWN = 6; // on each side
const OTHERS = "(all others)";

/** The two cells to compare, or null if the articles are not divided. */
function pairOf(mentions) {
  const { values, pair } = chosenDivision();
  if (!pair) return null;
  const first = values.includes(view.first) ? view.first : pair[0];
  const usual = pair[1] && pair.find((name) => name !== first);
  const second =
    view.second === OTHERS && values.length > 2
      ? ""
      : values.includes(view.second) && view.second !== first
        ? view.second
        : usual;
  const cell = (name, where) =>
    new Cell(
      name,
      mentions.filter(({ article }) => liesIn(article, where)),
      where,
    );
  return [
    cell(first, { in: [first] }),
    second ? cell(second, { in: [second] }) : cell(`other ${columnsNoun()}`, { outside: [first] }),
  ];
}

function contrastOf({ name, pick }, pair) {
  const parts = pair.map((cell) => cell.mentions.filter(fits(pick)));
  return { name, pick, parts, ...differenceOf(pair[0], parts[0], pair[1], parts[1]) };
}

/** The answer of the test, with `tested`: each label's name, pick, p and whether it `isDistinctive`. */
function testOf(concept, pair) {
  const names = pair.map(({ where }) => where.in?.[0] ?? "");
  // The order of two groups does not matter to the test, so a static page holds it once.
  const { values } = chosenDivision(),
    [first, second] = names[1] ? values.filter((value) => names.includes(value)) : names;
  const { voice, unit, by } = view;
  const answer = answerTo("test", {
    concept: concept.key,
    voice,
    listed: onlyListed(concept) ? "1" : "",
    unit,
    by,
    first,
    second,
  });
  const tested = answer.value?.p.map(([name, p]) => ({
    name,
    pick: unitPick(name),
    p,
    isDistinctive: p <= answer.value.level,
  }));
  return { ...answer, tested };
}

const NOT_TESTED =
  "This file does not hold the test of this comparison, so no label is bold. “xcoref open” tests any pair.";

function contrastChart(concept, pair, found, all) {
  const rows = found.map(({ name, pick, parts, value, range, enough, isDistinctive }) => {
    const tip = `${name}: ${signed(value, 1)} points${range ? ` (${signedRange(range, 1)})` : ""}`;
    const open = () =>
      openSentences({ ...pick, ...(pair[1].where.in && { in: pair.map((cell) => cell.name) }) });
    const base = parts.map(({ length }) => number(length)).join(" against ");
    return {
      name: isDistinctive ? `${name} *` : name,
      base,
      marks: [{ value, range, enough, tip, open, series: +(value < 0) }],
    };
  });
  const texts = {
    title: `${concept.name}: ${pair[0].name} against ${pair[1].name}`,
    subtitle: `Difference in the share of the concept’s mentions, in percentage points, counting ${scopeOf(concept)}`,
    key: pair.map((cell) => `more in ${cell.name} (${cell.base()})`),
    notes: [
      ...intervalNotes(found),
      all.tested
        ? `Shown are the ${found.length} surest differences of ${plural(all.tested.length, view.unit)} tested. ` +
          `A star marks p ≤ ${all.value.level} in a permutation test over articles that allows for their number.`
        : "Shown are the largest differences, which were not tested.",
    ],
  };
  const top = reachOf(found);
  return dotChart(texts, rows, aroundZero(ticksTo(top, top / 3)), (value) =>
    signed(value, top < 0.03 ? 1 : 0),
  );
}

function contrastTable(pair, found) {
  const rows = found.map(({ name, pick, parts, value, range, p, isDistinctive }) => [
    h(isDistinctive ? "b" : "span", isolate(name)),
    ...pair.map((cell, n) => {
      const text = `${percent(parts[n].length / cell.mentions.length)} (${number(parts[n].length)})`;
      return parts[n].length ? evidence(text, { ...pick, ...cell.where }) : text;
    }),
    signed(value, 1),
    signedRange(range, 1) || "too few articles",
    p?.toFixed(3) ?? "not tested",
  ]);
  const heads = distinctNames(
    pair.map(({ name }) => name),
    40,
  );
  return listing(
    [capitalised(view.unit), ...heads, "Difference in points", "95% interval", "Adjusted p"],
    rows,
  );
}

/** Without a test, the commonest labels, with the largest difference first. */
function untested(pair) {
  const commonest = ranked(
    groupBy(
      pair.flatMap(({ mentions }) => mentions),
      unitsOf,
    ),
  ).slice(0, 40);
  const found = commonest.map(([name]) => contrastOf({ name, pick: unitPick(name) }, pair));
  return found.sort((a, b) => Math.abs(b.value) - Math.abs(a.value));
}

function contrastCard(concept, mentions) {
  const title = "Distinctive labels",
    pair = pairOf(mentions);
  if (!pair)
    return card(
      title,
      [],
      h("p", "Choose groups or outlets under “Compare by” to see what sets them apart."),
    );
  const options = chosenDivision()
    .values.toSorted(leftToRight)
    .map((value) => [value, value]);
  const seconds = [
    ...options.filter(([value]) => value !== pair[0].name),
    ...(options.length > 2 ? [[OTHERS, "all others"]] : []),
  ];
  const choices = h(
    "div.tools.choices",
    field(
      "First",
      select("First", options, pair[0].name, (first) => change({ first })),
    ),
    field(
      "Second",
      select("Second", seconds, pair[1].where.in?.[0] ?? OTHERS, (second) => change({ second })),
    ),
  );
  const silent = pair.find((cell) => !cell.mentions.length);
  if (silent)
    return card(title, [], choices, h("p", `There is no mention in ${isolate(silent.name)} to compare.`));
  const test = testOf(concept, pair);
  if (test.isWaiting || test.error) return card(title, [], choices, awaited(test, "Testing the differences"));
  const all = test.tested?.map((one) => ({ ...one, ...contrastOf(one, pair) })) ?? untested(pair);
  const side = (sign) =>
    all.filter(({ value }) => sign * value > 0).filter((one, n) => n < CONTRASTS_SHOWN || one.isDistinctive);
  const found = [...side(1), ...side(-1)].sort((a, b) => b.value - a.value);
  const typed = (view.compare ? seriesOf(mentions) : [])
    .filter(({ isKnown }) => isKnown)
    .map((one) => contrastOf(one, pair));
  const drawing = found.length > 0 && contrastChart(concept, pair, found, test);
  const rows = () => [
    [
      view.unit,
      "first",
      "first_mentions",
      "first_total",
      "second",
      "second_mentions",
      "second_total",
      "difference",
      "low",
      "high",
      "p",
    ],
    ...all.map(({ name, parts, value, range, p }) => [
      name,
      ...pair.flatMap((cell, n) => [cell.name, parts[n].length, cell.mentions.length]),
      ...[value, range?.[0], range?.[1], p],
    ]),
  ];
  const note = () =>
    `${plural(all.length, view.unit)} occur in enough articles to be tested. One is bold if a permutation test over articles ` +
    `sets it apart. Where the two sides do not differ, the chance that any is bold is at most ${percent(test.value.level)}. ` +
    "The intervals are cautious for rare labels, so a bold one’s may hold zero.";
  return card(
    title,
    saving("contrast", concept.name, drawing, rows),
    choices,
    test.tested ? h("p.note", note()) : h("p.notice", NOT_TESTED),
    drawing && [contrastTable(pair, found), h("figure", drawing)],
    typed.length > 0 && [h("h3", "The words that you compare"), contrastTable(pair, typed)],
  );
}
