// The first view: how the outlets differ on the main concepts. On paper it is the whole report.

const TINT = 0.45; // the deepest shade on which the wordings stay easy to read
const PRINTED_CONCEPTS = 5;

function overview() {
  const { articles } = story,
    concepts = mainChains();
  const outlets = unique(articles.map(({ outlet }) => outlet)).length;
  const dates = articles
    .map(({ date }) => date.slice(0, 10))
    .filter(Boolean)
    .sort();
  const facts = [
    plural(articles.length, "article") + (DATA.outletsNamed ? ` from ${plural(outlets, "outlet")}` : ""),
    unique([dates[0], dates.at(-1)]).join(" to "),
    `${plural(counted(story.all).length, "mention")}, pronouns apart`,
    `${plural(concepts.length, "concept")} mentioned more than once`,
  ];
  const failing = DATA.corrections.filter(({ remarks }) => remarks.length).length;
  const cautions = [
    DATA.leftOut && `${plural(DATA.leftOut, "input")} left out`,
    DATA.setAside && `${plural(DATA.setAside, "duplicate")} set aside`,
    DATA.flagged && `${plural(DATA.flagged, "article")} to check`,
    DATA.warnings.length && plural(DATA.warnings.length, "warning"),
  ].filter(Boolean);
  const notice = (text, name, link) => h("p.notice", text, h("a.screen-only", { href: address(name) }, link));
  return [
    h("h1", "How the articles differ"),
    h("p.facts", facts.filter(Boolean).join(" · ")),
    cautions.length > 0 && notice(`${cautions.join(", ")}. `, "about", "See which and why"),
    failing > 0 &&
      notice(`${plural(failing, "correction")} may need another look. `, "corrections", "See the list"),
    concepts.length
      ? [sidesCard(concepts), commonestCard(concepts)]
      : h("p.card", "No concept is mentioned more than once."),
    speakersCard(),
    isPrinting() && restOfTheReport(concepts),
  ];
}

const restOfTheReport = (concepts) => [
  concepts.slice(0, PRINTED_CONCEPTS).map(({ chain }) => h("div.part.concept", conceptSummary(chain))),
  h("p.note", omitted(PRINTED_CONCEPTS, concepts.length, "concepts", "with most mentions")),
  DATA.corrections.length > 0 && h("div.part", correctionsView()),
  h("div.part", aboutView()),
];

/** A row for each concept, with the cells that `cell(chain, column, mentions)` gives. */
function conceptTable(style, concepts, { columns, split }, cell) {
  const row = ({ chain, size }) => {
    const parts = split(counted(chain.mentions));
    const name = () => [
      h("a", { href: address("concept", chain) }, breakable(named(chain.name))),
      h("small", dot(chain), `${typeOf(chain)}\u00a0·\u00a0${number(size)}`),
    ];
    return (band) =>
      h(
        "tr",
        h("th", { scope: "row" }, name()),
        band.map((n) => cell(chain, columns[n], parts[n])),
      );
  };
  const sizes = { least: isPrinting() ? 92 : 112, first: 120 };
  return wideTable(`.story${style}`, {
    corner: "Concept",
    columns: columns.map(columnHeading),
    body: concepts.map(row),
    ...sizes,
  });
}

function commonestCard(concepts) {
  const comparison = shownColumns("overview"),
    { columns, split } = comparison,
    [shown, more] = firstOf("concepts", concepts, 8);
  const rows = shown.map(({ chain }) => ({
    name: chain.name,
    values: split(counted(chain.mentions)).map((part, n) => rate(part.length, columns[n])),
  }));
  const highest = largest(rows.flatMap(({ values }) => values));
  const cell = (chain, column, mentions) => {
    if (!mentions.length) return h("td.cell");
    const value = rate(mentions.length, column);
    const mark = ({ name, filter }) =>
      button(
        breakable(named(name, 42)),
        () => showCell(chain, column, quoted(name), filter),
        ".plain",
        `${chain.id} ${column.key} ${name}`,
      );
    return h(
      "td.cell",
      { style: shadeStyle((TINT * value) / highest) },
      h("b", decimal(value)),
      byWording(mentions).slice(0, 3).map(mark),
    );
  };
  const drawing = () => {
    const notes = [omitted(rows.length, concepts.length, "concepts", "with most mentions"), comparison.note];
    const texts = {
      title: `Main concepts by ${columnNoun()}`,
      subtitle: `Mentions per 1,000 words. ${scopeNote()}`,
      notes,
    };
    const totals = rows.map((row, n) => ({ ...row, base: plural(shown[n].size, "mention") }));
    const scale = { ...MEASURES.rate, highest, depth: (value) => value / highest };
    return heatChart(
      texts,
      columns.map(({ name }) => name),
      totals,
      baseRows(columns),
      scale,
    );
  };
  const figures = () =>
    countRows(
      ["concept"],
      concepts.map(({ chain }) => ({ chain, mentions: counted(chain.mentions) })),
      ({ chain }) => [chain.name],
    );
  return card(
    `Each ${columnNoun()}’s commonest wordings`,
    saveButtons("concepts", figureName(DATA.topic, "concepts"), drawing, figures),
    legend(`${decimal(highest)} mentions of the concept per 1,000 words`, (share) => TINT * share),
    conceptTable(".commonest", shown, comparison, cell),
    h("div", more, comparison.more),
    h(
      "p.note",
      "xcoref grouped these phrases automatically, and some will be wrong. ",
      h(
        "span.screen-only",
        h("a", { href: address("review") }, "Review the least certain"),
        " before you publish a count.",
      ),
    ),
  );
}
