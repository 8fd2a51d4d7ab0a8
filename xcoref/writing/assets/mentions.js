// A mention in its sentence, and why it is in its chain.

function passage(mention, reach = 260) {
  const { text } = mention.article;
  let before = text.slice(mention.sentenceStart, mention.start),
    after = text.slice(mention.end, mention.sentenceEnd);
  if (before.length > reach) before = `…${before.slice(-reach).replace(/^\S*/, "")}`;
  if (after.length > reach) after = `${after.slice(0, reach).replace(/\S*$/, "")}…`;
  return h("p.passage", before, h("mark", textOf(mention)), after);
}

/** Never rounded up to the limit, which would show an uncertain mention with a certain one's figure. */
const confidenceText = ({ confidence }) =>
  (confidence < UNCERTAIN ? Math.min(confidence, UNCERTAIN - 0.01) : confidence).toFixed(2);

const isUncertain = (mention) => mention.confidence < UNCERTAIN && mention.chain.mentions.length > 1;
const confidenceBadge = (mention) =>
  h(
    isUncertain(mention) ? "span.badge.warn" : "span.badge",
    `${isUncertain(mention) ? "uncertain" : "confidence"} ${confidenceText(mention)}`,
  );
const leastCertainFirst = (mentions) =>
  [...mentions].sort((a, b) => a.confidence - b.confidence || a.id - b.id);
const whyButton = (mention) => button("Why?", () => explain(mention), ".link", `why ${mention.id}`);

const APPLIED = "The sentence applies this label to the concept, as in “called him a traitor”.";

/** Whose words a mention is, and whether it is a label that its sentence applies. */
const voiceBadges = ({ quoted, scareQuoted, speaker, applied }) => [
  quoted &&
    h(
      "span.badge.voice",
      scareQuoted ? "in scare quotes" : speaker ? `said by ${named(speaker, 30)}` : "quoted",
    ),
  applied && h("span.badge.applied", { title: APPLIED }, "applied label"),
];

function sentenceRow(mention, ...rest) {
  const { outlet, id, date } = mention.article;
  const source = h(
    "div.source",
    h("b", breakable(named(outlet))),
    h("small", date.slice(0, 10) || (id !== outlet && named(id))),
  );
  return h("li", source, h("div", passage(mention), h("div.marks", voiceBadges(mention))), rest);
}

// By a word of the sieve's name, since each method numbers its sieves itself.
const STEPS = [
  [/^user$/, "your correction"],
  [/^judge$/, `the judge, ${DATA.judge?.model ?? "a language model"}`],
  [/page|link/, "the step that joins names which the list of known names gives to one person, place or body"],
  [/name-head/, "the step that joins names with the same main word"],
  [/description|^S3/, "the step that joins a description to a name"],
  [/group|^S4/, "the step that joins phrases for groups, and the parts of a country or body"],
  [/abstract|^S5/, "the step that joins phrases for events and things"],
  [/first pass/, "the first pass, which joins repeated names and follows pronouns and appositions"],
  [/^/, "a rule of the method"],
];
const stepOf = (sieve) => STEPS.find(([pattern]) => pattern.test(sieve))[1];

/** Who made a link and how firm it is, in words. The technical names follow, for whoever needs to cite them. */
function linkNote({ sieve, rule, score }) {
  if (sieve === "user" || sieve === "judge") return h("small", `Joined by ${stepOf(sieve)}.`);
  const firmness = score >= 0.85 ? "firm" : score >= UNCERTAIN ? "fairly firm" : "weak";
  return h(
    "small",
    `Joined by ${stepOf(sieve)}. The link is ${firmness}: ${score.toFixed(2)} on a scale from 0 to 1, which is no probability. `,
    `In the files this is step ${sieve}, rule ${rule}.`,
  );
}

function explain(mention) {
  const { chain } = mention,
    same = wordingPick(mention).mentions.length,
    anchor = typical(chain);
  const stop = (m, reach) =>
    h("div.stop", passage(m, reach), h("small", `${named(m.article.outlet)} · mention ${m.id}`));
  // A mention with the main wording is traced to the first of them; any other, to the nearest of them.
  const main = (m) => m.form.wording === anchor.form.wording;
  const steps = pathFrom(mention, main(mention) ? (m) => m === anchor : main);
  const alone = chain.mentions.length === 1;
  const read = () => go(address("articles", chain, mention));
  openDialog(
    ".sheet",
    quoted(oneLine(textOf(mention)), 120),
    h(
      "p",
      "In ",
      dot(chain),
      h("a", { href: address("concept", chain), onclick: closeDialogs }, named(chain.name)),
      referentsOf(chain).length > 1 && `, as ${quoted(mention.referent.name)}`,
      " ",
      h("span.marks", !alone && confidenceBadge(mention), voiceBadges(mention)),
    ),
    stop(mention),
    h(
      "div.tools",
      button("Read in the article", closing(read)),
      button("Move or remove…", () => askMove([mentionPick(mention)])),
      same > 1 &&
        button(`Move all ${number(same)} with this wording…`, () => askMove([wordingPick(mention)])),
    ),
    h("h3", "Why it is here"),
    alone && h("p", "Nothing joins it to another mention."),
    !alone &&
      !steps.length &&
      h("p", "This is the first mention with the concept’s main wording. The others are traced back to it."),
    steps.length > 0 &&
      h(
        "ol.path",
        h("li", stop(mention, 50)),
        steps.map(({ merge, to }) =>
          h(
            "li",
            h("div.step", isolateQuotes(capitalised(merge.reason || merge.rule)), linkNote(merge)),
            stop(to, 50),
          ),
        ),
      ),
  );
}
