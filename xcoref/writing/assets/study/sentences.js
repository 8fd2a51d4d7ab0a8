// The sentences behind a number. The view holds their conditions and not a list, so they follow every change.

const SENTENCES_AT_ONCE = 40;

/** Opens the sentences that fit `pick`, which may name another concept. */
function openSentences({ concept = view.concept, ...pick }) {
  const label = view.unit === "word" ? study.words.has(pick.words) && pick.words : pick.label;
  listLengths.delete("sentences");
  byId("sentences").scrollTop = 0;
  change({ concept, pick: JSON.stringify(pick), ...(label && { label }) });
}

/** A count or wording that opens its sentences. */
function evidence(content, pick, style = ".link") {
  const attributes = {
    onclick: () => openSentences(pick),
    "data-key": JSON.stringify(pick),
    title: "Show the sentences",
  };
  return h(`button${style}`, attributes, content);
}

function chosenPick() {
  try {
    const pick = JSON.parse(view.pick);
    return pick.constructor === Object ? pick : null;
  } catch {
    return null;
  }
}

/** The open pick without the conditions that a new choice has made void. */
function pickWithout(...names) {
  const pick = chosenPick();
  return pick ? JSON.stringify(pick, (name, value) => (names.includes(name) ? undefined : value)) : "";
}

function pickTitle(pick, concept) {
  const { of, label, words, term, tone, portrayal, speaker, listed, period } = pick;
  const wording = label ?? words?.replace(WHOLE_LABEL, "$1") ?? term;
  const subject = { articles: "Articles", cited: speaker }[of] ?? (wording ? quoted(wording) : concept?.name);
  const place = pick.in?.join(" and ") ?? (pick.outside && `other ${columnsNoun()}`);
  return [subject, tone, portrayal, listed != null && (listed ? "listed" : "found"), place, period]
    .filter(Boolean)
    .join(" · ");
}

function pickedMentions(pick, concept) {
  if (pick.of === "proposal") return proposalExamples(pick.term);
  const all = pick.of === "cited" ? citedSentences(pick.about && concept) : concept ? counted(concept) : [];
  const isFit = fits(pick);
  return all.filter((m) => isFit(m) && liesIn(m.article, pick));
}

const inTime = (a, b) => ascending(a.day, b.day) || a.index - b.index;

function sentencesPanel(pick) {
  const concept = chosenConcept(),
    title = pickTitle(pick, concept);
  const top = heading(
    h("h2", title),
    button("Close", () => change({ pick: "" })),
  );
  if (pick.of === "articles") {
    const articles = study.articles.filter((article) => liesIn(article, pick)).sort(inTime);
    const [shown, more] = paged("sentences", articles, SENTENCES_AT_ONCE, refresh);
    return [
      top,
      h("p.note", plural(articles.length, "article")),
      shown.map((one) => articleHeading(one, storyAddress(one.story))),
      more,
    ];
  }
  const lacks = (m) => !app && m.sentence == null;
  const mentions = pickedMentions(pick, concept).sort(
    (a, b) => lacks(a) - lacks(b) || inTime(a.article, b.article) || a.id - b.id,
  );
  const [shown, more] = paged("sentences", mentions, SENTENCES_AT_ONCE, refresh);
  const isCited = pick.of === "cited",
    size = `${plural(mentions.length, isCited ? "sentence" : "mention")} in ${plural(articlesOf(mentions).length, "article")}`;
  const note =
    pick.of === "proposal"
      ? "Some examples"
      : isCited
        ? size
        : `${size}, counting ${concept && scopeOf(concept)}`;
  const save = button(
    "Save CSV",
    () => saveCsv(fileName("sentences", title), sentenceRows(mentions)),
    "",
    "sentences csv",
  );
  const whole = withSentences(shown);
  return [
    top,
    heading(h("p.note", { role: "status" }, note), mentions.length > 0 && save),
    mentions.some(lacks) &&
      h("p.note", "This study is large, so the file holds only some sentences. The stories’ pages have all."),
    isCited
      ? sentenceList(
          whole.map((m) => saidOf(pick.about && concept, m)),
          concept,
        )
      : sentenceList(whole, concept?.coded || !pick.of ? concept : null),
    more,
  ];
}

/** A speaker's sentence, with the concept's mention in it if one is wanted. */
function saidOf(concept, said) {
  const isThere = (m) =>
    m.article === said.article && m.sentence === said.sentence && m.speaker === said.speaker;
  return (concept && concept.mentions.find(isThere)) || { ...said, isWhole: true };
}

/** A large study leaves most sentences with the app. */
function withSentences(mentions) {
  const keyOf = (m) => `${m.article.index}:${m.id}`;
  const parts = groupBy(mentions.keys(), (n) => Math.floor(n / SENTENCES_AT_ONCE));
  return [...parts.values()].flatMap((places) => {
    const part = places.map((n) => mentions[n]),
      lacking = part.filter(({ sentence }) => sentence == null);
    const pack = lacking.length > 0 && answerTo("sentences", { mentions: lacking.map(keyOf).join() }).value;
    const fetched = new Map((pack ? mentionsIn(pack, pack.mentions) : []).map((m) => [keyOf(m), m]));
    return part.map((m) => fetched.get(keyOf(m)) ?? m);
  });
}

const articleHeading = ({ outlet, title, day, doc }, href) =>
  h(
    "h3.article",
    outlet && h("b", `${isolate(outlet)}: `),
    href ? h("a", { href }, isolate(title || doc)) : isolate(title || doc),
    " ",
    h("time", day),
  );

/** Sentences under their articles. In the app each can be denied to `concept`. */
const sentenceList = (mentions, concept) =>
  [...groupBy(mentions, ({ article }) => article)].map(([article, own]) => [
    articleHeading(article),
    h(
      "ol.sentences",
      own.map((mention) => sentenceItem(mention, concept)),
    ),
  ]);

function marked(mention) {
  if (mention.sentence == null)
    return h("p.sentence", mention.isWhole ? "…" : ["… ", h("mark", mention.label), " …"]);
  const [before, own, after] = partsOf(mention);
  return h("p.sentence", { dir: "auto" }, before, mention.isWhole ? own : h("mark", own), after);
}

function sentenceItem(mention, concept) {
  const { article, id, chain, how, isWhole } = mention,
    key = `${article.index} ${id}`;
  const isFound = concept?.coded && Boolean(how) && !isListed(mention);
  const badges = isWhole
    ? h("span.badge.voice", sourceOf(mention))
    : [factBadges(mention), isFound && h("span.badge.warn", { title: `Found by: ${how}` }, "found")];
  const about = { story: article.story.name, mention: id };
  const deny = () =>
    edit([
      concept.coded ? { action: "uncode", ...about, concept: concept.name } : { action: "remove", ...about },
    ]);
  return h(
    "li",
    marked(mention),
    h(
      "div.facts",
      badges,
      h(
        "a",
        { href: storyAddress(article.story, `concept/${encodeURIComponent(chain)}/${id}`) },
        "In its story",
      ),
      Boolean(app && concept && !isWhole) && [
        button("Not this concept", ({ detail }) => detail < 2 && deny(), ".link", `deny ${key}`),
        button("Correct…", () => factsDialog(mention, about), ".link", `mark ${key}`),
      ],
    ),
  );
}

/** Only what was measured can be corrected. */
function factsDialog(mention, about) {
  const marks = {},
    fields = h("div");
  const mark = (change) => {
    Object.assign(marks, change);
    redraw(drawFields);
  };
  const control = ([name, title]) =>
    mention[name] != null && field(title, factControls({ ...mention, ...marks }, name, mark));
  const drawFields = () => fill(fields, Object.entries(FACTS).map(control));
  // Later, since a typed speaker arrives only after the field has lost the focus.
  const save = () =>
    setTimeout(() => Object.keys(marks).length && edit([{ action: "mark", ...about, ...marks }]));
  drawFields();
  openDialog(
    ".facts-dialog",
    "Correct this mention",
    marked(mention),
    fields,
    button("Save", closing(save), ".primary"),
  );
}

const sentenceRows = (mentions) => [
  [
    "story",
    "doc",
    "mention",
    "outlet",
    "group",
    "date",
    "label",
    "voice",
    "speaker",
    "tone",
    "portrayal",
    "coded_by",
    "sentence",
  ],
  ...mentions.map((m) => {
    const { story, doc, outlet, day } = m.article,
      group = study.divisions.get("group")?.valueOf(m.article);
    return [
      story.name,
      doc,
      m.id,
      outlet,
      group,
      day,
      m.label,
      m.voice,
      m.speaker,
      m.tone,
      m.portrayal,
      m.how,
      m.sentence,
    ];
  }),
];
