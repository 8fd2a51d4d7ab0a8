// The first view: the main concepts, and what each outlet calls them.

const TINT = 0.45; // the deepest shade on which the wordings stay easy to read

function overview() {
  const concepts = heardChains().filter(({ size }) => size > 1);
  const outlets = new Set(ARTICLES.map(({ outlet }) => outlet)).size;
  const dates = ARTICLES.map(({ date }) => date.slice(0, 10))
    .filter(Boolean)
    .sort();
  const facts = [
    plural(ARTICLES.length, "article") + (DATA.outletsNamed ? ` from ${plural(outlets, "outlet")}` : ""),
    [...new Set([dates[0], dates.at(-1)])].join(" to "),
    plural(heard([...MENTIONS.values()]).length, "mention"),
    `${plural(concepts.length, "concept")} mentioned more than once`,
  ];
  const cautions = [
    DATA.leftOut && `${plural(DATA.leftOut, "input")} left out`,
    DATA.setAside && `${plural(DATA.setAside, "duplicate")} set aside`,
    DATA.flagged && `${plural(DATA.flagged, "article")} to check`,
    DATA.warnings.length && plural(DATA.warnings.length, "warning"),
  ].filter(Boolean);
  return [
    h("h1", "Who and what the story is about"),
    h("p.facts", facts.filter(Boolean).join(" · ")),
    cautions.length > 0 &&
      h("p.notice", `${cautions.join(", ")}. `, h("a", { href: address("about") }, "See which and why")),
    concepts.length ? storyCard(concepts) : h("p.card", "No concept is mentioned more than once."),
    speakersCard([...MENTIONS.values()], { all: true }),
  ];
}

function storyCard(concepts) {
  const { columns, split, more: moreColumns } = shownColumns("overview", view.printing ? COLUMN_LIMIT : 7);
  const [shown, more] = paged("concepts", concepts, 12);
  const rows = shown.map(({ chain, size }) => {
    const parts = split(withoutPronouns(heard(chain.mentions)));
    return { chain, size, parts, values: parts.map((part, n) => rate(part.length, columns[n])) };
  });
  const highest = largest(rows.flatMap(({ values }) => values));
  const cell = (part, value) => {
    const wordings = byWording(part).sort(
      (a, b) => b.mentions.length - a.mentions.length || a.label.length - b.label.length,
    );
    const title = wordings
      .slice(0, 12)
      .map((w) => `${isolate(w.label)} (${w.mentions.length})`)
      .join("\n");
    const content = [
      h("b", decimal(value)),
      wordings.slice(0, 3).map(({ label }) => h("span", breakable(named(label, 42)))),
    ];
    return part.length
      ? h("td.cell", { style: shadeStyle((TINT * value) / highest), title }, content)
      : h("td.cell");
  };
  const line = ({ chain, size, parts, values }, band) =>
    h(
      "tr",
      h(
        "th",
        { scope: "row" },
        h("a", { href: address("concept", chain) }, breakable(named(chain.name))),
        h("small", dot(chain), `${typeOf(chain)}\u00a0·\u00a0${number(size)}`),
      ),
      band.map((n) => cell(parts[n], values[n])),
    );
  const widths = columns.map((column) => Math.max(100, headWidth(column) + 14));
  const tables = bandsOf(widths, room() - 120).map((band) =>
    h(
      "div.scroll",
      h(
        band.length > 5 || view.printing ? "table.heat.story.tight" : "table.heat.story",
        { style: `--columns:${band.length}` },
        h(
          "thead",
          h(
            "tr",
            h("th", "Concept", bandNote(band, columns)),
            band.map((n) => columnHead(columns[n])),
          ),
        ),
        h(
          "tbody",
          rows.map((row) => line(row, band)),
        ),
      ),
    ),
  );
  const save = () =>
    saveHeatMap(
      figureName(DATA.topic, "concepts"),
      `Main concepts by ${byLabel()}`,
      `${capitalised(MEASURES.rate.unit)}, pronouns apart; ${rows.length} of ${plural(concepts.length, "concept")}`,
      columns,
      [
        { label: "Articles", values: columns.map(({ articles }) => articles.length) },
        { label: "Words", values: columns.map(({ words }) => words) },
      ],
      rows.map(({ chain, values }) => ({ label: chain.name, values })),
      { ...MEASURES.rate, highest, depth: (value) => value / highest },
    );
  return card(
    `Each ${byLabel()}’s commonest wordings`,
    [comparisonSwitcher(), button("Save SVG", save)],
    legend(
      `${decimal(highest)} mentions of the concept per 1,000 words, in any wording but pronouns`,
      (share) => TINT * share,
    ),
    tables,
    h("div.buttons", more, moreColumns),
    h(
      "p.note",
      "xcoref grouped these phrases automatically, and some will be wrong. ",
      h("a", { href: address("review") }, "Review the least certain"),
      " before you publish a count.",
    ),
  );
}
