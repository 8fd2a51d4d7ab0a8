// What went in, what went wrong, and how the result was made.

function longListing(name, headers, rows, step = 25) {
  const [shown, more] = firstOf(name, rows, step, PRINTED_ROWS);
  return [listing(headers, shown), more];
}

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
      longListing(
        "articles",
        ["Document", "Title", "Outlet", "Group", "Date", "Words", "Mentions"],
        story.articles.map((a) => [
          a.id,
          a.title,
          DATA.outletsNamed ? a.outlet : "",
          DATA.grouped ? a.group : "",
          h("time", a.date.slice(0, 10)),
          a.words,
          withoutPronouns(a.mentions).length,
        ]),
      ),
    ),
    rulesCard(),
    settingsCard(),
    countingCard(),
  ];
}

function countingCard() {
  const paragraph = (title, text) => h("p", h("b", `${title}. `), text);
  return card(
    "How the figures are counted",
    [],
    paragraph(
      "Wordings",
      "Mentions count as one wording if they differ only in case, spacing, a leading “the”, “a” or “an”, or a " +
        "possessive ending. Pronouns are in no count of mentions. A rate divides by all the words in a column’s " +
        "articles, quoted or not.",
    ),
    paragraph(
      "Voices",
      "A term in scare quotes counts as a quotation, and so does a label that its sentence attributes to someone. " +
        "A paraphrase is in the outlet’s own voice, and is marked as reported.",
    ),
    paragraph(
      "Tone and portrayal",
      "Tone is whether the wording itself blames or praises. Portrayal is whether the whole sentence is negative, " +
        "neutral or positive toward the mention.",
    ),
    h(
      "div.screen-only",
      paragraph(
        "Keys",
        "/ searches, the arrow keys walk the list, and Esc closes a dialog. While you edit, Y and N answer the marked " +
          "question, the space bar ticks a concept, Ctrl+Z undoes a step, and Ctrl+Shift+Z redoes it.",
      ),
    ),
  );
}

function methodsCard() {
  const text = h("p.methods", DATA.methods);
  return card(
    "For your methods section",
    button("Select the text", () => getSelection().selectAllChildren(text)),
    text,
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
    longListing("intake", ["Input", "Status", "Used", "Document", "Remark"], rows),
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
    card("What joined the mentions", [], longListing("rules", ["Step", "In words", "Links", "Rules"], rows))
  );
}

function settingsCard() {
  const { sieves, ...settings } = DATA.settings;
  const text = (value) => (typeof value === "string" ? value : JSON.stringify(value));
  const rows = [
    ...Object.entries(settings).map(([name, value]) => [name, text(value)]),
    ...Object.entries(DATA.models).map(([name, value]) => [`${name} version`, text(value)]),
  ];
  return card(
    "Settings and models",
    [],
    longListing(
      "settings",
      ["Setting", "Value"],
      rows.filter(([, value]) => value),
      50,
    ),
    Array.isArray(sieves) &&
      sieves.map((sieve) =>
        h(
          "details.screen-only",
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
