// Checking the least certain mentions, and the list of corrections.

function reviewView() {
  const chains = view.reviewAll ? story.ranked : [view.chain];
  const open = chains
    .filter((chain) => chain.mentions.length > 1)
    .flatMap((chain) =>
      chain.mentions.filter((m) => m.confidence < 1 && m.form.pronoun === view.reviewPronouns),
    );
  const [shown, more] = paged("review", leastCertainFirst(open), 20);
  // Keys follow the position, so that after a verdict the focus is on the next mention's button.
  const verdict = (mention, n) =>
    h(
      "div.tools.verdict",
      h(
        "span",
        "Is this ",
        dot(mention.chain),
        h("a", { href: address("concept", mention.chain) }, shorten(mention.chain.name, 60)),
        "?",
      ),
      button("Yes, keep", () => keepMention(mention), "", `keep ${n}`),
      button("No, remove", () => relocate("remove", mention, false), "", `remove ${n}`),
      button("Move…", () => askMove(mention, false), "", `move ${n}`),
    );
  return [
    heading(
      h("h1", "Least certain first"),
      switcher("Kind of mention", "reviewPronouns", [
        [false, "Wordings"],
        [true, "Pronouns"],
      ]),
      switcher("Scope", "reviewAll", [
        [true, "All concepts"],
        [false, shorten(view.chain.name, 30)],
      ]),
    ),
    h(
      "p.facts",
      `${plural(open.filter(isUncertain).length, "mention")} with a confidence below ${UNCERTAIN}. `,
      "Confidence orders the checking; it is not a probability.",
    ),
    h(
      "section.card",
      !open.length && h("p", "No mention here has a confidence below 1."),
      h(
        "ul.sentences",
        shown.map((mention, n) =>
          sentenceRow(
            mention,
            h("div.tools", confidenceBadge(mention), whyButton(mention)),
            verdict(mention, n),
          ),
        ),
      ),
      more,
    ),
  ];
}

function correctionsView() {
  const count = EARLIER.length + work.edits.length;
  const earlier = DATA.corrections.map((summary, n) => {
    const warning = DATA.warnings.find((text) => text.startsWith(`correction ${n + 1} (${summary}) `));
    const remark = warning?.slice(`correction ${n + 1} (${summary}) `.length);
    return h(
      "li",
      capitalised(summary),
      " ",
      remark ? h("p.notice", `This ${remark}.`) : h("span.badge", "applied in the run"),
    );
  });
  const status = work.saved
    ? ""
    : work.stored
      ? "Not saved to a file yet. This browser remembers them, but your other files do not have them."
      : "Not saved yet, and this browser cannot remember them: save the file before you close the page.";
  return [
    heading(
      h("h1", "Your corrections"),
      work.edits.length > 0 && button("Undo the last", undo),
      count > 0 && button("Save corrections.json", saveCorrections, ".primary"),
    ),
    count > 0 && status && h("p.notice", status),
    h(
      "section.card",
      count
        ? h(
            "ol.history",
            earlier,
            work.edits.map((edit) => h("li", capitalised(edit.summary))),
          )
        : h(
            "p",
            "None yet. Open a concept to rename it, merge it into another, or move or remove a wording. ",
            "“Why?” beside a sentence corrects a single mention.",
          ),
    ),
    card(
      "Make them last",
      [],
      h(
        "p",
        "Corrections show in this page at once. To bring them into every file, save them and add one flag to your command:",
      ),
      h("pre", "xcoref run --topic ARTICLES --out RESULT --corrections corrections.json"),
      h(
        "p.note",
        "They still apply after you add articles. Each save holds all the corrections above, so use the newest file; ",
        "your browser may call it “corrections (1).json”. To undo one that was applied in the run, delete it from the file and run again.",
      ),
    ),
  ];
}
