// What went in, what went wrong, and how the result was made.

function aboutView() {
  return [
    h("h1", "Data and method"),
    DATA.warnings.length > 0 &&
      card(
        "Warnings",
        [],
        DATA.warnings.map((warning) => h("p.notice", isolateQuotes(capitalised(warning)))),
      ),
    methodsCard(),
    DATA.intake.length > 0 && intakeCard(),
    card(
      "Articles",
      [],
      listing(
        "articles",
        ["Document", "Title", "Outlet", "Group", "Date", "Words", "Mentions"],
        ARTICLES.map((a) => [
          a.id,
          a.title,
          DATA.outletsNamed ? a.outlet : "",
          DATA.grouped ? a.group : "",
          h("time", a.date.slice(0, 10)),
          a.words,
          a.mentions.length,
        ]),
      ),
    ),
    rulesCard(),
    settingsCard(),
    card(
      "How the figures are computed",
      [],
      h(
        "p",
        h("b", "Wordings. "),
        "Mentions count as one wording if they differ only in case, spacing, a leading “the”, “a” or “an”, ",
        "or a possessive ending. Pronouns are counted apart. A rate divides by all the words in a column’s articles, ",
        "quoted or not. A mention in scare quotes counts as a quotation.",
      ),
      h(
        "p",
        h("b", "Distinctive terms. "),
        "Among a concept’s mentions, the odds that one column uses a term are compared with the odds in all ",
        `other columns. Both sides get a prior of ${PRIOR_WEIGHT} mentions, shared out as in the whole concept, and half a count in each cell. `,
        "The z-score is the log-odds ratio over its standard error. Mentions in one article are not independent and many terms are ",
        "compared, so read z as a ranking and not as a significance test.",
      ),
      h(
        "p",
        h("b", "Keys. "),
        h("code", "/"),
        " searches, the arrow keys walk the list, ",
        h("code", "Esc"),
        " closes a dialog. ",
        h("code", "Ctrl+Z"),
        " undoes a correction, and with Shift redoes it. ",
        h("code", "Y"),
        " and ",
        h("code", "N"),
        " answer the marked question. The space bar selects a concept in the list.",
      ),
    ),
  ];
}

function methodsCard() {
  const text = h("p.methods", DATA.methods);
  const outdated = work.corrections.some(differsFromRun) || !view.judged;
  return card(
    "For your methods section",
    button("Select the text", () => getSelection().selectAllChildren(text)),
    text,
    outdated && h("p.notice", "This describes the run. The page shows changes that the run does not have."),
  );
}

function intakeCard() {
  const urgency = ({ used, status, detail }) =>
    status === "ignored" ? 2 : !used ? 0 : status !== "read" || detail ? 1 : 3;
  const entries = [...DATA.intake].sort((a, b) => urgency(a) - urgency(b));
  const counts = [...groupBy(entries, ({ status }) => status)].map(
    ([status, list]) => `${number(list.length)} ${status}`,
  );
  const rows = entries.map((entry) => [
    entry.source,
    h(urgency(entry) < 2 ? "span.badge.warn" : "span.badge", entry.status),
    entry.used ? "yes" : "no",
    entry.doc,
    entry.detail,
  ]);
  return card(
    "What became of each input",
    [],
    h("p.soft", counts.join(" · ")),
    listing("intake", ["Input", "Status", "Used", "Document", "Remark"], rows),
  );
}

function rulesCard() {
  const bySieve = groupBy(
    story.ranked.flatMap((chain) => chain.merges),
    ({ sieve }) => sieve,
  );
  const order = [...new Set(DATA.rules.map(([sieve]) => sieve)), "user"];
  const rows = [...bySieve]
    .sort((a, b) => order.indexOf(a[0]) - order.indexOf(b[0]))
    .map(([sieve, merges]) => {
      const rules = [...groupBy(merges, ({ rule }) => rule)].sort((a, b) => b[1].length - a[1].length);
      return [
        sieve,
        capitalised(stepOf(sieve)),
        merges.length,
        rules.map(([rule, list]) => `${rule} (${number(list.length)})`).join(", "),
      ];
    });
  return (
    rows.length > 0 &&
    card("What joined the mentions", [], listing("rules", ["Step", "In words", "Links", "Rules"], rows))
  );
}

function settingsCard() {
  const { sieves, corrections, codebook, ...settings } = DATA.settings;
  const text = (value) => (typeof value === "string" ? value : JSON.stringify(value));
  const rows = [
    ...Object.entries(settings).map(([name, value]) => [name, text(value)]),
    ...Object.entries(DATA.models).map(([name, value]) => [`${name} version`, text(value)]),
  ];
  return card(
    "Settings and models",
    [],
    listing(
      "settings",
      ["Setting", "Value"],
      rows.filter(([, value]) => value),
      50,
    ),
    Array.isArray(sieves) &&
      sieves.map((sieve) =>
        h(
          "details",
          h("summary", `Thresholds of ${sieve.number ?? ""} ${sieve.name ?? ""}`),
          h(
            "pre",
            Object.entries(sieve)
              .map(([name, value]) => `${name}: ${text(value)}`)
              .join("\n"),
          ),
        ),
      ),
  );
}
