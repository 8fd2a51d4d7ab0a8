// The first view: the main concepts, and what each outlet calls them.

const TINT = 0.45; // the deepest shade on which the wordings stay easy to read

function overview() {
  const concepts = story.ranked.filter((chain) => chain.mentions.length > 1);
  const outlets = new Set(ARTICLES.map(({ outlet }) => outlet)).size;
  const dates = ARTICLES.map(({ date }) => date.slice(0, 10))
    .filter(Boolean)
    .sort();
  const facts = [
    plural(ARTICLES.length, "article") + (DATA.outletsNamed ? ` from ${plural(outlets, "outlet")}` : ""),
    [...new Set([dates[0], dates.at(-1)])].join(" to "),
    plural(MENTIONS.size, "mention"),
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
  ];
}

function storyCard(concepts) {
  const { columns, split } = columnsBy(view.by, 7);
  const [shown, more] = paged("concepts", concepts, 12);
  const rows = shown.map((chain) => {
    const parts = split(withoutPronouns(chain.mentions));
    return { chain, parts, rates: parts.map((part, n) => rate(part.length, columns[n])) };
  });
  const highest = largest(rows.flatMap(({ rates }) => rates));
  const cell = (part, value) => {
    const wordings = byWording(part).sort(
      (a, b) => b.mentions.length - a.mentions.length || a.label.length - b.label.length,
    );
    const title = wordings
      .slice(0, 12)
      .map((w) => `${w.label} (${w.mentions.length})`)
      .join("\n");
    const content = [
      h("b", decimal(value)),
      wordings.slice(0, 3).map(({ label }) => h("span", shorten(label, 42))),
    ];
    return part.length
      ? h("td.cell", { style: shadeStyle((TINT * value) / highest), title }, content)
      : h("td.cell");
  };
  const body = rows.map(({ chain, parts, rates }) =>
    h(
      "tr",
      h(
        "th",
        { scope: "row" },
        h("a", { href: address("concept", chain) }, shorten(chain.name, 60)),
        h("small", dot(chain), `${typeOf(chain)} · ${number(chain.mentions.length)}`),
      ),
      parts.map((part, n) => cell(part, rates[n])),
    ),
  );
  const unit = `${MEASURES.rate.unit}, pronouns apart`;
  const save = () =>
    saveHeatMap(
      fileName(DATA.topic, "concepts"),
      `Main concepts by ${byLabel()}`,
      capitalised(unit),
      columns,
      rows.map(({ chain, rates }) => ({
        label: chain.name,
        cells: rates.map((value) => (value ? { text: decimal(value), depth: value / highest } : null)),
      })),
    );
  return card(
    `Each ${byLabel()}’s commonest wordings`,
    [comparisonSwitcher(), button("Save SVG", save)],
    legend(`${decimal(highest)} mentions of the concept per 1,000 words, in any wording but pronouns`, TINT),
    h(
      "div.scroll",
      h(
        "table.heat.story",
        h("thead", h("tr", h("th", "Concept"), columns.map(columnHead))),
        h("tbody", body),
      ),
    ),
    more,
    h(
      "p.note",
      "xcoref grouped these phrases automatically, and some will be wrong. ",
      h("a", { href: address("review") }, "Review the least certain"),
      " before you publish a count.",
    ),
  );
}
