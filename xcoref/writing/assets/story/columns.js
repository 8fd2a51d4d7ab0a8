// The outlets, groups or articles that a table compares, and the tables that have a column for each.

const COLUMN_LIMIT = 14;
const WIDE_CSV = 30; // with more columns than this, a saved table has a row for each cell in use
const POOLED = "\n"; // the key of the column that holds all the others

const rate = (count, column) => (column.words ? (1000 * count) / column.words : 0);

const MEASURES = {
  count: { name: "Count", unit: "mentions", value: (count) => count, format: number },
  rate: { name: "Per 1,000 words", unit: "mentions per 1,000 words", value: rate, format: decimal },
  share: {
    name: "Share",
    unit: "of the column’s mentions of this concept",
    value: (count, column, total) => (total ? count / total : 0),
    format: percent,
  },
};

const columnNoun = () => (view.by === "outlet" && !DATA.outletsNamed ? "article" : view.by);
const titleOf = ({ title, id }) => oneLine(title) || id;
const articleName = (article) =>
  DATA.outletsNamed ? `${article.outlet}: ${titleOf(article)}` : titleOf(article);

function comparisons() {
  const outlets = unique(story.articles.map(({ outlet }) => outlet));
  return [
    ["outlet", DATA.outletsNamed ? "Outlet" : "Article"],
    DATA.grouped && ["group", "Group"],
    outlets.length < story.articles.length && ["article", "Article"],
  ].filter(Boolean);
}

/** The columns of a comparison. Past `limit`, those with the fewest words are pooled in the last. */
function columnsUpTo(limit) {
  const columnOf = (key, name, articles) => ({
    key,
    name,
    articles,
    words: sum(articles.map(({ words }) => words)),
  });
  const byArticle = columnNoun() === "article",
    namesakes = groupBy(story.articles, articleName);
  const nameOf = (article) =>
    articleName(article) + (namesakes.get(articleName(article)).length > 1 ? ` (${article.id})` : "");
  const groups = groupBy(story.articles, (article) => article[byArticle ? "id" : view.by]);
  const columns = [...groups].map(([key, articles]) =>
    columnOf(key, byArticle ? nameOf(articles[0]) : key, articles),
  );
  const available = columns.length,
    pooled = available > limit ? columns.sort((a, b) => b.words - a.words).splice(limit - 1) : [];
  const groupOf = (column) => column.articles[0].group;
  columns.sort(
    (a, b) => leftToRight(groupOf(a), groupOf(b)) || a.name.localeCompare(b.name, "en", { numeric: true }),
  );
  if (pooled.length)
    columns.push(
      columnOf(
        POOLED,
        `${number(pooled.length)} others`,
        pooled.flatMap(({ articles }) => articles),
      ),
    );
  const position = [];
  columns.forEach((column, n) => column.articles.forEach((article) => (position[article.index] = n)));
  const split = (mentions) => {
    const parts = columns.map(() => []);
    for (const mention of mentions) parts[position[mention.article.index]].push(mention);
    return parts;
  };
  const note =
    pooled.length > 0 &&
    `The ${number(pooled.length)} of ${plural(available, columnNoun())} with fewest words are pooled.`;
  return { columns, split, available, note };
}

/** The columns of the table called `name`, with `more`: the buttons that show more or fewer of them. */
function shownColumns(name) {
  const key = `${name} columns`,
    shown = listLengths.get(key) ?? COLUMN_LIMIT,
    comparison = columnsUpTo(shown),
    rest = comparison.available - shown;
  const open = (count) => () => {
    listLengths.set(key, count);
    refresh();
  };
  const label =
    rest > 30
      ? `Show 30 more of ${number(rest + 1)} pooled columns`
      : `Show all ${number(comparison.available)} columns`;
  const more = [
    rest > 0 && button(label, open(shown + 30), ".more", key),
    shown > COLUMN_LIMIT &&
      button("Pool the small columns", open(COLUMN_LIMIT), ".more", rest > 0 ? `pool ${key}` : key),
    comparison.note && h("p.note.print-only", comparison.note),
  ];
  return { ...comparison, more };
}

/** A column as `wideTable` heads it. */
function columnHeading({ name, articles, words }) {
  const groups = unique(articles.map(({ group }) => group));
  const group = DATA.grouped && view.by !== "group" && groups.length === 1 && named(groups[0], 20);
  return {
    name,
    title: `${name}: ${plural(articles.length, "article")}`,
    notes: [group, plural(words, "word").replace(" ", "\u00a0")],
  };
}

/** A test for a column's mentions, which outlasts an edit. */
function inColumn(column) {
  const ids = new Set(column.articles.map(({ id }) => id));
  return (mention) => ids.has(mention.article.id);
}

/** A heat map of numbers, with a total at the end of each row. */
const heatTables = ({ columns }, corner, body, foot = []) =>
  wideTable(".heat", {
    ...{
      corner,
      body,
      foot,
      columns: columns.map(columnHeading),
      mayTurn: true,
      first: isPrinting() ? 200 : 300,
    },
    last: () => [h("th.total", "Total"), h("th.act")],
  });

/** The rows under a chart's values that say what they rest on. */
const baseRows = (columns) => [
  { name: "Articles", values: columns.map(({ articles }) => articles.length) },
  { name: "Words in the articles", values: columns.map(({ words }) => words) },
];

/** Every row and every column, whatever the table shows. `lead(group)` gives the cells that `heads` name. */
function countRows(heads, groups, lead) {
  const { columns, split } = columnsUpTo(Infinity),
    rounded = (count, n) => Number(rate(count, columns[n]).toFixed(3));
  const rows = groups.map((group) => [
    [...lead(group), group.mentions.length],
    split(group.mentions).map(({ length }) => length),
  ]);
  if (columns.length > WIDE_CSV) {
    const cells = ([first, counts]) =>
      counts.flatMap((count, n) => (count ? [[...first, columns[n].key, count, rounded(count, n)]] : []));
    return [[...heads, "total", columnNoun(), "count", "per_1000_words"], ...rows.flatMap(cells)];
  }
  const figures = ["count", "per 1000 words"].flatMap((unit) => columns.map(({ key }) => `${key} (${unit})`));
  return [
    [...heads, "total", ...figures],
    ...rows.map(([first, counts]) => [...first, ...counts, ...counts.map(rounded)]),
  ];
}
