// Why a mention is in its concept: one sentence and one confidence, and the links on request.

const isLearned = ({ rule }) => rule === "learned";

// By a word of the sieve's name, since each method numbers its sieves itself.
const STEPS = [
  [/^user$/, "your correction"],
  [/^judge$/, "the judge, a language model"],
  [/page|link/, "the step that joins names which the list of known names gives to one person, place or body"],
  [/name-head/, "the step that joins names with the same main word"],
  [/description|^S3/, "the step that joins a description to a name"],
  [/group|^S4/, "the step that joins phrases for groups, and the parts of a country or body"],
  [/abstract|^S5/, "the step that joins phrases for events and things"],
  [/first pass/, "the first pass, which joins repeated names and follows pronouns and appositions"],
  [/^/, "a rule of the method"],
];
const stepOf = (sieve) => STEPS.find(([pattern]) => pattern.test(sieve))[1];

/** The merges from a mention to the nearest with the concept's main wording, or to the first of those. */
function pathHome(start) {
  const anchor = typical(start.chain),
    isMain = (mention) => mention.form.wording === anchor.form.wording;
  const isGoal = isMain(start) ? (mention) => mention === anchor : isMain;
  const links = groupBy(start.chain.merges, ({ left, right }) => [left, right]),
    reached = new Map([[start, null]]);
  for (const from of reached.keys()) {
    if (isGoal(from)) {
      const steps = [];
      for (let step = reached.get(from); step; step = reached.get(step.from)) steps.unshift(step);
      return steps;
    }
    for (const merge of links.get(from.id) ?? []) {
      const to = mentionWith(merge.left === from.id ? merge.right : merge.left);
      if (!reached.has(to)) reached.set(to, { from, to, merge });
    }
  }
  return [];
}

/**
 * The link that says most: the user's or the judge's, or a pronoun's to a noun. Otherwise it is the weakest of the
 * learned links, or if there are none, of those between two wordings.
 */
function decisiveStep(steps) {
  const [first] = steps;
  if (["user", "judge"].includes(first.merge.sieve)) return first;
  if (first.from.form.pronoun) return steps.find(({ to }) => !to.form.pronoun) ?? first;
  const changes = steps.filter(({ from, to }) => from.form.wording !== to.form.wording);
  const candidates = [changes.filter(({ merge }) => isLearned(merge)), changes, [first]].find(
    ({ length }) => length,
  );
  return candidates.reduce((a, b) => (b.merge.score < a.merge.score ? b : a));
}

const withFullStop = (text) => isolateQuotes(text).replace(/(?<![.!?])$/, ".");

function plainReason(mention, steps) {
  if (mention.chain.mentions.length === 1) return "Nothing joins it to another mention.";
  if (!steps.length)
    return "It is the first use of the concept’s main wording, to which the others are traced.";
  const { from, to, merge } = decisiveStep(steps);
  if (merge.sieve === "user") return withFullStop(merge.reason);
  const isOwn = from.form.wording === mention.form.wording || (from.form.pronoun && mention.form.pronoun),
    other = `${to.form.wording === from.form.wording ? "another use of " : ""}${quoted(textOf(to), 50)}`,
    reason = merge.reason.replace(/^“.*” and “.*”: /, ""); // the sentence names the two phrases itself
  const subject = isOwn ? "It" : `It goes with ${quoted(textOf(from), 50)}, which`;
  if (isLearned(merge)) return `${subject} was read by the trained model as the same concept as ${other}.`;
  const judge = merge.sieve === "judge" ? ` by the judge${DATA.judge ? `, ${DATA.judge.model}` : ""}` : "";
  return withFullStop(`${subject} was joined to ${other}${judge}${reason && `: ${reason}`}`);
}

const sentenceBox = (mention, reach) =>
  h(
    "div.stop",
    passage(mention, reach),
    h("small", `${named(articleName(mention.article), 90)} · mention ${mention.id}`),
  );

function linkDetails(steps) {
  const note = (merge) => {
    const { sieve, rule, score, reason } = merge;
    const measure = isLearned(merge)
      ? `Probability ${twoPlaces(score)}`
      : `Rule ${rule}, score ${twoPlaces(score)}`;
    const figures = !["user", "judge"].includes(sieve) && ` ${measure} (${sieve}).`;
    return h(
      "div.step",
      isolateQuotes(capitalised(reason)),
      h("small", `Joined by ${stepOf(sieve)}.`, figures),
    );
  };
  return h(
    "details",
    h(
      "summary",
      { "data-key": "links" },
      steps.length > 1 ? `Show all ${steps.length} links` : "Show the link",
    ),
    h(
      "ol.path",
      h("li", sentenceBox(steps[0].from, 120)),
      steps.map(({ merge, to }) => h("li", note(merge), sentenceBox(to, 120))),
    ),
  );
}

const UNQUOTED = "not quoted; whether it is reported was not measured";

/** A mention's tone, portrayal and source, each with its probability, or "not measured". */
function factList(mention) {
  const { tone, portrayal, probability, form } = mention;
  const facts = [
    !form.pronoun && ["tone", hasTone(mention) && (tone || "neither praise nor blame")],
    ["portrayal", portrayal],
    ["reported", sourceOf(mention) || (story.has.reported ? "the outlet’s own" : UNQUOTED)],
  ];
  const row = ([name, value]) => {
    const isKnown = probability[name] !== null && (name !== "reported" || mention.reported);
    const shown = [
      value || "not measured",
      isKnown && h("span.soft", ` · probability ${twoPlaces(probability[name])}`),
    ];
    return [h("dt", FACTS[name]), h("dd", h("div", shown), canEdit() && markControls(mention, name))];
  };
  return h("dl.fact-list", facts.filter(Boolean).map(row));
}

/** `back` opens the list that the reader came from. */
function explain({ id }, back) {
  openPanel(quoted(textOf(mentionWith(id)), 120), () => {
    const mention = mentionWith(id),
      { chain, referent } = mention,
      steps = pathHome(mention);
    const home = h("a", { href: address("concept", chain), onclick: closeDialogs }, named(chain.name));
    return [
      Boolean(back) && h("p", button("← Back to the list", back, ".link")),
      sentenceBox(mention),
      h(
        "h3",
        "Why it is in ",
        dot(chain),
        home,
        referent && referent.name !== chain.name && `, as ${quoted(referent.name)}`,
      ),
      h("p.why", plainReason(mention, steps), " ", chain.mentions.length > 1 && confidenceBadge(mention)),
      steps.length > 0 && linkDetails(steps),
      h(
        "div.tools",
        button(
          "Read in the article",
          closing(() => go(address("articles", chain, mention))),
        ),
        canEdit() && moveButtons(mention),
      ),
      factList(mention),
    ];
  });
}

const whyButton = (mention, back, label = "Why?") =>
  button(label, () => explain(mention, back), ".link.screen-only", `${label} ${mention.id}`);
