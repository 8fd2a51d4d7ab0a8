// The labels and words that each column uses more than the others. The study's page tests such differences.

const TERMS_IN_A_PANEL = 4;
const FAINT_EXCESS = 0.5; // terms below this are only in the CSV

/**
 * For each column, the terms that have a larger share of its mentions than of the others'. Those come first whose
 * count most exceeds what the column would have at the share of all columns, in units of that count's spread.
 */
function favouredTerms(parts) {
  const all = sum(parts.map(({ length }) => length)),
    everywhere = new Map(
      byTerm(parts.flat(), view.terms).map(({ name, mentions }) => [name, mentions.length]),
    );
  return parts.map((part) => {
    const terms = byTerm(part, view.terms).map(({ name, mentions, filter }) => {
      const [count, expected] = [mentions.length, (part.length * everywhere.get(name)) / all];
      const counts = {
        count,
        total: part.length,
        rest: everywhere.get(name) - count,
        restTotal: all - part.length,
      };
      return { name, filter, ...counts, excess: (count - expected) / Math.sqrt(expected + 1) };
    });
    return terms.filter(({ excess }) => excess > 1e-9).sort((a, b) => b.excess - a.excess);
  });
}

const termCounts = (t) =>
  `${number(t.count)} of ${number(t.total)}; others ${number(t.rest)} of ${number(t.restTotal)}`;
const NO_TEST = "This is a ranking and no test: with few articles, any of these differences may be chance.";

function termsChart(chain, title, columns, terms, note) {
  const each = Math.max(1, Math.min(TERMS_IN_A_PANEL, Math.floor(26 / columns.length)));
  const rows = terms.flatMap((list, n) =>
    list.slice(0, each).map((term) => ({
      name: `${columns[n].name}: ${term.name}`,
      base: termCounts(term),
      marks: [term.count / term.total, term.rest / term.restTotal].map((value) => ({ value, enough: true })),
    })),
  );
  const texts = {
    title: `${chain.name}: ${title.toLowerCase()}`,
    subtitle: `Share of the concept’s mentions. ${scopeNote()}`,
    key: [`in this ${columnNoun()}`, "in all others"],
    notes: [
      `Shown are up to ${each} for each ${columnNoun()} that has any.`,
      note && `${note} They count among the others.`,
      NO_TEST,
    ],
  };
  return dotChart(
    texts,
    rows,
    ticksTo(largest(rows.flatMap(({ marks }) => marks.map(({ value }) => value)))),
    percent,
  );
}

function termsCard(chain, comparison) {
  const nouns = counted(chain.mentions),
    parts = comparison.split(nouns);
  if (parts.filter(({ length }) => length).length < 2) return false;
  // Pooled outlets count among the others, but they are no outlet with terms of its own.
  const columns = comparison.columns.filter(({ key }) => key !== POOLED),
    terms = favouredTerms(parts)
      .slice(0, columns.length)
      .map((list) => list.filter(({ excess }) => excess >= FAINT_EXCESS)),
    names = distinctNames(
      columns.map(({ name }) => name),
      60,
    );
  const bar = (column) => (term) =>
    h(
      "div.term",
      button(
        named(term.name),
        () => chooseSentences({ ...term.filter, column: column.key }),
        ".plain",
        `term ${column.key} ${term.name}`,
      ),
      h("i", { style: `width:${(100 * term.count) / term.total}%` }),
      h("i.others", { style: `width:${(100 * term.rest) / term.restTotal}%` }),
      h("small", termCounts(term)),
    );
  const panels = columns.map((column, n) => {
    const nothing = !terms[n].length && h("p.note", parts[n].length ? "Nothing stands out." : "No mentions.");
    return h(
      "div",
      h("h3", breakable(isolate(names[n]))),
      h("div", nothing, terms[n].slice(0, TERMS_IN_A_PANEL).map(bar(column))),
    );
  });
  const title = `Distinctive ${view.terms}s of each ${columnNoun()}`,
    drawing =
      terms.some(({ length }) => length) && (() => termsChart(chain, title, columns, terms, comparison.note));
  return card(
    title,
    [
      switcher("Terms", "terms", TERM_CHOICES),
      saveButtons("terms", figureName(chain.name, "distinctive", `${view.terms}s`), drawing, () =>
        termsCsv(nouns),
      ),
    ],
    h(
      "div.panels",
      { style: `--least:${Math.ceil(Math.max(150, largest(names.map(headWidth)) + 4))}px` },
      panels,
    ),
    h(
      "p.note",
      `The dark bar is the share of this ${columnNoun()}’s mentions, and the light bar that of all others. ${NO_TEST}`,
    ),
  );
}

/** Every column by itself, whatever the page pools. */
function termsCsv(nouns) {
  const { columns, split } = columnsUpTo(Infinity);
  const row = (n) => (t) => [
    columns[n].key,
    t.name,
    t.count,
    t.total,
    t.count / t.total,
    t.rest,
    t.restTotal,
    t.rest / t.restTotal,
  ];
  return [
    [
      columnNoun(),
      "term",
      "count",
      "mentions",
      "share",
      "count_elsewhere",
      "mentions_elsewhere",
      "share_elsewhere",
    ],
    ...favouredTerms(split(nouns)).flatMap((terms, n) => terms.map(row(n))),
  ];
}
