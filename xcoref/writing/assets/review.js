// Checking mentions: the least certain, those that are new since the user's corrections, and the judge's changes.

// An item asks whether its `mentions` belong to `chain`. They may be in it now, or elsewhere.
function uncertainItems(pronouns) {
  const { placed } = work.replay;
  const open = story.ranked
    .filter((chain) => chain.mentions.length > 1)
    .flatMap((chain) =>
      chain.mentions.filter((m) => m.confidence < 1 && m.form.pronoun === pronouns && !placed.has(m)),
    );
  return leastCertainFirst(open).map((mention) => ({ mentions: [mention], chain: mention.chain }));
}

const newsItems = () =>
  [...work.replay.news]
    .map(([mention, { chain, cause }]) => ({ mentions: [mention], chain: survivor(chain), cause }))
    .filter(({ chain, mentions }) => chain.mentions.length && isHeard(mentions[0]));

/** One item for each change of the judge that the user has not settled. */
function judgeItems() {
  const { placed } = work.replay,
    sieved = DATA.layouts[1]?.chains.map((chain) => chain.at(-1).filter((_, n) => n % 3 === 0)) ?? [];
  const fellows = new Map(sieved.flatMap((ids) => ids.map((id) => [id, ids])));
  return (DATA.judge?.placements ?? []).flatMap(({ mentions: ids, anchor, reason }) => {
    const moved = new Set(ids),
      mentions = inOrder(ids.map((id) => MENTIONS.get(id))).filter((mention) => !placed.has(mention));
    const stayed = fellows
      .get(ids[0])
      .filter((id) => !moved.has(id))
      .map((id) => MENTIONS.get(id));
    const takenOut = moved.has(anchor),
      origin = stayed.find(({ home }) => home !== MENTIONS.get(anchor).home);
    if (!mentions.length || (takenOut && !origin)) return [];
    const cause = `${DATA.judge.model} ${takenOut ? "took it out" : "put it here"}${reason ? `: ${isolateQuotes(reason)}` : ""}`;
    return [{ mentions, chain: (takenOut ? origin : MENTIONS.get(anchor)).chain, cause, origin, takenOut }];
  });
}

function reviewQuestion({ mentions, chain, cause, origin, takenOut }) {
  const mention = typicalOf(mentions),
    inside = mention.chain === chain;
  // Chains are made anew after each correction, so the chain is found again by its id or by a mention.
  const landmark = typical(chain),
    asked = () => liveChain(chain.id) ?? landmark.chain;
  const picks = [mentionPick(...mentions)];
  const no = () => {
    if (mentions.length > 1 && mention.chain !== asked()) return keepMentions(mentions, mention.chain);
    if (origin && !takenOut && origin.chain !== asked())
      return relocate("move", picks, { target: origin.chain });
    return relocate(mentions.length > 1 ? "split" : "remove", picks, { source: asked() });
  };
  const lead = [
    "Is this ",
    chainLink(chain),
    "? ",
    mentions.length > 1 && `${plural(mentions.length, "mention")}. `,
    !inside && mention.chain.mentions.length > 1 && `It is now in ${quoted(mention.chain.name, 40)}. `,
  ];
  const badge = cause ? h("span.soft", cause) : confidenceBadge(mention);
  const labels = inside ? ["Yes, keep", "No, remove"] : ["Yes, move", "No, leave"];
  return { mention, picks, lead: [lead, badge], labels, yes: () => keepMentions(mentions, asked()), no };
}

const REVIEWS = {
  wordings: { label: "Wordings", title: "Least certain first", items: () => uncertainItems(false) },
  pronouns: { label: "Pronouns", title: "Least certain first", items: () => uncertainItems(true) },
  new: { label: "New", title: "New since your corrections", items: newsItems },
  judge: { label: "Judge’s changes", title: `Changes by ${DATA.judge?.model}`, items: judgeItems },
};

function reviewView() {
  const news = newsItems().length,
    offered = {
      wordings: true,
      pronouns: true,
      new: news > 0 || view.review === "new",
      judge: DATA.layouts.length > 1,
    };
  if (!offered[view.review]) view.review = "wordings";
  const { title, items } = REVIEWS[view.review];
  const open = items().filter(
    ({ mentions, chain }) => mentions.some(isHeard) && (view.reviewAll || chain === view.chain),
  );
  const waiting = view.shown.review ?? 20,
    name = [view.review, view.reviewAll || view.chain.id, view.voice, view.judged].join(" ");
  const [questions, rest] = questionsFor(name, waiting, () =>
    open.map((item) => ({ key: item.mentions[0].id, item })),
  );
  const row = (question) => {
    if (!question.mention) Object.assign(question, reviewQuestion(question.item));
    const move = button("Move…", () => askMove(question.picks), ".link", `move ${question.key}`);
    return questionRow(question, question.lead, question.labels, move, whyButton(question.mention));
  };
  const kinds = Object.keys(REVIEWS).filter((kind) => offered[kind]);
  const below = open.filter(({ mentions }) => isUncertain(mentions[0])).length;
  const isByConfidence = ["wordings", "pronouns"].includes(view.review);
  return [
    h("h1", title),
    h(
      "div.tools.choice",
      switcher(
        "What to review",
        "review",
        kinds.map((kind) => [kind, REVIEWS[kind].label]),
      ),
      switcher("Scope", "reviewAll", [
        [true, "All concepts"],
        [false, named(view.chain.name, 30)],
      ]),
      keysNote("accepts", "rejects"),
    ),
    h(
      "p.facts",
      isByConfidence
        ? `${plural(below, "mention")} with a confidence below ${UNCERTAIN}. Confidence orders the checking; it is not a probability.`
        : `${number(open.length)} left to check.`,
    ),
    h(
      "section.card",
      !questions.length && h("p", "Nothing here is left to check."),
      h("ul.sentences", questions.map(row)),
      rest > 0 &&
        button(
          `Show more of ${number(rest)}`,
          () => set({ shown: { ...view.shown, review: waiting + 80 } }),
          ".more",
          "more review",
        ),
    ),
  ];
}
