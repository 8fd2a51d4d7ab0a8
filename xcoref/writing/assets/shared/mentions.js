// What both pages say of mentions: their order, their badges, and the controls that correct them.

const TONES = ["blame", "praise"];
const PORTRAYALS = ["negative", "neutral", "positive"];

const articlesOf = (mentions) => unique(mentions.map(({ article }) => article));
const portrayalCounts = (mentions) =>
  PORTRAYALS.map((side) => mentions.filter(({ portrayal }) => portrayal === side).length);

/**
 * Groups of `mentions`, the largest first and pronouns last. Of equals, those that more articles use come first,
 * and then the articles take turns, so that no single article fills the top of a table.
 */
function inOrderOfUse(groups) {
  const turns = new Map();
  const ranked = groups.map((group) => {
    const { mentions, pronoun } = group,
      articles = articlesOf(mentions).length,
      tie = `${mentions.length} ${articles} ${mentions[0].article.index}`;
    turns.set(tie, (turns.get(tie) ?? 0) + 1);
    return { group, order: [pronoun ? 1 : 0, -mentions.length, -articles, turns.get(tie)] };
  });
  const compare = (a, b) => a.order.map((value, n) => value - b.order[n]).find(Boolean) ?? 0;
  return ranked.sort(compare).map(({ group }) => group);
}

const APPLIED = "The sentence applies this label to the concept, as in “called him a traitor”.";

/** Whose words a mention is, unless they are simply the outlet's. */
function sourceOf({ voice, quoted, scareQuoted, reported, speaker }) {
  const who = named(speaker, 30);
  if (scareQuoted) return "in scare quotes";
  if (quoted) return speaker ? `said by ${who}` : "quoted";
  if (!reported) return false;
  if (voice === "quoted") return speaker ? `a label used by ${who}` : "someone else’s label";
  return speaker ? `reported from ${who}` : "reported";
}

const factBadges = (mention) => [
  Boolean(mention.tone) && h(`span.badge.${mention.tone}`, mention.tone),
  Boolean(mention.portrayal) && h(`span.badge.${mention.portrayal}`, `${mention.portrayal} portrayal`),
  sourceOf(mention) && h("span.badge.voice", sourceOf(mention)),
  mention.applied && h("span.badge.applied", { title: APPLIED }, "applied label"),
];

const FACTS = {
  tone: "Tone of the wording",
  portrayal: "Portrayal in the sentence",
  reported: "Whose words",
};
const FACT_VALUES = {
  tone: [
    ["blame", "Blame"],
    ["", "Neither"],
    ["praise", "Praise"],
  ],
  portrayal: PORTRAYALS.map((side) => [side, capitalised(side)]),
  reported: [
    [false, "Not reported"],
    [true, "Reported"],
  ],
};

/** The controls that correct one of a mention's FACTS. `mark` is given the fields to change. */
function factControls(mention, name, mark) {
  const { quoted, reported, speaker } = mention;
  const choice = toggle(capitalised(name), FACT_VALUES[name], mention[name], (value) =>
    mark({ [name]: value }),
  );
  if (name !== "reported") return choice;
  const rename = (typed) => typed !== speaker && mark({ speaker: typed });
  const source = textField("Speaker", speaker, rename, { placeholder: "Speaker" });
  return h("div.tools", !quoted && choice, (quoted || reported) && source);
}

/** A bar that divides mentions by portrayal. It is short if it rests on few. `open(side)` shows their sentences. */
function balanceBar(mentions, key, open) {
  const counts = portrayalCounts(mentions),
    total = sum(counts);
  const part = (side, n) => {
    const label = `${number(counts[n])} ${side} of ${number(total)}`;
    const attributes = { style: `flex-grow:${counts[n]}`, title: label, "aria-label": label };
    const acting = { "data-key": `${side} ${key}`, onclick: () => open(side) };
    return counts[n] > 0 && h(`button.plain.${side}`, { ...attributes, ...acting }, number(counts[n]));
  };
  return total > 0 && h("div.balance", { style: `max-width:${18 * total}px` }, PORTRAYALS.map(part));
}

const balanceKey = () => [
  h("span.gap", "Mentions portrayed as"),
  h(
    "div.balance",
    PORTRAYALS.map((side) => h(`span.${side}`, side)),
  ),
];
