// Checking: the least certain mentions, suggested chains, what is new since the user's corrections, and the judge.

const isInScope = (...chains) => view.scope === "all" || chains.includes(view.chain);

function uncertainItems(pronouns) {
  const isOpen = (m) =>
    m.confidence < 1 && m.form.pronoun === pronouns && m.chain.mentions.length > 1 && !story.placed.has(m.id);
  return leastCertainFirst(
    heard(story.all).filter((mention) => isOpen(mention) && isInScope(mention.chain)),
  ).map((mention) => ({ key: mention.id, mention, chain: mention.chain }));
}

const newsItems = () =>
  (view.judged === "yes" ? DATA.news : [])
    .map(([id, chain, cause]) => ({
      key: id,
      mention: mentionWith(id),
      chain: story.chains.get(chain),
      cause,
    }))
    .filter(({ mention, chain }) => chain && isHeard(mention));

/** Asks whether a mention belongs to a chain. It may be in it now, or elsewhere. */
function belongingQuestion({ mention, chain, cause }) {
  const isInside = mention.chain === chain,
    hasOtherHome = !isInside && mention.chain.mentions.length > 1;
  const asked = chainHolding(isInside ? mention : typical(chain)),
    keepIn = (chain) => ({ action: "keep", mention: mention.id, chain });
  const lead = () => [
    ["Is this ", chainLink(story.chains.get(chain.id) ?? mentionWith(typical(chain).id).chain), "? "],
    hasOtherHome && `It is now in ${quoted(mention.chain.name, 40)}. `,
    cause ? h("span.soft", cause) : confidenceBadge(mention),
  ];
  const no = hasOtherHome
    ? keepIn(chainHolding(mention))
    : { action: "remove", mention: mention.id, from: asked };
  const labels = isInside ? ["Yes, keep", "No, remove"] : ["Yes, move", "No, leave"];
  return { mention: mention.id, moved: [mention.id], lead, labels, edits: { yes: keepIn(asked), no } };
}

/** The judge's changes that the user has not settled. */
function judgeItems() {
  const formerNames = new Map(
    DATA.sieved.chains.flatMap(([, name, , , , members]) =>
      members.flatMap((id, n) => (n % 3 ? [] : [[id, name]])),
    ),
  );
  return DATA.judge.placements.flatMap(({ mentions: ids, anchor, concept, reason }, key) => {
    const mentions = ids.filter((id) => !story.placed.has(id)).map(mentionWith);
    if (!mentions.some(isHeard) || !isInScope(mentions[0].chain)) return [];
    return [
      {
        key,
        mentions,
        reason,
        former: formerNames.get(ids[0]),
        target: !ids.includes(anchor) && (concept || mentionWith(anchor).chain.name),
      },
    ];
  });
}

/** Yes always accepts the change, whether the judge put the mentions in or took them out. */
function judgeQuestion({ key, mentions, reason, former, target }) {
  const what = mentions.length > 1 ? plural(mentions.length, "mention") : "it",
    moved = mentions.map(({ id }) => id);
  const change = target
    ? `moved ${what} from ${quoted(former, 40)} to ${quoted(target, 40)}`
    : `took ${what} out of ${quoted(former, 40)}`;
  const verdict = (action) => ({ action, placement: key, mentions: moved });
  return {
    mention: typicalOf(mentions).id,
    moved,
    lead: () => [h("b", `${DATA.judge.model} ${change}.`), " ", h("span.soft", isolateQuotes(reason))],
    labels: ["Accept", "Reject"],
    edits: { yes: verdict("accept"), no: verdict("reject") },
  };
}

const BY_CONFIDENCE = { title: "Least certain first", question: belongingQuestion, isOffered: () => true };
const REVIEWS = {
  wordings: { name: "Wordings", ...BY_CONFIDENCE, items: () => uncertainItems(false) },
  pronouns: { name: "Pronouns", ...BY_CONFIDENCE, items: () => uncertainItems(true) },
  suggested: {
    name: "Suggested merges",
    title: "Chains that may be one concept",
    isOffered: () => DATA.suggestions.length > 0,
    items: () =>
      suggestedPairs().filter((pair) => isHeardPair(pair) && isInScope(pair.home.chain, pair.other.chain)),
    question: suggestionQuestion,
  },
  new: {
    name: "New",
    title: "New since your corrections",
    isOffered: () => newsItems().length > 0 || view.review === "new",
    items: () => newsItems().filter(({ chain }) => isInScope(chain)),
    question: belongingQuestion,
  },
  judge: {
    name: "Judge’s changes",
    title: "The judge’s changes",
    isOffered: () => Boolean(DATA.sieved) && view.judged === "yes",
    items: judgeItems,
    question: judgeQuestion,
  },
};

function reviewView() {
  const kinds = Object.entries(REVIEWS).filter(([, { isOffered }]) => isOffered());
  if (!kinds.some(([kind]) => kind === view.review)) view.review = "wordings";
  const { title, items, question } = REVIEWS[view.review],
    open = items();
  const facts =
    title === BY_CONFIDENCE.title
      ? `${plural(open.filter(({ mention }) => isUncertain(mention)).length, "mention")} with a confidence below ${UNCERTAIN}.`
      : `${number(open.length)} left to check.`;
  return [
    h("h1", title),
    h(
      "div.tools.choice",
      switcher(
        "What to review",
        "review",
        kinds.map(([kind, { name }]) => [kind, name]),
      ),
      switcher("Scope", "scope", [
        ["all", "All concepts"],
        ["one", named(view.chain.name, 30)],
      ]),
      keysNote("accepts", "rejects"),
    ),
    h("p.facts", facts),
    h(
      "section.card",
      questionList(`${view.review} ${view.scope}`, 20, open, question) ||
        h("p", "Nothing here is left to check."),
    ),
  ];
}
