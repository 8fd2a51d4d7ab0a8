// A concept's wordings, labels or words, counted in each column.

const TERM_CHOICES = [
  ["label", "Labels"],
  ["noun", "Nouns"],
  ["modifier", "Modifiers"],
];
const rowChoices = () => [
  ["wording", "Wordings"],
  ...(story.has.tone ? [["loaded wording", "Praise and blame"]] : []),
  ...TERM_CHOICES,
];
const groupsOf = (mentions, rows) =>
  rows === "wording"
    ? byWording(mentions)
    : rows === "loaded wording"
      ? byLoadedWording(mentions)
      : byTerm(mentions, rows);

/** Narrows the concept's list of sentences, and goes there. */
function chooseSentences(filter) {
  listLengths.delete("sentences");
  set({ filter, found: null });
  byId("sentences").focus({ preventScroll: true });
  byId("sentences").scrollIntoView();
}

/** How many of a row's mentions praise, blame, or are applied as a label. */
function rowBadges(mentions) {
  const badge = (name, test, title) => {
    const count = mentions.filter(test).length;
    return (
      count > 0 && [
        " ",
        h(`span.badge.${name}`, { title }, name, count < mentions.length && ` ${number(count)}×`),
      ]
    );
  };
  return [
    TONES.map((tone) => badge(tone, (m) => m.tone === tone)),
    badge("applied", (m) => m.applied, APPLIED),
  ];
}

/**
 * The table of `groups`, out of all the `mentions` of a concept or referent. `within` is the filter that gives those.
 * `isEditable` says that the rows are whole wordings of the concept.
 */
function wordingTable(key, groups, mentions, comparison, { corner, isEditable, within }) {
  const { columns, split } = comparison,
    nouns = withoutPronouns(mentions),
    totals = split(nouns);
  const measured = (group, { value, format }) => {
    const parts = split(group.mentions);
    return {
      ...group,
      parts,
      format,
      values: parts.map((part, n) => value(part.length, columns[n], totals[n].length)),
    };
  };
  const measure = MEASURES[view.measure],
    summed = view.measure === "share" ? MEASURES.count : measure; // a share of the total says nothing
  const rows = groups.map((group) => measured(group, group.pronoun ? summed : measure));
  const highest = largest(rows.flatMap(({ values, pronoun }) => (pronoun ? [] : values)));
  const depth = (value) => Math.sqrt(value / highest); // or one dominant name would leave the rest blank
  const cell = ({ name, filter, parts, values, format }, n, isShaded) => {
    if (!parts[n].length) return h("td.cell");
    const where = `${isolate(name)}, ${isolate(columns[n].name)}`;
    const title = `${where}: ${plural(parts[n].length, "mention")}, ${decimal(rate(parts[n].length, columns[n]))} per 1,000 words`;
    const onclick = () => chooseSentences({ ...within, ...filter, column: columns[n].key });
    return h(
      "td.cell",
      { style: isShaded && shadeStyle(depth(values[n])) },
      h("button.plain", { title, onclick }, format(values[n])),
    );
  };
  const line = (inBody) => (row) => (band, b) => {
    const { name, filter, mentions } = row,
      own = `${key} ${b} ${name} ${row.tone ?? ""}`,
      tools = inBody && isEditable && canEdit() && wordingTools(row, groups, own);
    const isFound = inBody && isEditable && !b && mentions.includes(view.found);
    const isChosen =
      inBody &&
      Object.entries({ ...within, ...filter }).every(([name, value]) => view.filter[name] === value);
    const open = () => chooseSentences({ ...within, ...filter });
    const head = button(
      breakable(named(name, 90)),
      open,
      isFound && view.seeking ? ".plain.sought" : ".plain",
      `row ${own}`,
    );
    const sentence = isFound && h("ul.sentences", sentenceRow(view.found, whyButton(view.found)));
    return [
      h(
        isFound || isChosen ? "tr.chosen" : "tr",
        h(
          "th",
          { scope: "row" },
          h("div.label", tools && tools.tick, h("span", head, inBody && rowBadges(mentions))),
        ),
        band.map((n) => cell(row, n, inBody && !row.pronoun)),
        h("td.total", number(mentions.length)),
        h("td.act", tools && tools.move),
      ),
      isFound && h("tr.found.screen-only", h("td", { colspan: band.length + 3 }, sentence)),
    ];
  };
  const foot = [
    { name: "All wordings", mentions: nouns, filter: {} },
    {
      name: "Pronouns, counted apart",
      mentions: mentions.filter(({ form }) => form.pronoun),
      filter: { pronoun: "yes" },
    },
  ].filter((group) => group.mentions.length);
  return {
    tables: heatTables(
      comparison,
      corner,
      rows.map(line(true)),
      foot.map((group) => measured(group, summed)).map(line(false)),
    ),
    legend:
      highest > 0 &&
      legend(
        view.measure === "count" ? plural(highest, "mention") : `${measure.format(highest)} ${measure.unit}`,
      ),
    ...{ rows, totals, scale: { ...measure, highest, depth } },
  };
}

/** The rows that a search or a link asks for, which may lie far down the list. */
function soughtRows(chain, mentions) {
  if (view.rows !== "wording" || chain !== view.chain) return [];
  const matches = view.found ? matchingForms(sidebar.input.value) : new Map();
  const isSought = (m) =>
    m === view.found || m.form.wording === view.filter.wording || (matches.has(m.form) && !m.form.pronoun);
  const groups = byWording(mentions).filter((group) => group.mentions.some(isSought));
  return groups.filter((group, n) => n < 20 || group.mentions.includes(view.found));
}

/** What a chart must say if it ends among rows with equal counts. */
function tieNote(shown, groups) {
  const size = shown.at(-1).mentions.length,
    [drawn, all] = [shown, groups].map(
      (list) => list.filter(({ mentions }) => mentions.length === size).length,
    );
  return (
    drawn < all &&
    `${number(all)} have ${plural(size, "mention")} each, and ${number(drawn)} of those are shown: the most widely used, and then from each article in turn.`
  );
}

function wordingChart(chain, { rows, totals, scale }, groups, { columns, split, note }) {
  const drawn = rows.slice(0, listLengths.get("wordings") ?? 12).filter(({ pronoun }) => !pronoun),
    noun = view.rows;
  const rest = split(unique(groups.slice(drawn.length).flatMap(({ mentions }) => mentions)));
  const bases = [
    drawn.length < groups.length && {
      name: `Mentions with other ${noun}s`,
      values: rest.map(({ length }) => length),
    },
    { name: "Mentions of the concept", values: totals.map(({ length }) => length) },
    ...baseRows(columns),
  ];
  const texts = {
    title: `${chain.name}: ${noun}s by ${columnNoun()}`,
    subtitle: `${view.measure === "share" ? "Share " + scale.unit : capitalised(scale.unit)}. ${scopeNote()}`,
    notes: [
      omitted(drawn.length, groups.length, `${noun}s`, "with most mentions"),
      tieNote(drawn, groups),
      note,
    ],
  };
  const named = drawn.map(({ name, tone, values }) => ({ name: tone ? `${name} (${tone})` : name, values }));
  return heatChart(
    texts,
    columns.map(({ name }) => name),
    named,
    bases.filter(Boolean),
    scale,
  );
}

const wordingCsv = (noun, groups) =>
  noun === "loaded wording"
    ? countRows(["wording", "tone"], groups, ({ name, tone }) => [name, tone])
    : countRows([noun, "pronoun"], groups, ({ name, pronoun }) => [name, pronoun ? "True" : "False"]);

/** `onPaper` is the number of rows to print. */
function wordingCard(chain, comparison, onPaper = PRINTED_ROWS) {
  const mentions = heard(chain.mentions),
    isWhole = view.rows === "wording",
    groups = groupsOf(withoutPronouns(mentions), view.rows);
  const [first, more] = firstOf("wordings", groups, 12, onPaper);
  const further = soughtRows(chain, mentions).filter(
    (row) => !first.some(({ mentions }) => mentions[0] === row.mentions[0]),
  );
  const table = wordingTable("concept", [...first, ...further], mentions, comparison, {
    corner: capitalised(view.rows),
    isEditable: isWhole,
  });
  const drawing = groups.length > 0 && (() => wordingChart(chain, table, groups, comparison));
  const figures = () => wordingCsv(view.rows, isWhole ? byWording(mentions) : groups);
  return card(
    `${capitalised(view.rows)}s by ${columnNoun()}`,
    [
      switcher(
        "Measure",
        "measure",
        Object.entries(MEASURES).map(([value, { name }]) => [value, name]),
      ),
      saveButtons("wordings", figureName(chain.name, `${view.rows}s`, view.measure), drawing, figures),
    ],
    h("div.heading", switcher("Rows", "rows", rowChoices()), table.legend),
    !groups.length && h("p", `It has no ${view.rows} in the chosen voice.`),
    table.tables,
    h("div", more, comparison.more),
  );
}
