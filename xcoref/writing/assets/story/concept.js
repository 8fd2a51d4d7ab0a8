// One concept: what it holds, what else may belong to it, and its sentences.

function conceptFacts(chain) {
  const mentions = heard(chain.mentions),
    nouns = withoutPronouns(mentions);
  const facts = [
    typeOf(chain),
    `${plural(nouns.length, "mention")} in ${number(articleCount(nouns))} of ${plural(story.articles.length, "article")}`,
    plural(byWording(nouns).length, "wording"),
    nouns.length < mentions.length && plural(mentions.length - nouns.length, "pronoun"),
    !nouns.some(hasTone) && "tone not measured",
    !nouns.some(({ portrayal }) => portrayal) && "portrayal not measured",
    chain.page && `linked to ${quoted(chain.page)}`,
    `chain ${chain.id}`,
  ];
  const badges = [
    chain.corrected && h("span.badge", "corrected by you"),
    story.checked.get(chain.id) === 0 && h("span.badge", "checked"),
  ];
  return h("p.facts", dot(chain), facts.filter(Boolean).join(" · "), " ", h("span.marks", badges));
}

/** A concept's part of the printed report. */
function conceptSummary(chain) {
  const comparison = shownColumns("concept");
  return [
    h("h1", h("bdi", chain.name)),
    conceptFacts(chain),
    wordingCard(chain, comparison, 0),
    portrayalCard(chain, comparison),
  ];
}

function conceptView() {
  const { chain } = view,
    comparison = shownColumns("concept"),
    isSilent = !chain.mentions.some(isHeard),
    news = newsItems().filter((item) => item.chain === chain).length;
  const review = h(
    "a",
    { href: address("review", chain, null, { review: "new", scope: "one" }) },
    "Review them",
  );
  return [
    heading(
      h("h1", h("bdi", chain.name)),
      DATA.inCorpus && h("a.button", { href: studyAddress(chain) }, "In all stories"),
      canEdit() && chainTools(chain),
    ),
    conceptFacts(chain),
    news > 0 &&
      h("p.notice.screen-only", `${plural(news, "mention")} to check since your last corrections. `, review),
    isSilent
      ? h("p.card", "This concept has no mention in the chosen voice.")
      : wordingCard(chain, comparison),
    suggestionsCard(chain),
    portrayalCard(chain, comparison),
    referentsCard(chain, comparison),
    termsCard(chain, comparison),
    speakersCard(chain),
    !isSilent && sentencesCard(chain, comparison),
  ];
}

/** The chosen wording or term in words, in the spelling that the table shows. */
function filterName(chain) {
  const { wording, label, noun, modifier, tone, portrayal, referent, pronoun } = view.filter;
  const spelling = wordingsOf(chain).find(({ filter }) => filter.wording === wording)?.name ?? wording;
  const parts = [
    spelling ?? label ?? noun ?? modifier ?? (pronoun && "pronouns"),
    tone,
    portrayal,
    chain.referents.find(({ id }) => id === referent)?.name,
  ];
  return parts
    .filter(Boolean)
    .map((part) => named(part, 90))
    .join(", ");
}

/** The list is found anew from the table's row and column, so it follows the voice and every edit. */
function sentencesCard(chain, { columns }) {
  const column = columns.find(({ key }) => key === view.filter.column),
    isHere = column ? inColumn(column) : () => true;
  const chosen = [filterName(chain), column && isolate(column.name)].filter(Boolean).join(", ");
  const hasOnlyPronouns = !chosen && !counted(chain.mentions).length;
  const mentions = heard(chain.mentions).filter(
    (mention) => hasOnlyPronouns || (isHere(mention) && passes(mention, view.filter)),
  );
  const [shown, more] = firstOf(
    "sentences",
    view.order === "article" ? mentions : leastCertainFirst(mentions),
    20,
  );
  const tools = (mention) =>
    h(
      "div.tools",
      (isUncertain(mention) || view.order !== "article") && confidenceBadge(mention),
      whyButton(mention),
    );
  const section = card(
    chosen ? `${plural(mentions.length, "mention")}: ${chosen}` : "In their sentences",
    [
      Boolean(chosen) && button("Show every wording", () => set({ filter: {}, found: null })),
      switcher("Order", "order", [
        ["article", "By article"],
        ["confidence", "Least certain first"],
      ]),
    ],
    h(
      "ul.sentences",
      shown.map((mention) => sentenceRow(mention, tools(mention))),
    ),
    more,
  );
  return Object.assign(section, { id: "sentences", tabIndex: -1 });
}
