// A concept's wordings by outlet, and those of each of its referents.

const COLUMN_LIMIT = 14;
const WIDE_CSV = 30; // with more columns than this, a saved table has a row for each cell in use
const TERM_CHOICES = [
  ["labels", "Labels"],
  ["modifiers", "Modifiers"],
];

function showSentences(label, mentions) {
  set({ filter: { label, mentions }, shown: { ...view.shown, sentences: undefined } });
  byId("sentences").focus({ preventScroll: true });
  byId("sentences").scrollIntoView();
}

const appliedBadge = (mentions) => {
  const count = mentions.filter(({ applied }) => applied).length;
  const share = count < mentions.length ? ` ${number(count)}×` : "";
  return count > 0 && [" ", h("span.badge.applied", { title: APPLIED }, `applied${share}`)];
};

/** The table of `groups`, each a label with its mentions, out of all the `mentions` of a concept or referent. */
function wordingTable(name, groups, mentions, { columns, split }, { corner, editable }) {
  const measure = MEASURES[view.measure],
    nouns = withoutPronouns(mentions),
    totals = split(nouns);
  const measured = (group, { value }) => {
    const parts = split(group.mentions);
    return {
      ...group,
      parts,
      values: parts.map((part, n) => value(part.length, columns[n], totals[n].length)),
    };
  };
  const rows = groups.map((group) => measured(group, measure)),
    highest = largest(rows.flatMap(({ values, pronoun }) => (pronoun ? [] : values)));
  const depth = (value) => Math.sqrt(value / highest); // or one dominant name would leave the rest blank
  const cell = ({ label, parts, values }, n, format, shaded) => {
    if (!parts[n].length) return h("td.cell");
    const where = `${isolate(label)}, ${isolate(columns[n].label)}`;
    const title = `${where}: ${plural(parts[n].length, "mention")}, ${decimal(rate(parts[n].length, columns[n]))} per 1,000 words`;
    const onclick = () => showSentences(where, parts[n]);
    return h(
      "td.cell",
      { style: shaded && shadeStyle(depth(values[n])) },
      h("button.plain", { title, onclick }, format(values[n])),
    );
  };
  const firsts = groups.map((group) => group.mentions[0]);
  const line = (row, format, inBody) => (band, b) => {
    const { label, mentions } = row,
      [first] = mentions,
      key = `${name} ${b} ${label}`;
    const canEdit = inBody && editable,
      isFound = canEdit && !b && mentions.includes(view.found);
    const toggle = (event) => select("wordings", firsts, first, event);
    const move = {
      "aria-label": `Move or remove ${label}`,
      "data-key": `move ${key}`,
      onclick: () => askMove([wordingPick(first)]),
    };
    const head = [
      canEdit && checkbox(label, selection.wordings.has(row.key), toggle, { "data-key": `select ${key}` }),
      h(
        "span",
        button(
          breakable(named(label, 90)),
          () => showSentences(label, mentions),
          isFound && view.sought ? ".plain.sought" : ".plain",
          `row ${key}`,
        ),
        inBody && appliedBadge(mentions),
      ),
    ];
    return [
      h(
        isFound || view.filter?.label === label ? "tr.chosen" : "tr",
        h("th", { scope: "row" }, h("div.label", head)),
        band.map((n) => cell(row, n, format, inBody && !row.pronoun)),
        h("td.total", number(mentions.length)),
        h("td.act", canEdit && h("button.link", move, "Move…")),
      ),
      isFound &&
        h(
          "tr.found.screen-only",
          h(
            "td",
            { colspan: band.length + 3 },
            h("ul.sentences", sentenceRow(view.found, whyButton(view.found))),
          ),
        ),
    ];
  };
  const summed = view.measure === "share" ? MEASURES.count : measure; // a share of the total says nothing
  const foot = [
    { label: "All wordings", mentions: nouns },
    { label: "Pronouns, counted apart", mentions: mentions.filter(({ form }) => form.pronoun) },
  ].filter((group) => group.mentions.length);
  const tables = heatTables(
    columns,
    corner,
    rows.map((row) =>
      row.pronoun ? line(measured(row, summed), summed.format, true) : line(row, measure.format, true),
    ),
    foot.map((group) => line(measured(group, summed), summed.format, false)),
  );
  const key = legend(
    view.measure === "count" ? plural(highest, "mention") : `${measure.format(highest)} ${measure.unit}`,
  );
  return { tables, key, rows, totals, scale: { ...measure, highest, depth } };
}

/** The rows that a search or a link asks for, which may lie far down the list. */
function soughtRows(mentions) {
  if (view.rows !== "wordings" || view.found?.chain !== view.chain) return [];
  const matches = matchingForms(sidebar.input.value);
  const isSought = (m) => m === view.found || (matches.has(m.form) && !m.form.pronoun);
  const groups = byWording(mentions).filter((group) => group.mentions.some(isSought));
  return groups.filter((group, n) => n < 20 || group.mentions.includes(view.found));
}

function wordingCard(chain, mentions, comparison) {
  const whole = view.rows === "wordings",
    noun = view.rows.slice(0, -1),
    nouns = withoutPronouns(mentions);
  const groups = whole
    ? byWording(nouns)
    : [...byTerm(nouns, TERMS[view.rows]).values()].sort((a, b) => b.mentions.length - a.mentions.length);
  const [first, more] = paged("wordings", groups, 12, PRINTED_ROWS);
  const further = soughtRows(mentions).filter(
    (row) => row.pronoun || !first.some(({ key }) => key === row.key),
  );
  const options = { corner: capitalised(noun), editable: whole };
  const { tables, key, rows, totals, scale } = wordingTable(
    "concept",
    [...first, ...further],
    mentions,
    comparison,
    options,
  );
  const saveSvg = () => {
    const drawn = rows.filter(({ pronoun }) => !pronoun);
    saveHeatMap(
      figureName(chain.name, view.rows, view.measure),
      `${named(chain.name)}: ${view.rows} by ${byLabel()}`,
      `${capitalised(scale.unit)}, pronouns apart; ${drawn.length} of ${plural(groups.length, noun)}`,
      comparison.columns,
      [
        { label: "Mentions of the concept", values: totals.map((part) => part.length) },
        { label: "Words in the articles", values: comparison.columns.map(({ words }) => words) },
      ],
      drawn,
      scale,
    );
  };
  const saveTable = () =>
    saveCsv(figureName(chain.name, view.rows), countRows(noun, whole ? byWording(mentions) : groups));
  return card(
    `${capitalised(view.rows)} by ${byLabel()}`,
    [
      comparisonSwitcher(),
      switcher(
        "Measure",
        "measure",
        Object.entries(MEASURES).map(([name, { label }]) => [name, label]),
      ),
      button("Save SVG", saveSvg),
      button("Save CSV", saveTable),
    ],
    h("div.heading", switcher("Rows", "rows", [["wordings", "Wordings"], ...TERM_CHOICES]), key),
    tables,
    h("div.buttons", more, comparison.more),
  );
}

/** Every row and every column, whatever the table shows. */
function countRows(noun, groups) {
  const { columns } = columnsBy(view.by, Infinity);
  const columnOf = new Map(columns.flatMap((column) => column.articles.map((article) => [article, column])));
  const cellsOf = (mentions) => new Map(tally(mentions.map(({ article }) => columnOf.get(article))));
  const lead = ({ label, pronoun, mentions }) => [label, pronoun ? "True" : "False", mentions.length];
  const rounded = (count, column) => Number(rate(count, column).toFixed(3));
  if (columns.length > WIDE_CSV) {
    const rows = groups.flatMap((group) =>
      [...cellsOf(group.mentions)].map(([column, count]) => [
        ...lead(group),
        column.label,
        count,
        rounded(count, column),
      ]),
    );
    return [[noun, "pronoun", "total", byLabel(), "count", "per_1000_words"], ...rows];
  }
  const headers = ["count", "per 1000 words"].flatMap((unit) =>
    columns.map(({ label }) => `${label} (${unit})`),
  );
  const rows = groups.map((group) => {
    const cells = cellsOf(group.mentions),
      counts = columns.map((column) => cells.get(column) ?? 0);
    return [...lead(group), ...counts, ...counts.map((count, n) => rounded(count, columns[n]))];
  });
  return [[noun, "pronoun", "total", ...headers], ...rows];
}

function referentsCard(chain, comparison) {
  const all = referentsOf(chain),
    referents = all.filter(({ mentions }) => heard(mentions).length);
  if (all.length < 2 || !referents.length) return false;
  const [shown, more] = paged("referents", referents, 6, PRINTED_ROWS);
  return card(
    plural(referents.length, "referent"),
    h("span.note", "The single people, bodies and events that this concept groups"),
    h(
      "ul.referents",
      shown.map((referent) => referentRow(referent, comparison)),
    ),
    more,
  );
}

function referentRow(referent, comparison) {
  const { id, name } = referent,
    mentions = heard(referent.mentions),
    isOpen = view.opened.has(id),
    groups = byWording(withoutPronouns(mentions));
  const toggle = () => {
    if (!view.opened.delete(id)) view.opened.add(id);
    refresh();
  };
  const picks = [referentPick(referent)];
  const opener = { "aria-expanded": String(isOpen), "data-key": `referent ${id}`, onclick: toggle };
  const act = (label, onclick) =>
    h("button.link", { "aria-label": `${label}: ${name}`, "data-key": `${label} ${id}`, onclick }, label);
  const table = () => {
    const [shown, more] = paged(`referent ${id}`, groups, 12, PRINTED_ROWS);
    const { tables, key } = wordingTable(id, shown, mentions, comparison, { corner: "Wording" });
    const save = () =>
      saveCsv(figureName(view.chain.name, "referent", name, id), countRows("wording", byWording(mentions)));
    return [h("div.heading", key, h("div.tools", button("Save CSV", save, "", `csv ${id}`))), tables, more];
  };
  const sample = groups
    .slice(0, 4)
    .map(({ label }) => named(label, 32))
    .join(", ");
  return h(
    "li",
    h(
      "div.heading",
      h(
        "button.plain.opener",
        opener,
        h("b", named(name)),
        h("span.soft", ` ${plural(mentions.length, "mention")}`, groups.length > 1 && `: ${sample}`),
      ),
      h(
        "div.tools",
        act("Make it a concept", () => relocate("split", picks, { name })),
        act("Move…", () => askMove(picks)),
      ),
    ),
    isOpen && table(),
  );
}
