// Praise, blame and portrayal: the overview's table of them, and one concept's chart.

const LOADED_IN_A_CELL = 4;
const CHARTED_BARS = 48; // what fits a page
const PORTRAYAL_NOTE =
  "A trained model read each sentence. The counts after a bar are of negative, neutral and positive mentions.";

/** Says which of the two fields the result lacks, and how to get them. */
function unmeasuredNote() {
  const lacking = ["tone", "portrayal"].filter((name) => !story.has[name]);
  const remedy = " Run the story again with the default method and its learned evidence to measure them.";
  return (
    lacking.length > 0 &&
    h(
      "p.unmeasured",
      `${capitalised(lacking.join(" and "))}: not measured.`,
      lacking.length > 1 && h("span.soft", remedy),
    )
  );
}

/** The loaded wordings of a cell, the outlet's own first. Those that it only quotes stand in quotation marks. */
function loadedMarks(chain, column, mentions) {
  const isQuoted = (group) => group.mentions.every(({ voice }) => voice === "quoted");
  const groups = byLoadedWording(mentions).sort((a, b) => isQuoted(a) - isQuoted(b));
  const mark = (group) => {
    const { name, tone, filter, mentions } = group,
      text = isQuoted(group) ? quoted(name.replace(/["“”]/g, ""), 42) : named(name, 42);
    const attributes = {
      title: `${tone}: ${isolate(name)}`,
      "data-key": `${tone} ${chain.id} ${column.key} ${name}`,
    };
    const onclick = () => showCell(chain, column, quoted(name), filter);
    const count = mentions.length > 1 && h("small", `\u00a0×${mentions.length}`);
    return h(
      `button.plain.loaded.${tone}${isQuoted(group) ? ".quoted" : ""}`,
      { ...attributes, onclick },
      breakable(text),
      count,
    );
  };
  const shown = groups.slice(0, groups.length > LOADED_IN_A_CELL ? LOADED_IN_A_CELL - 1 : LOADED_IN_A_CELL);
  const rest = (tone) => {
    const count = groups.slice(shown.length).filter((group) => group.tone === tone).length;
    const open = () => showCell(chain, column, `all ${tone}`, { tone });
    return (
      count > 0 &&
      button(`${count}\u00a0more`, open, `.plain.rest.${tone}`, `rest ${tone} ${chain.id} ${column.key}`)
    );
  };
  return [shown.map(mark), TONES.map(rest)];
}

function sidesCell(chain, column, mentions) {
  const open = (portrayal) => showCell(chain, column, `${portrayal} portrayal`, { portrayal });
  const bar = balanceBar(mentions, `${chain.id} ${column.key}`, open),
    isLoaded = mentions.some(({ tone }) => tone);
  const nothing = !mentions.length
    ? "not mentioned"
    : !bar && !isLoaded && (mentions.some(hasTone) ? "no praise or blame" : "not measured");
  return h("td.cell", bar, loadedMarks(chain, column, mentions), nothing && h("small.soft", nothing));
}

const sidesKey = () =>
  h(
    "div.legend",
    story.has.tone && [
      h("span.blame", "blames"),
      h("span.praise", "praises"),
      view.voice !== "own" && h("em", "“only in quotations”"),
    ],
    story.has.portrayal && balanceKey(),
  );

/** The rows of a chart of one concept's portrayal: a bar for each column in which it was measured. */
function portrayalRows(chain, { columns, split }) {
  const rows = split(counted(chain.mentions)).map((mentions, n) => {
    const measured = mentions.filter(({ portrayal }) => portrayal);
    const open = (side) => showCell(chain, columns[n], `${side} portrayal`, { portrayal: side });
    return {
      name: `${columns[n].name} (${plural(articleCount(measured), "article")})`,
      counts: portrayalCounts(measured),
      open,
    };
  });
  return rows.filter(({ counts }) => sum(counts) > 0);
}

/** Tone and portrayal in every column. A cell stays empty where nothing was measured. */
function sidesCsv(chains) {
  const { columns, split } = columnsUpTo(Infinity);
  const row = (chain, mentions, n) => {
    const [toned, sides] = [mentions.filter(hasTone), portrayalCounts(mentions)];
    const tones = TONES.map((tone) => toned.filter((mention) => mention.tone === tone).length);
    const wordings = TONES.map((tone) =>
      byWording(mentions.filter((m) => m.tone === tone))
        .map(({ name }) => name)
        .join("; "),
    );
    const counts = [
      ...tones.map((count) => (toned.length ? count : null)),
      ...sides.map((count) => (sum(sides) ? count : null)),
    ];
    return mentions.length ? [[chain.name, columns[n].key, mentions.length, ...counts, ...wordings]] : [];
  };
  return [
    [
      "concept",
      columnNoun(),
      "mentions",
      "blame",
      "praise",
      ...PORTRAYALS,
      "blaming_wordings",
      "praising_wordings",
    ],
    ...chains.flatMap((chain) =>
      split(counted(chain.mentions)).flatMap((mentions, n) => row(chain, mentions, n)),
    ),
  ];
}

function storyPortrayalChart(chains, comparison) {
  const blocks = chains
    .map((chain) => ({ chain, rows: portrayalRows(chain, comparison) }))
    .filter(({ rows }) => rows.length);
  let bars = 0;
  const drawn = blocks.filter(({ rows }, n) => (bars += rows.length + 1) <= CHARTED_BARS || !n);
  const notes = [
    PORTRAYAL_NOTE,
    omitted(
      drawn.length,
      blocks.length,
      "concepts",
      "with most mentions, among those whose portrayal was measured",
    ),
    drawn.some(({ rows }) => rows.length < comparison.columns.length) &&
      "There is no bar where no mention was measured.",
    comparison.note,
  ];
  const rows = drawn.flatMap(({ chain, rows }) =>
    rows.map((row, n) => ({ ...row, heading: !n && chain.name })),
  );
  return balanceChart(
    { title: `Portrayal of the main concepts by ${columnNoun()}`, subtitle: scopeNote(), notes },
    rows,
  );
}

/** The overview's first table. */
function sidesCard(concepts) {
  const title = `How each ${columnNoun()} portrays the main concepts`;
  if (!story.has.tone && !story.has.portrayal) return unmeasuredNote();
  const comparison = shownColumns("overview");
  const some =
    (test) =>
    ({ chain }) =>
      counted(chain.mentions).some(test);
  const sided = concepts.filter(some(({ tone, portrayal }) => tone || portrayal)),
    chains = sided.map(({ chain }) => chain);
  // A concept that is neutral everywhere shows no difference, so it comes last.
  const differing = sided.filter(
    some(({ tone, portrayal }) => tone || (portrayal && portrayal !== "neutral")),
  );
  const [shown, more] = firstOf("sides", unique([...differing, ...sided]), 8);
  if (!sided.length)
    return card(title, [], h("p", "No concept is praised, blamed or portrayed in the chosen voice."));
  const isPortrayed = chains.some((chain) => counted(chain.mentions).some(({ portrayal }) => portrayal));
  return card(
    title,
    saveButtons(
      "sides",
      figureName(DATA.topic, "portrayal"),
      isPortrayed && (() => storyPortrayalChart(chains, comparison)),
      () => sidesCsv(chains),
    ),
    sidesKey(),
    unmeasuredNote(),
    conceptTable(".sides", shown, comparison, sidesCell),
    h("div", more, comparison.more),
    h(
      "p.note",
      "Trained models marked these, and some will be wrong.",
      story.has.portrayal && " Where a mentioned concept has no bar, its portrayal was not measured.",
      h("span.screen-only", " Select a mark to read its sentence."),
    ),
  );
}

function portrayalCard(chain, comparison) {
  const rows = portrayalRows(chain, comparison),
    title = `Portrayal by ${columnNoun()}`;
  if (!rows.length) return false;
  const notes = [
    PORTRAYAL_NOTE,
    omitted(rows.length, comparison.columns.length, "columns", "that have a measured mention"),
    comparison.note,
  ];
  const drawing = balanceChart(
    { title: `${chain.name}: ${title.toLowerCase()}`, subtitle: scopeNote(), notes },
    rows,
  );
  const tools = saveButtons(
    "portrayal",
    figureName(chain.name, "portrayal"),
    () => drawing,
    () => sidesCsv([chain]),
  );
  return h("section.card.portrayal", heading(h("h2.screen-only", title), tools), h("figure", drawing));
}
