// A concept's labels in each group or outlet, and whom each quotes.

const shown = { rows: 12, columns: 12 };
const divided = () => (view.by === "nothing" ? "" : ` by ${view.by}`);

function summary({ concept, all, scope }) {
  const stories = new Set(all.mentions.map((mention) => mention.article.story)).size;
  const part = (name, test) => {
    const mentions = all.mentions.filter(test);
    return evidence(`${number(mentions.length)} ${name}`, `${concept.name}: ${name}`, mentions);
  };
  const isListed = (mention) => mention.how === "codebook";
  return h(
    "p",
    h("b", concept.name),
    ` has ${plural(all.mentions.length, "mention")} in ${plural(all.articles, "article")} and `,
    `${plural(stories, "story", "stories")}, counting ${scope}. `,
    concept.coded && [part("listed", isListed), " and ", part("found", (m) => !isListed(m)), ". "],
    "Pronouns are left out.",
  );
}

function shareCell(cell, unit, scale) {
  const { mentions, value, range } = shareOf(cell, cell.units.get(unit));
  if (!mentions.length) return h("td.soft", "0");
  const span = (from, to) => ({ style: `left:${(100 * from) / scale}%;width:${(100 * (to - from)) / scale}%` });
  const content = [
    h("b", percent(value)),
    h("span.soft", ` ${number(mentions.length)}${range ? ` · ${rangeText(range)}` : ""}`),
    h("span.bar", h("i", span(0, value)), range && h("i.range", span(range[0], Math.min(range[1], scale)))),
  ];
  return h("td", evidence(content, `“${unit}” in ${cell.name}`, mentions, "plain"));
}

function columnHead(cell) {
  const few = cell.articles < FEWEST_ARTICLES;
  return h(
    "th",
    { scope: "col" },
    h("b", shorten(cell.name, 40)),
    h("small", `${plural(cell.mentions.length, "mention")}, ${plural(cell.articles, "article")}`),
    few && h("small", "too few articles for intervals"),
  );
}

function shareRow(cell, name, mentions) {
  const { value, range } = shareOf(cell, mentions);
  const articles = new Set(mentions.map((mention) => mention.article)).size;
  return [name, mentions.length, articles, value, range?.[0], range?.[1], cell.mentions.length, cell.articles];
}
const SHARE_COLUMNS = ["mentions", "articles", "share", "share_low", "share_high", "of_mentions", "of_articles"];

function shareTip(name, place, cell, { mentions, value, range }) {
  const interval = range ? `; 95% interval ${rangeText(range)}` : "";
  const basis = `${mentions.length} of ${plural(cell.mentions.length, "mention")}, ${plural(cell.articles, "article")}`;
  return `${name}, ${place}: ${percent(value)} (${basis})${interval}`;
}

function labelChart({ concept, series, scope }, cells) {
  const rows = cells.map((cell) => ({
    name: cell.name,
    marks: series.map(({ name, has }) => {
      const share = shareOf(cell, cell.mentions.filter(has));
      const open = () => showSentences(`“${name}” in ${cell.name}`, share.mentions);
      return { ...share, tip: shareTip(name, cell.name, cell, share), open };
    }),
  }));
  const top = largest(rows.flatMap((row) => row.marks.map((mark) => mark.range?.[1] ?? mark.value)));
  const texts = {
    title: `${concept.name}: labels${divided()}`,
    subtitle: `Share of the concept's mentions, counting ${scope}`,
    key: series.map(({ name }) => name),
    note: INTERVAL_NOTE,
  };
  return dotChart(texts, rows, ticksTo(top), percent);
}

function labelsSection(selection) {
  const { concept, all, series } = selection;
  const [units, cells] = [bySize(all.units), selection.cells.slice(0, shown.columns)];
  const columns = selection.cells.length > 1 ? [all, ...cells] : cells;
  const rows = units.slice(0, shown.rows).map(([unit]) => unit);
  const shares = columns.flatMap((c) => rows.map((unit) => (c.units.get(unit)?.length ?? 0) / c.mentions.length));
  const scale = Math.min(1, 1.3 * largest(shares));
  const charted = series.map(({ text }) => text);
  const choose = (name) => (on) => {
    const names = on ? [...charted, name].slice(-MOST_SERIES) : charted.filter((other) => other !== name);
    change({ compare: names.join(", ") || "," });
  };
  const drawing = series.length > 0 && labelChart(selection, cells);
  const figures = () => [
    [view.by, view.unit, ...SHARE_COLUMNS],
    ...selection.cells.flatMap((cell) => bySize(cell.units).map((entry) => [cell.name, ...shareRow(cell, ...entry)])),
  ];
  const more = (what, total, name) =>
    total > shown[what] &&
    button(`Show more ${name} (${number(total - shown[what])})`, () => ((shown[what] *= 3), draw()), what);
  return [
    h("h2", `Labels${divided()}`),
    h(
      "p.note",
      "Each cell gives the share of the concept's mentions, their number and a 95% interval. ",
      "Click it for the sentences. Tick a row to show it in the charts.",
    ),
    h(
      "div.scroll",
      h(
        "table.shares",
        h("thead", h("tr", h("th", view.unit === "word" ? "Labels with the word" : "Label"), columns.map(columnHead))),
        h(
          "tbody",
          rows.map((unit) =>
            h(
              "tr",
              h("th", { scope: "row" }, tick(unit, charted.includes(seriesName(unit)), choose(seriesName(unit)))),
              columns.map((cell) => shareCell(cell, unit, scale)),
            ),
          ),
        ),
      ),
    ),
    h(
      "div.tools",
      more("rows", units.length, `${view.unit}s`),
      more("columns", selection.cells.length, "columns"),
      saveButtons("labels", fileName(concept.name, "labels", view.by, view.voice), drawing, figures),
    ),
    drawing && h("figure", drawing),
  ];
}

function speakersSection({ concept, valueOf }) {
  const counted = (m) => m.quoted && !m.scare && (!view.listed || !concept.coded || m.how === "codebook");
  const groups = bySize(groupBy(concept.mentions.filter(counted), (mention) => valueOf(mention.article)));
  const speakers = (name, mentions) =>
    bySize(groupBy(mentions, (mention) => mention.speaker || "(not named)"))
      .slice(0, 10)
      .map(([speaker, own]) => evidence(`${shorten(speaker, 40)} (${own.length})`, `${speaker} in ${name}`, own));
  return [
    h("h2", "Who is quoted"),
    h("p.note", `The ten speakers whose quotations mention ${concept.name} most, with the number of mentions.`),
    groups.length
      ? h(
          "div.scroll.tall",
          h(
            "table",
            groups
              .slice(0, 200)
              .map(([name, own]) => h("tr", h("th", { scope: "row" }, name), h("td", speakers(name, own)))),
          ),
        )
      : h("p", "No quotation mentions this concept."),
  ];
}
