// The labels that set one group or outlet apart from another.

const FEWEST_USERS = 3; // articles that use a label, before it can be called distinctive
const CONTRASTS_SHOWN = 7; // on each side
const MOST_TESTED = 300;

function contrast(name, first, inFirst = [], second, inSecond = []) {
  const difference = differenceOf(first, inFirst, second, inSecond);
  const { range } = difference;
  // How far the interval stays from zero; negative if it holds zero.
  const margin = range ? Math.max(range[0], -range[1]) : Math.abs(difference.value) - 2;
  return { name, inFirst, inSecond, margin, ...difference };
}

function distinctive(first, second) {
  return bySize(groupBy([...first.mentions, ...second.mentions], unitsOf))
    .filter(([, mentions]) => new Set(mentions.map((mention) => mention.article)).size >= FEWEST_USERS)
    .slice(0, MOST_TESTED)
    .map(([unit]) => contrast(unit, first, first.units.get(unit), second, second.units.get(unit)))
    .sort((a, b) => b.margin - a.margin || inOrder(a.name, b.name));
}

function contrastChart({ concept, scope }, first, second, found) {
  const reach = ticksTo(largest(found.flatMap(({ value, range }) => (range ?? [value]).map(Math.abs))));
  const ticks = [...reach.slice(1).map((value) => -value).reverse(), ...reach];
  const rows = found.map(({ name, value, range, inFirst, inSecond }) => {
    const tip = `${name}: ${points(value)} points${range ? ` (${range.map(points).join(" to ")})` : ""}`;
    const open = () => showSentences(`“${name}” in ${first.name} and ${second.name}`, [...inFirst, ...inSecond]);
    return { name, marks: [{ value, range, enough: Boolean(range), tip, open, series: +(value < 0) }] };
  });
  const texts = {
    title: `${concept.name}: ${first.name} against ${second.name}`,
    subtitle: `Difference in the share of the concept's mentions, in percentage points, counting ${scope}`,
    key: [`more in ${first.name}`, `more in ${second.name}`],
    note: INTERVAL_NOTE,
  };
  return dotChart(texts, rows, ticks, (value) => (value ? points(value).replace(".0", "") : "0"));
}

function contrastTable(first, second, found) {
  const share = (cell, name, mentions) =>
    h(
      "td.number",
      evidence(`${percent(mentions.length / cell.mentions.length)} (${mentions.length})`, `“${name}” in ${cell.name}`, mentions),
    );
  const heads = [first.name, second.name, "Difference in points", "95% interval"];
  const rows = found.map(({ name, inFirst, inSecond, value, range, margin }) =>
    h(
      "tr",
      h("th", { scope: "row" }, name),
      share(first, name, inFirst),
      share(second, name, inSecond),
      h("td.number", margin > 0 ? h("b", points(value)) : points(value)),
      h("td.number", range ? range.map(points).join(" to ") : "none"),
    ),
  );
  const head = h("tr", h("th", "Label"), heads.map((name) => h("th.number", name)));
  return h("div.scroll", h("table", h("thead", head), h("tbody", rows)));
}

function contrastSection(selection) {
  const { concept, cells, series, all, valueOf } = selection;
  const title = h("h2", "Distinctive labels");
  if (cells.length < 2) return [title, h("p", "This needs two groups or outlets that mention the concept.")];
  const central = (cell) => /^(cent(er|re)|neutral|\(no .*\))$/i.test(cell.name);
  const large = [...cells].sort((a, b) => central(a) - central(b) || b.mentions.length - a.mentions.length).slice(0, 2);
  const usual = cells.filter((cell) => large.includes(cell));
  const first = cells.find((cell) => cell.name === view.first) ?? usual[0];
  const others = cells.filter((cell) => cell !== first);
  const rest = new Cell("all others", all.mentions.filter((mention) => valueOf(mention.article) !== first.name));
  const paired = !view.second && cells.length <= 6 && usual.find((cell) => cell !== first);
  const second = others.find((cell) => cell.name === view.second) ?? (paired || rest);
  const tested = distinctive(first, second);
  const side = (sign) => tested.filter(({ value }) => sign * value > 0).slice(0, CONTRASTS_SHOWN);
  const found = [...side(1), ...side(-1)].sort((a, b) => b.value - a.value);
  const typed = (view.compare ? series : []).map(({ name, has }) =>
    contrast(name, first, first.mentions.filter(has), second, second.mentions.filter(has)),
  );
  const drawing = found.length > 0 && contrastChart(selection, first, second, found);
  const figures = () => [
    [view.unit, "first", "first_mentions", "first_total", "second", "second_mentions", "second_total"].concat(
      ["difference", "low", "high"],
    ),
    ...[...typed, ...tested].map(({ name, inFirst, inSecond, value, range }) => [
      ...[name, first.name, inFirst.length, first.mentions.length],
      ...[second.name, inSecond.length, second.mentions.length, value, range?.[0], range?.[1]],
    ]),
  ];
  const named = (list) => list.map(({ name }) => [name, name]);
  const few = [first, second].filter((cell) => cell.articles < FEWEST_ARTICLES);
  return [
    title,
    h(
      "p.note",
      `Of the ${plural(tested.length, view.unit)} in ${FEWEST_USERS} or more articles, these differ most surely. `,
      "A difference is bold if its interval excludes zero. One label in twenty does that by chance alone.",
    ),
    h(
      "div.tools",
      select("First", named(cells), first.name, (name) => change({ first: name })),
      select("Second", named([...others, rest]), second.name, (name) => change({ second: name })),
      saveButtons("contrast", fileName(concept.name, first.name, second.name, view.voice), drawing, figures),
    ),
    few.map((cell) =>
      h("p.notice", `${cell.name} has ${plural(cell.articles, "article")} here: too few for intervals.`),
    ),
    drawing && [h("figure", drawing), contrastTable(first, second, found)],
    typed.length > 0 && [h("p.note", "The words that you compare:"), contrastTable(first, second, typed)],
  ];
}
