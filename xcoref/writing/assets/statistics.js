// Counts by outlet, group or article, and the terms that set one apart from the rest.

const PRIOR_WEIGHT = 10; // the prior counts as this many mentions, shared out as in the whole concept
const CLEAR_Z = 1.96;
const CLEAR_COUNT = 5;

/** The columns of a comparison. Past `limit`, those with the fewest words are pooled in the last. */
function columnsBy(by, limit) {
  const columnOf = (label, articles) => ({ label, articles, words: sum(articles.map(({ words }) => words)) });
  const groups = groupBy(ARTICLES, (article) => article[by === "article" ? "id" : by]);
  let columns = [...groups].map(([label, articles]) => columnOf(label, articles));
  const available = columns.length;
  const pooled = available > limit ? columns.sort((a, b) => b.words - a.words).splice(limit - 1) : [];
  const place = (column) => (DATA.grouped ? groupRank(column.articles[0].group) : 0);
  columns.sort((a, b) => place(a) - place(b) || a.label.localeCompare(b.label, "en", { numeric: true }));
  const rest = pooled.flatMap(({ articles }) => articles);
  if (pooled.length) columns.push({ ...columnOf(`${number(pooled.length)} others`, rest), pooled: true });
  const position = [];
  columns.forEach((column, n) => column.articles.forEach((article) => (position[article.index] = n)));
  const split = (mentions) => {
    const parts = columns.map(() => []);
    for (const mention of mentions) parts[position[mention.article.index]].push(mention);
    return parts;
  };
  return { columns, split, available };
}

const GROUPS = [...new Set(ARTICLES.map((article) => article.group))].sort();

/** Left comes before centre and right; any other groups follow the alphabet. */
function groupRank(group) {
  const side = [/left|liberal/i, /cent(re|er)|middle|neutral/i, /right|conservative/i].map((word) =>
    word.test(group),
  );
  const lean = (side[2] - side[0]) * (side[1] || /lean/i.test(group) ? 1 : /far/i.test(group) ? 3 : 2);
  return (side.some(Boolean) ? lean : 4) * GROUPS.length + GROUPS.indexOf(group);
}

const rate = (count, column) => (column.words ? (1000 * count) / column.words : 0);

const MEASURES = {
  count: { label: "Count", unit: "mentions", value: (count) => count, format: number },
  rate: { label: "Per 1,000 words", unit: "mentions per 1,000 words", value: rate, format: decimal },
  share: {
    label: "Share",
    unit: "per cent of the column’s mentions of this concept",
    value: (count, column, total) => (total ? (100 * count) / total : 0),
    format: (value) => (value > 0 && value < 1 ? "<1%" : `${Math.round(value)}%`),
  },
};

function decimal(value) {
  return value > 0 && value < 0.1 ? value.toPrecision(1) : value.toFixed(1);
}

/** The log-odds ratio of `here` in `total` against `rest` in `restTotal`, shrunk by a prior, and its z-score. */
function logOdds(here, total, rest, restTotal) {
  const share = (here + rest) / (total + restTotal);
  const used = 0.5 + PRIOR_WEIGHT * share,
    unused = 0.5 + PRIOR_WEIGHT * (1 - share);
  const cells = [here + used, total - here + unused, rest + used, restTotal - rest + unused];
  const delta = Math.log(cells[0] / cells[1]) - Math.log(cells[2] / cells[3]);
  return { delta, z: delta / Math.sqrt(sum(cells.map((cell) => 1 / cell))) };
}

const TERMS = {
  labels: ({ form }) => (form.head ? [form.head] : []),
  modifiers: ({ form }) => form.modifiers,
};

/** The mentions that hold each term, whatever its case and its dots. */
function byTerm(mentions, termsOf) {
  const terms = new Map();
  for (const mention of mentions) {
    for (const label of termsOf(mention)) {
      const key = label.toLowerCase().replaceAll(".", "");
      if (!terms.has(key)) terms.set(key, { label, mentions: [] });
      const term = terms.get(key);
      if (label === key) term.label = key; // its capital only began a sentence
      if (term.mentions.at(-1) !== mention) term.mentions.push(mention);
    }
  }
  return terms;
}

/** For each column, the terms that it uses more than the other columns do, the most distinctive first. */
function distinctiveTerms(parts, termsOf) {
  const everywhere = byTerm(parts.flat(), termsOf),
    all = sum(parts.map((part) => part.length));
  return parts.map((part) => {
    const total = part.length,
      restTotal = all - total;
    const scored = [...byTerm(part, termsOf)].map(([key, { mentions }]) => {
      const { label, mentions: uses } = everywhere.get(key),
        count = mentions.length,
        rest = uses.length - count;
      const { delta, z } = logOdds(count, total, rest, restTotal);
      return {
        label,
        mentions,
        count,
        total,
        rest,
        restTotal,
        delta,
        z,
        clear: z >= CLEAR_Z && count >= CLEAR_COUNT,
      };
    });
    return scored.filter((t) => t.count * restTotal > t.rest * total && t.z > 0).sort((a, b) => b.z - a.z);
  });
}
