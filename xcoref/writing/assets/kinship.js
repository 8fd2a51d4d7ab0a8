// How likely two groups of mentions are to be one concept. It only orders what the user is asked about.

const TYPE_KIN = {
  "country or place": ["organisation", "group"],
  organisation: ["group"],
  group: ["person"],
};
const STOP_WORDS = new Set(
  "the a an of in on at to for and or with by from that who his her its their mr ms mrs".split(" "),
);
const SENSES = new Map(Object.entries(DATA.senses));
const NEAR = 250; // characters between two mentions that may stand for each other

const stem = (word) =>
  word
    .replace(/'s$|\./g, "")
    .replace(/(?<=\w{3})(ies|es|s|ing|ed|ans?|er|y|e)$/, "")
    .slice(0, 7);
const stemsOf = (text) =>
  unique(
    (searchable(text).match(/[\p{L}][\p{L}.']*/gu) ?? []).filter((word) => !STOP_WORDS.has(word)).map(stem),
  );

/** A form's words by weight: its head says most about it. */
function wordsOf(form) {
  form.words ??= new Map([
    ...stemsOf(form.wording).map((word) => [word, 0.15]),
    ...stemsOf(form.modifiers.join(" ")).map((word) => [word, 0.4]),
    ...stemsOf(form.head).map((word) => [word, 1]),
    ...(SENSES.get(form.head) ?? []).map((sense) => [sense, 0.3]),
  ]);
  return form.words;
}

let rarities;

/** A word weighs less the more wordings hold it. */
function rarity(word) {
  rarities ??= new Map(tally(FORMS.flatMap((form) => [...wordsOf(form).keys()])));
  return Math.log(1 + FORMS.length / rarities.get(word));
}

/** The words of some mentions, as a vector of length one. */
function profile(mentions) {
  const weights = new Map();
  for (const { form } of withoutPronouns(mentions))
    for (const [word, weight] of wordsOf(form)) weights.set(word, (weights.get(word) ?? 0) + weight ** 2);
  for (const [word, weight] of weights) weights.set(word, weight ** 0.3 * rarity(word));
  const length = Math.sqrt(sum([...weights.values()].map((weight) => weight ** 2)));
  for (const [word, weight] of weights) weights.set(word, weight / length);
  return weights;
}

const isNamed = (chain) => chain.type.endsWith("-ne");
const surname = (chain) => chain.type === "person-ne" && searchable(chain.name).split(" ").at(-1);

function typeKinship(a, b) {
  if (surname(a) && surname(b) && !searchable(a.name).includes(surname(b))) return 0.1;
  const [one, other] = [typeOf(a), typeOf(b)];
  return one === other ? 1 : TYPE_KIN[one]?.includes(other) || TYPE_KIN[other]?.includes(one) ? 0.5 : 0.25;
}

/** Every other chain with a noun, the likeliest first: by shared words, by type, by standing close by, and by size. */
function relatives(mentions) {
  const own = profile(mentions),
    home = mentions[0].chain;
  const stretch = (m) => m.article.index * 1e6 + Math.floor(m.start / NEAR),
    visited = new Set(mentions.map(stretch));
  const overlap = (others) =>
    sum([...profile(others)].map(([word, weight]) => weight * (own.get(word) ?? 0)));
  const byForm = new Map(); // most chains are one mention, and many of those read alike
  const singleOverlap = (m) => byForm.get(m.form) ?? byForm.set(m.form, overlap([m])).get(m.form);
  const scored = story.ranked
    .filter((chain) => chain !== home && chain.mentions.some(({ form }) => !form.pronoun))
    .map((chain) => {
      const shared = chain.mentions.length > 1 ? overlap(chain.mentions) : singleOverlap(chain.mentions[0]);
      const close =
        chain.mentions.filter((m) => visited.has(stretch(m))).length / (chain.mentions.length + 1);
      return {
        chain,
        score:
          typeKinship(home, chain) *
          (shared * chain.mentions.length ** 0.2 + (isNamed(chain) && isNamed(home) ? 0 : 0.1 * close)),
      };
    });
  return scored.sort((a, b) => b.score - a.score);
}

/** What may belong to a concept. A name that the story uses often rarely does, and a verb is rarely a thing. */
function likelyParts(home) {
  const often = Math.max(10, home.mentions.length / 8);
  const standsAlone = (chain) => isNamed(home) && isNamed(chain) && chain.mentions.length > often;
  const verbs = ({ mentions }) => mentions.filter(({ form }) => form.event).length / mentions.length,
    isThing = verbs(home) === 0;
  const weight = ({ chain, score }) =>
    score * (standsAlone(chain) ? 0.2 : isThing && verbs(chain) >= 0.5 ? 0.5 : 1);
  return relatives(home.mentions).sort((a, b) => weight(b) - weight(a));
}

/** Where some mentions may belong. A large concept is a likelier home than a stray phrase. */
function likelyHomes(mentions) {
  const weight = ({ chain, score }) => (score + 0.02) * Math.log(1 + chain.mentions.length);
  return relatives(mentions).sort((a, b) => weight(b) - weight(a));
}
