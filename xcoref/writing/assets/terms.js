// The labels and modifiers that set each outlet apart.

const FAINT_Z = 0.5; // terms below this are only in the CSV

/** Wide enough that no outlet's name breaks within a word. */
const panelWidth = (columns) => Math.ceil(Math.max(150, largest(columns.map(headWidth)) + 4));

function termsCard(chain, nouns, comparison) {
  const parts = comparison.split(nouns),
    all = distinctiveTerms(parts, TERMS[view.terms]);
  // Pooled outlets count among the others, but they are no outlet with terms of its own.
  const columns = comparison.columns.filter(({ pooled }) => !pooled),
    terms = columns.map((_, n) => all[n].filter(({ z }) => z >= FAINT_Z).slice(0, 4));
  const scale = Math.max(3, largest(terms.flat().map(({ z }) => z)));
  const bar = (term, column) =>
    h(
      term.clear ? "div.term.clear" : "div.term",
      h(
        "div",
        button(
          named(term.label),
          () => showSentences(`${isolate(term.label)}, ${isolate(column.label)}`, term.mentions),
          ".plain",
          `term ${column.label} ${term.label}`,
        ),
        h("span.soft", `z\u00a0${term.z.toFixed(1)}${term.clear ? "" : ",\u00a0weak"}`),
      ),
      h("i", { style: `width:${(100 * term.z) / scale}%` }),
      h("small", termCounts(term)),
    );
  const panels = columns.map((column, n) =>
    h(
      "div",
      h("h3", breakable(named(column.label))),
      h(
        "div",
        !terms[n].length && h("p.note", parts[n].length ? "Nothing stands out." : "No mentions."),
        terms[n].map((term) => bar(term, column)),
      ),
    ),
  );
  const name = figureName(chain.name, "distinctive", view.terms),
    title = `Distinctive ${view.terms} of each ${byLabel()}`;
  const saveSvg = () => saveBars(name, `${named(chain.name)}: ${title.toLowerCase()}`, columns, terms, scale);
  return card(
    title,
    [
      switcher("Terms", "terms", TERM_CHOICES),
      button("Save SVG", saveSvg, "", "terms svg"),
      button("Save CSV", () => saveCsv(name, termRows(nouns)), "", "terms csv"),
    ],
    h("div.panels", { style: `--least:${panelWidth(columns)}px` }, panels),
    h(
      "p.note",
      !terms.flat().some(({ clear }) => clear) &&
        h("b", "None of these differences is large enough to rely on. "),
      `A label is the head word of a phrase; a modifier describes it. A bar is filled when z is ${CLEAR_Z} or more and the term `,
      `occurs at least ${CLEAR_COUNT} times; a hollow bar may well be chance. `,
      h("a.screen-only", { href: address("about") }, "How this is computed"),
    ),
  );
}

/** Every outlet by itself, whatever the page pools. */
function termRows(nouns) {
  const { columns, split } = columnsBy(view.by, Infinity),
    rounded = (value) => Number(value.toFixed(4));
  const rows = distinctiveTerms(split(nouns), TERMS[view.terms]).flatMap((terms, n) =>
    terms.map((t) => [
      ...[columns[n].label, t.label, t.count, t.total, rounded(t.count / t.total)],
      ...[t.rest, t.restTotal, rounded(t.rest / t.restTotal), rounded(t.delta), rounded(t.z)],
    ]),
  );
  const elsewhere = ["count_elsewhere", "mentions_elsewhere", "share_elsewhere"];
  return [[byLabel(), "term", "count", "mentions", "share", ...elsewhere, "log_odds", "z"], ...rows];
}
