// One concept: what it holds, what else may belong to it, and its sentences.

function conceptView() {
  const { chain } = view,
    mentions = heard(chain.mentions),
    nouns = withoutPronouns(mentions);
  const comparison = shownColumns("concept", COLUMN_LIMIT);
  const facts = [
    typeOf(chain),
    `${plural(mentions.length, "mention")} in ${number(articleCount(mentions))} of ${plural(ARTICLES.length, "article")}`,
    plural(byWording(nouns).length, "wording"),
    chain.page && `linked to ${quoted(chain.page)}`,
    `chain ${chain.id}`,
  ];
  const study = `../index.html#story=${encodeURIComponent(DATA.topic)}&chain=${encodeURIComponent(chain.id)}`;
  const news = newsItems().filter((item) => item.chain === chain).length;
  const review = () => {
    set({ review: "new", reviewAll: false });
    go(address("review"));
  };
  const check = button("Mark as checked", () => checkChain(chain));
  check.disabled = chain.checked?.news === 0;
  return [
    heading(
      h("h1", h("bdi", chain.name)),
      DATA.inCorpus && h("a.button", { href: study }, "In all stories"),
      button("Rename…", () => askName(chain)),
      button("Merge into…", () => askMerge([chain])),
      check,
    ),
    h(
      "p.facts",
      dot(chain),
      facts.filter(Boolean).join(" · "),
      " ",
      h(
        "span.marks",
        chain.corrected && h("span.badge", "corrected by you"),
        check.disabled && h("span.badge", "checked"),
      ),
    ),
    news > 0 &&
      h(
        "p.notice.screen-only",
        `${plural(news, "mention")} to check since your last corrections. `,
        button("Review them", review, ".link"),
      ),
    mentions.length
      ? wordingCard(chain, mentions, comparison)
      : h("p.card", "This concept has no mention in the chosen voice."),
    suggestionsCard(chain),
    referentsCard(chain, comparison),
    nouns.length > 1 && comparison.columns.length > 1 && termsCard(chain, nouns, comparison),
    speakersCard(mentions, { all: false }),
    mentions.length > 0 && sentencesCard(chain, nouns),
  ];
}

function sentencesCard(chain, nouns) {
  if (!view.filter?.mentions.some((m) => m.chain === chain)) view.filter = null; // they were moved away
  const mentions = heard(view.filter?.mentions ?? (nouns.length ? nouns : chain.mentions)).filter(
    (m) => m.chain === chain,
  );
  const [shown, more] = paged(
    "sentences",
    view.order === "article" ? mentions : leastCertainFirst(mentions),
    20,
  );
  const section = card(
    view.filter
      ? `${plural(mentions.length, "mention")}: ${named(view.filter.label, 90)}`
      : "In their sentences",
    [
      view.filter && button("Show every wording", () => set({ filter: null })),
      switcher("Order", "order", [
        ["article", "By article"],
        ["confidence", "Least certain first"],
      ]),
    ],
    h(
      "ul.sentences",
      shown.map((mention) =>
        sentenceRow(
          mention,
          h(
            "div.tools",
            (isUncertain(mention) || view.order !== "article") && confidenceBadge(mention),
            whyButton(mention),
          ),
        ),
      ),
    ),
    more,
  );
  return Object.assign(section, { id: "sentences", tabIndex: -1, style: "outline:none" });
}
