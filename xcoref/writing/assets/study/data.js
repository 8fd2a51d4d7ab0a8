// The study's data, what the reader has chosen to count, and the counts.

const DATA = JSON.parse(byId("data").textContent);
const REPORTS = new Map(DATA.reports);
const ARTICLES = DATA.articles.map((article, place) => ({ ...article, place }));
const VOICES = [
  ["own", "Own voice"],
  ["quoted", "Quotations"],
  ["both", "Both"],
];
const VOICE_NAMES = { own: "the outlets' own voice", quoted: "quotations", both: "own voice and quotations" };
const MOST_SERIES = 6;

function mentionOf([article, id, voice, chain, label, how, speaker, sentence, start, end]) {
  const [texts, quoted, scare] = [DATA.texts, voice > 0, voice === 2];
  const words = { chain: texts[chain], label: texts[label], how: texts[how], speaker: texts[speaker] };
  return { article: ARTICLES[article], id, quoted, scare, ...words, sentence: DATA.sentences[sentence], start, end };
}

const CONCEPTS = DATA.concepts.map((concept) => ({
  ...concept,
  coded: "include" in concept,
  mentions: concept.mentions.map(mentionOf),
}));
const CODED = CONCEPTS.filter((concept) => concept.coded);
// A named concept may share its name with one of the codebook, or with a namesake.
for (const concept of CONCEPTS) {
  const rank = CONCEPTS.filter((other) => other.name === concept.name).indexOf(concept);
  concept.key = rank ? `${concept.name} (${rank + 1})` : concept.name;
}

const varies = (valueOf) => ARTICLES.some((article) => valueOf(article) !== valueOf(ARTICLES[0]));
/** The ways to divide the articles, each as its name and an article's value. */
const DIVISIONS = new Map(
  [
    ["group", (article) => article.group || "(no group)"],
    ["outlet", (article) => article.outlet || "(no outlet)"],
    ...DATA.columns
      .map((name, n) => [name, (article) => article.meta[n] || `(no ${name})`])
      .filter(([name]) => !["group", "outlet", "story", "nothing"].includes(name)),
    ["story", (article) => article.story],
  ].filter(([, valueOf]) => varies(valueOf)),
).set("nothing", () => "all articles");
const PERIODS = ["day", "week", "month", "quarter", "year"].filter((period) => ARTICLES.some((article) => article[period]));

/** The longest period of which there are enough for a line. */
function usualPeriod() {
  const enough = (period) => periodsOf(period).length >= (period === "quarter" ? 9 : 4);
  return PERIODS.findLast(enough) ?? PERIODS[0] ?? "";
}

/** Every period from the first article to the last, so that a gap in time shows as one. */
function periodsOf(period) {
  const present = [...new Set(ARTICLES.map((article) => article[period]).filter(Boolean))].sort();
  const all = new Set(present);
  const days = ARTICLES.map((article) => Date.parse(article.day)).filter(Number.isFinite);
  const [first, last] = [days.reduce((a, b) => Math.min(a, b), Infinity), largest(days)];
  if (last - first > 40 * 366 * 864e5) return present;
  for (let time = first; time <= last; time += 864e5) {
    const day = new Date(time).toISOString();
    if (period === "quarter") all.add(`${day.slice(0, 4)}-Q${Math.ceil(day.slice(5, 7) / 3)}`);
    else all.add(period === "week" ? isoWeek(time) : day.slice(0, { day: 10, month: 7, year: 4 }[period]));
  }
  return [...all].sort();
}

function isoWeek(time) {
  const thursday = new Date(time + (3 - ((new Date(time).getUTCDay() + 6) % 7)) * 864e5);
  const year = thursday.getUTCFullYear();
  return `${year}-W${`${1 + Math.floor((thursday - Date.UTC(year, 0, 1)) / (7 * 864e5))}`.padStart(2, "0")}`;
}

const DEFAULTS = {
  concept: CONCEPTS[0]?.key ?? "",
  voice: "both",
  listed: "",
  by: [...DIVISIONS.keys()][0],
  unit: "label",
  compare: "",
  period: usualPeriod(),
  measure: "concept",
  panels: "column",
  first: "",
  second: "",
};
const view = { ...DEFAULTS };

const wordCache = new Map();
function wordsOf(text) {
  if (!wordCache.has(text)) {
    const words = text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+(?:[.'][\p{L}\p{N}]+)*/gu) ?? [];
    wordCache.set(text, [...new Set(words)]);
  }
  return wordCache.get(text);
}

/** What a row of the tables stands for: a whole label, or any label that holds a word. */
const unitsOf = (mention) => (view.unit === "word" ? wordsOf(mention.label) : mention.label);
const seriesName = (unit) => (view.unit === "word" ? unit : `"${unit}"`);

/** A series is a label in quotation marks, or words that a label must hold; a bar joins alternatives. */
function seriesOf(name) {
  const tests = name.split("|").map((part) => {
    const exact = part.trim().match(/^["“](.*)["”]$/);
    if (exact) return (label) => label === exact[1].toLowerCase();
    const wanted = wordsOf(part);
    const holds = (words, word) => words.some((w) => [w, `${w}s`, `${w}es`].includes(word));
    return (label) => wanted.length > 0 && wanted.every((word) => holds(wordsOf(label), word));
  });
  return { name: name.replace(/["“”]/g, ""), text: name, has: (m) => tests.some((test) => test(m.label)) };
}

/** Some mentions of a concept, with its count in each of their articles: the basis of a share. */
class Cell {
  constructor(name, mentions) {
    this.name = name;
    this.mentions = mentions;
    const byArticle = [...groupBy(mentions, (mention) => mention.article.place)].sort((a, b) => a[0] - b[0]);
    this.places = new Map(byArticle.map(([place], n) => [place, n]));
    this.totals = byArticle.map(([, own]) => own.length);
  }

  get articles() {
    return this.totals.length;
  }

  get units() {
    return (this.grouped ??= groupBy(this.mentions, unitsOf));
  }
}

/** All that the sections draw from. */
function currentSelection() {
  const concept = CONCEPTS.find((candidate) => candidate.key === view.concept);
  if (!concept) return null;
  const listed = Boolean(view.listed) && concept.coded;
  const mentions = concept.mentions.filter(
    (m) => (view.voice === "both" || m.quoted === (view.voice === "quoted")) && (!listed || m.how === "codebook"),
  );
  const valueOf = DIVISIONS.get(view.by);
  const groups = bySize(groupBy(mentions, (mention) => valueOf(mention.article)));
  if (groups.length <= 6) groups.sort((a, b) => inOrder(a[0], b[0]));
  const all = new Cell("all articles", mentions);
  const typed = view.compare.split(",").map((part) => part.trim());
  const usual = bySize(all.units).slice(0, 3);
  const names = view.compare ? typed.filter(Boolean) : usual.map(([unit]) => seriesName(unit));
  return {
    concept,
    all,
    valueOf,
    cells: groups.map(([name, own]) => new Cell(name, own)),
    series: [...new Set(names)].slice(0, MOST_SERIES).map(seriesOf),
    scope: VOICE_NAMES[view.voice] + (listed ? ", listed mentions only" : ""),
  };
}
