// A concept's labels in each group or outlet.

const ROWS_AT_ONCE = 12;

function summary(concept, mentions = counted(concept)) {
  const articles = articlesOf(mentions),
    stories = unique(articles.map(({ story }) => story));
  const count = (text, pick) => evidence(text, { concept: concept.key, ...pick });
  const part = (name, listed) =>
    count(`${number(mentions.filter((m) => isListed(m) === listed).length)} ${name}`, { listed });
  return [
    count(plural(mentions.length, "mention"), {}),
    ` in ${plural(articles.length, "article")} and ${plural(stories.length, "story", "stories")}`,
    concept.coded && [": ", part("listed", true), " and ", part("found", false)],
    ".",
  ];
}

/** Whether the search fits a label, or the very words of one of its mentions. */
const fitsSearch = (name, mentions) =>
  isSought(name) ||
  (view.unit === "label" &&
    mentions.some(
      (m) => (m.words ??= searchable(m.sentence ? partsOf(m)[1] : "")) === searchable(view.search),
    ));

function elsewhere(concept) {
  const others = study.concepts.filter(
    (other) => other !== concept && counted(other).some(({ label }) => isSought(label)),
  );
  const links = others.map(({ key }) => viewLink(named(key), { concept: key, search: view.search }));
  return h(
    "p.chips",
    `No label of ${named(concept.name)} has ${quoted(searchable(view.search))}.`,
    links.length > 0 && [" Try ", links],
  );
}

function labelsCard(concept, mentions) {
  const units = ranked(groupBy(mentions, unitsOf)),
    found = view.search ? units.filter(([name, own]) => fitsSearch(name, own)) : units;
  const [first, more] = paged("labels", found, ROWS_AT_ONCE, refresh),
    chosen = found.slice(first.length).filter(([name]) => name === view.label);
  const series = seriesOf(mentions).filter(({ isKnown }) => isKnown),
    charted = series.map(({ text }) => text);
  const choose = (text) => (on) => {
    const texts = on ? [...charted, text].slice(-MOST_SERIES) : charted.filter((other) => other !== text);
    change({ compare: texts.join(", ") || "," });
  };
  const rows = [...first, ...chosen].map(([name]) => ({
    name,
    pick: unitPick(name),
    isChosen: name === view.label,
    head: () => tick(isolate(name), charted.includes(seriesText(name)), choose(seriesText(name))),
  }));
  const all = cellsOf(mentions),
    [cells, moreCells] = shownCells(all);
  const texts = {
    title: `${concept.name}: labels${divided()}`,
    subtitle: `Share of the concept’s mentions, counting ${scopeOf(concept)}`,
    notes: [`The concept has ${plural(new Set(mentions.map(({ label }) => label)).size, "label")} in all.`],
  };
  const drawing = series.length > 0 && sharesChart(texts, series, cells, all);
  const options = [
    ["label", "whole labels"],
    ["word", "words in labels"],
  ];
  return card(
    `Labels${divided()}`,
    saving("labels", concept.name, drawing, () => allShares(view.unit, all, unitsOf)),
    h(
      "div.tools.choices",
      searchField("Find a label"),
      field(
        "Count",
        select("Count", options, view.unit, (unit) => change({ unit, label: "" })),
      ),
    ),
    h(
      "p.note",
      "Each cell gives a share of the concept’s mentions, their number, and from ten articles a 95% interval. ",
      h("span.screen-only", "Click it for the sentences. Tick a row to show it in the charts."),
    ),
    rows.length
      ? sharesTable(
          view.unit === "word" ? "Labels with the word" : "Label",
          rows,
          cells,
          new Cell("all", mentions),
        )
      : elsewhere(concept),
    more,
    moreCells,
    drawing && h("figure", drawing),
  );
}

const labelsView = (concept, mentions) => [labelsCard(concept, mentions), contrastCard(concept, mentions)];
