// The mentions that the reader's choices count, and their cells in a table.

/** Some mentions, the base of a share. `where` says which, in the terms of a pick of sentences. */
class Cell {
  constructor(name, mentions, where = {}) {
    Object.assign(this, { name, mentions, where });
    const articles = articlesOf(mentions).sort((a, b) => a.index - b.index);
    this.places = new Map(articles.map((article, n) => [article, n]));
    this.articles = articles.length;
  }

  base(noun = "mention") {
    return `${plural(this.mentions.length, noun)}, ${plural(this.articles, "article")}`;
  }
}

const chosenConcept = () => study.concepts.find(({ key }) => key === view.concept);
const chosenDivision = () => study.divisions.get(view.by);
const onlyListed = (concept) => Boolean(view.listed) && concept.coded;

/** A concept's mentions in the chosen voice. Every view counts these. */
const counted = (concept) =>
  concept.mentions.filter(
    (m) => ["both", m.voice].includes(view.voice) && (!onlyListed(concept) || isListed(m)),
  );

const scopeOf = (concept) => VOICE_NAMES[view.voice] + (onlyListed(concept) ? ", listed mentions only" : "");
const divided = () => (view.by === "nothing" ? "" : ` by ${view.by}`);
const columnsNoun = () =>
  ({ group: "groups", outlet: "outlets", story: "stories" })[view.by] ?? `values of ${view.by}`;

/** A cell for each group or outlet. A few keep their order and colours; of many the largest come first. */
function cellsOf(mentions) {
  const { values, valueOf } = chosenDivision(),
    groups = groupBy(mentions, ({ article }) => valueOf(article));
  const names =
    values.length <= FEW_VALUES ? values.toSorted(leftToRight) : bySize(groups).map(([name]) => name);
  return names.map(
    (name) => new Cell(name, groups.get(name) ?? [], view.by === "nothing" ? {} : { in: [name] }),
  );
}

/** A cell for each period in which the cell's group or outlet has an article, so that silence shows as zero. */
function periodsIn(cell) {
  const { values, valueOf } = study.periods.get(view.period),
    groups = groupBy(cell.mentions, ({ article }) => valueOf(article));
  const active = new Set(study.articles.filter((article) => liesIn(article, cell.where)).map(valueOf));
  const cellOf = (period) =>
    new Cell(`${cell.name}, ${period}`, groups.get(period) ?? [], { ...cell.where, period });
  return values.filter((period) => active.has(period)).map(cellOf);
}

function liesIn(article, where) {
  const value = chosenDivision().valueOf(article);
  const isThen = !where.period || study.periods.get(view.period)?.valueOf(article) === where.period;
  return isThen && (where.in?.includes(value) ?? true) && !where.outside?.includes(value);
}

/** The colour of each cell. The centre between two sides is grey. */
function coloursOf(cells) {
  const hues = [...COLOURS];
  return cells.map(({ name }, n) =>
    cells.length === 3 && n === 1 && GROUP_SIDES[1].test(name) ? "#7b8494" : hues.shift(),
  );
}

/** The entries of `groupBy`, in order of use. */
const ranked = (groups) =>
  inOrderOfUse(bySize(groups).map(([name, mentions]) => ({ name, mentions }))).map(Object.values);

/** What a row of labels stands for: a whole label, or any label that holds a word. */
const unitsOf = ({ label }) => (view.unit === "word" ? (study.wordsIn.get(label) ?? []) : label);
const unitPick = (unit) => (view.unit === "word" ? { words: unit } : { label: unit });

/** The test of a mention for the conditions of a pick. */
function fits({ words, label, tone, portrayal, speaker, listed }) {
  const family = words != null && (familyOf(words) ?? new Set()),
    wanted = Object.entries({ label, tone, portrayal, speaker }).filter(([, value]) => value != null);
  return (m) =>
    (!family || family.has(m.label)) &&
    (listed == null || listed === isListed(m)) &&
    wanted.every(([key, value]) => m[key] === value);
}
