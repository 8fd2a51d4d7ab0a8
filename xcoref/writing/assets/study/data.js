// The study's data, unpacked from study_page.py. In the app every edit brings it anew.

const FEW_VALUES = 6; // groups or outlets that one chart can tell apart
const ROW = 8; // the numbers of one mention
const study = {};

function unpack() {
  study.stories = DATA.stories.map((story) => ({ ...story, articles: [] }));
  study.articles = DATA.articles.map(([story, doc, title, outlet, day], index) => {
    const article = { index, story: study.stories[story], doc, title, outlet, day };
    article.story.articles.push(article);
    return article;
  });
  const byName = (divisions) => new Map(divisions.map((one) => [one.name, divisionOf(one)]));
  const whole = { name: "nothing", values: ["all articles"], of: study.articles.map(() => 0) };
  study.divisions = byName([...DATA.divisions, whole]);
  study.periods = byName(DATA.periods);
  study.cited = mentionsIn(DATA, DATA.cited);
  study.concepts = DATA.concepts.map((concept) => ({
    ...concept,
    coded: "include" in concept,
    mentions: mentionsIn(DATA, concept.mentions),
    cited: concept.cited.map((n) => study.cited[n]),
  }));
  study.coded = study.concepts.filter(({ coded }) => coded);
  study.words = new Map(
    Object.entries(DATA.words).map(([word, labels]) => [word, labels.map((n) => DATA.texts[n])]),
  );
  study.wordsIn = groupBy(study.words.keys(), (word) => study.words.get(word));
}

/** A way to divide the articles: by group, by outlet, by month. */
const divisionOf = (given) => ({ ...given, valueOf: (article) => given.values[given.of[article.index]] });

/** `pack` holds the sentences, texts and kinds that the numbers stand for. */
function mentionsIn({ sentences, texts, kinds }, numbers) {
  return Array.from({ length: numbers.length / ROW }, (_, n) => {
    const [place, id, start, length, chain, label, speaker, kind] = numbers.slice(ROW * n, ROW * (n + 1));
    const [article, sentence] = sentences[place];
    const words = { chain: texts[chain], label: texts[label], speaker: texts[speaker] };
    return { article: study.articles[article], id, sentence, start, length, ...words, ...kinds[kind] };
  });
}

/** The text before a mention, its own, and that after it. Python counts code points. */
function partsOf({ sentence, start, length }) {
  const characters = [...sentence];
  return [[0, start], [start, start + length], [start + length]].map((range) =>
    characters.slice(...range).join(""),
  );
}

const isListed = (mention) => mention.how === "codebook";
