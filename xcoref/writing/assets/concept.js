// One concept: its wordings by outlet, its distinctive terms and its sentences.

const COLUMN_LIMIT = 10;
const FAINT_Z = 0.5; // terms below this are only in the CSV
const TERM_CHOICES = [
  ["labels", "Labels"],
  ["modifiers", "Modifiers"],
];

function conceptView() {
  const { chain } = view,
    nouns = withoutPronouns(chain.mentions);
  const comparison = columnsBy(view.by, view.allColumns ? Infinity : COLUMN_LIMIT);
  const facts = [
    typeOf(chain),
    `${plural(chain.mentions.length, "mention")} in ${number(articleCount(chain.mentions))} of ${plural(ARTICLES.length, "article")}`,
    plural(wordingsOf(chain).filter(({ pronoun }) => !pronoun).length, "wording"),
    chain.page && `linked to “${chain.page}”`,
    `chain ${chain.id}`,
  ];
  return [
    heading(
      h("h1", chain.name),
      button("Rename…", () => askName(chain)),
      button("Merge into…", () => askMerge(chain)),
    ),
    h(
      "p.facts",
      dot(chain),
      facts.filter(Boolean).join(" · "),
      " ",
      chain.corrected && h("span.badge", "corrected by you"),
    ),
    wordingCard(chain, nouns, comparison),
    nouns.length > 1 && comparison.columns.length > 1 && termsCard(chain, nouns, comparison),
    sentencesCard(chain, nouns),
  ];
}

function showSentences(label, mentions) {
  set({ filter: { label, mentions }, shown: { ...view.shown, sentences: undefined } });
  byId("sentences").focus({ preventScroll: true });
  byId("sentences").scrollIntoView();
}

function wordingCard(chain, nouns, { columns, split, available }) {
  const measure = MEASURES[view.measure],
    totals = split(nouns);
  const whole = view.rows === "wordings",
    noun = view.rows.slice(0, -1);
  const wordings = whole
    ? wordingsOf(chain).filter(({ pronoun }) => !pronoun)
    : [...byTerm(nouns, TERMS[view.rows]).values()].sort((a, b) => b.mentions.length - a.mentions.length);
  const [shown, more] = paged("wordings", wordings, 12);
  const measured = (label, mentions, measure) => {
    const parts = split(mentions);
    return {
      label,
      mentions,
      parts,
      values: parts.map((part, n) => measure.value(part.length, columns[n], totals[n].length)),
    };
  };
  const rows = shown.map(({ label, mentions }) => measured(label, mentions, measure));
  const highest = largest(rows.flatMap(({ values }) => values));
  const depth = (value) => Math.sqrt(value / highest); // or one dominant name would leave the rest blank
  const line = ({ label, mentions, parts, values }, format, isWording) =>
    h(
      view.filter?.label === label ? "tr.chosen" : "tr",
      h(
        "th",
        { scope: "row" },
        button(shorten(label, 90), () => showSentences(label, mentions), ".plain", `row ${label}`),
      ),
      parts.map((part, n) => {
        if (!part.length) return h("td.cell");
        const title = `${label}, ${columns[n].label}: ${plural(part.length, "mention")}, ${decimal(rate(part.length, columns[n]))} per 1,000 words`;
        const onclick = () => showSentences(`${label}, ${columns[n].label}`, part);
        return h(
          "td.cell",
          { style: isWording && shadeStyle(depth(values[n])) },
          h("button.plain", { title, onclick }, format(values[n])),
        );
      }),
      h("td.total", number(mentions.length)),
      h(
        "td.act",
        isWording &&
          whole &&
          h(
            "button.link",
            {
              "aria-label": `Move or remove ${label}`,
              "data-key": `move ${label}`,
              onclick: () => askMove(mentions[0], true),
            },
            "Move…",
          ),
      ),
    );
  const summed = view.measure === "share" ? MEASURES.count : measure; // a share of the total says nothing
  const foot = [
    ["All wordings", nouns],
    ["Pronouns, counted apart", chain.mentions.filter(({ form }) => form.pronoun)],
  ]
    .filter(([, mentions]) => mentions.length)
    .map(([label, mentions]) => line(measured(label, mentions, summed), summed.format, false));
  const name = fileName(chain.name, view.rows);
  const saveSvg = () =>
    saveHeatMap(
      name,
      `${chain.name}: ${view.rows} by ${byLabel()}`,
      `${capitalised(measure.unit)}, pronouns apart; ${rows.length} of ${plural(wordings.length, noun)}`,
      columns,
      rows.map(({ label, values }) => ({
        label,
        cells: values.map((value) => (value ? { text: measure.format(value), depth: depth(value) } : null)),
      })),
    );
  return card(
    `${capitalised(view.rows)} by ${byLabel()}`,
    [
      comparisonSwitcher(),
      switcher(
        "Measure",
        "measure",
        Object.entries(MEASURES).map(([key, { label }]) => [key, label]),
      ),
      button("Save SVG", saveSvg),
      button("Save CSV", () => saveCsv(name, countRows(noun, whole ? wordingsOf(chain) : wordings))),
    ],
    h(
      "div.scroll",
      h(
        "table.heat",
        h(
          "thead",
          h(
            "tr",
            h("th", switcher("Rows", "rows", [["wordings", "Wordings"], ...TERM_CHOICES])),
            columns.map(columnHead),
            h("th.total", "Total"),
            h("td.act"),
          ),
        ),
        h(
          "tbody",
          rows.map((row) => line(row, measure.format, true)),
        ),
        h("tfoot", foot),
      ),
    ),
    h(
      "div.heading.foot",
      legend(`${measure.format(highest)} ${measure.unit}`),
      h(
        "div",
        more,
        " ",
        available > COLUMN_LIMIT &&
          button(
            view.allColumns ? "Pool the small columns" : `Show all ${number(available)} columns`,
            () => set({ allColumns: !view.allColumns }),
            ".more",
            "columns",
          ),
      ),
    ),
  );
}

/** Every row and every column, whatever the table shows. */
function countRows(noun, groups) {
  const { columns, split } = columnsBy(view.by, Infinity);
  const headers = ["count", "per 1000 words"].flatMap((unit) =>
    columns.map(({ label }) => `${label} (${unit})`),
  );
  return [
    [noun, "pronoun", "total", ...headers],
    ...groups.map(({ label, pronoun, mentions }) => {
      const counts = split(mentions).map((part) => part.length);
      const rates = counts.map((count, n) => Number(rate(count, columns[n]).toFixed(3)));
      return [label, pronoun ? "True" : "False", mentions.length, ...counts, ...rates];
    }),
  ];
}

function termsCard(chain, nouns, { columns, split }) {
  const parts = split(nouns),
    all = distinctiveTerms(parts, TERMS[view.terms]),
    terms = all.map((list) => list.filter(({ z }) => z >= FAINT_Z).slice(0, 4));
  const scale = Math.max(3, largest(terms.flat().map(({ z }) => z)));
  const panels = columns.map((column, n) =>
    h(
      "div",
      h("h3", column.label),
      !terms[n].length && h("p.note", parts[n].length ? "Nothing stands out." : "No mentions."),
      terms[n].map((term) =>
        h(
          term.clear ? "div.term.clear" : "div.term",
          h(
            "div",
            button(
              term.label,
              () => showSentences(`${term.label}, ${column.label}`, term.mentions),
              ".plain",
            ),
            h("span.soft", `z\u00a0${term.z.toFixed(1)}${term.clear ? "" : ",\u00a0weak"}`),
          ),
          h("i", { style: `width:${(100 * term.z) / scale}%` }),
          h("small", termCounts(term)),
        ),
      ),
    ),
  );
  const name = fileName(chain.name, view.terms),
    title = `Distinctive ${view.terms} of each ${byLabel()}`;
  const table = () => [
    [byLabel(), "term", "count", "mentions", "count_elsewhere", "mentions_elsewhere", "log_odds", "z"],
    ...all.flatMap((list, n) =>
      list.map((t) => [
        columns[n].label,
        t.label,
        t.count,
        t.total,
        t.rest,
        t.restTotal,
        +t.delta.toFixed(4),
        +t.z.toFixed(4),
      ]),
    ),
  ];
  return card(
    title,
    [
      switcher("Terms", "terms", TERM_CHOICES),
      button(
        "Save SVG",
        () => saveBars(name, `${chain.name}: ${title.toLowerCase()}`, columns, terms, scale),
        "",
        "terms svg",
      ),
      button("Save CSV", () => saveCsv(name, table()), "", "terms csv"),
    ],
    h("div.panels", panels),
    h(
      "p.note",
      !all.flat().some(({ clear }) => clear) &&
        h("b", "None of these differences is large enough to rely on. "),
      `A label is the head word of a phrase; a modifier describes it. A bar is filled when z is ${CLEAR_Z} or more and the term `,
      `occurs at least ${CLEAR_COUNT} times; a hollow bar may well be chance. `,
      h("a", { href: address("about") }, "How this is computed"),
    ),
  );
}

function sentencesCard(chain, nouns) {
  if (!view.filter?.mentions.some((m) => m.chain === chain)) view.filter = null; // they were moved away
  const mentions = (view.filter?.mentions ?? (nouns.length ? nouns : chain.mentions)).filter(
    (m) => m.chain === chain,
  );
  const [shown, more] = paged(
    "sentences",
    view.order === "article" ? mentions : leastCertainFirst(mentions),
    20,
  );
  const section = card(
    view.filter
      ? `${plural(mentions.length, "mention")}: ${shorten(view.filter.label, 70)}`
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
