// Articles side by side, with the chosen concept highlighted.

function articlesView() {
  const { chain, sought } = view;
  const counts = groupBy(chain.mentions, (mention) => mention.article);
  view.panes ??= firstPanes(counts);
  if (sought && !view.panes.includes(sought.article)) view.panes[0] = sought.article;
  const unused = ARTICLES.find((article) => !view.panes.includes(article));
  const facts = "Choose a concept in the list to highlight it. Select a mention to see why it is there.";
  return [
    heading(
      h("h1", chain.name),
      switcher("Mentions", "allMentions", [
        [false, "This concept"],
        [true, "Underline all mentions"],
      ]),
      view.panes.length > 1 && button("Fewer articles", () => set({ panes: view.panes.slice(0, -1) })),
      unused &&
        view.panes.length < 6 &&
        button("More articles", () => set({ panes: [...view.panes, unused] })),
    ),
    h("p.facts", dot(chain), facts),
    h(
      "div.panes",
      view.panes.map((article, n) => pane(article, n, counts)),
    ),
  ];
}

/** The articles with most mentions, from different groups and outlets as far as they go. */
function firstPanes(counts) {
  const size = (article) => counts.get(article)?.length ?? 0;
  const ranked = [...ARTICLES].sort((a, b) => size(b) - size(a)),
    mentioning = ranked.filter(size);
  const firsts = (field) =>
    [...groupBy(mentioning, (article) => article[field]).values()].map(([first]) => first);
  const chosen = [...new Set([...firsts("group"), ...firsts("outlet"), ...ranked])].slice(0, 3);
  return chosen.sort((a, b) => groupRank(a.group) - groupRank(b.group) || a.index - b.index);
}

function pane(article, position, counts) {
  const onchange = (event) =>
    set({ panes: view.panes.map((a, n) => (n === position ? ARTICLES[event.target.value] : a)) });
  const label = (a) =>
    `${a.outlet}: ${shorten(oneLine(a.title) || a.id, 60)} (${counts.get(a)?.length ?? 0})`;
  const options = ARTICLES.map((a) =>
    h("option", { value: a.index, selected: a === article && "" }, label(a)),
  );
  const facts = [
    DATA.grouped && article.group,
    article.date.slice(0, 10),
    plural(counts.get(article)?.length ?? 0, "mention"),
  ];
  const open = (event) => {
    const id = event.target.dataset.mention;
    if (!id || (event.type === "keydown" && !["Enter", " "].includes(event.key))) return;
    event.preventDefault();
    explain(MENTIONS.get(Number(id)));
  };
  const attributes = {
    tabindex: 0,
    role: "region",
    "aria-label": label(article),
    "data-scroll": `${position} ${article.index}`,
  };
  return h(
    "article.card.pane",
    h(
      "header",
      h(
        "select",
        { "aria-label": `Article ${position + 1}`, "data-key": `pane ${position}`, onchange },
        options,
      ),
      h("b.print-only", article.outlet),
      h("span.note", facts.filter(Boolean).join(" · ")),
    ),
    h("div.text", { ...attributes, onclick: open, onkeydown: open }, markedText(article)),
  );
}

/** The text in stretches, each belonging to the chosen concept's shortest mention there, or else to any. */
function markedText(article) {
  const chosen = (mention) => mention.chain === view.chain;
  const mentions = article.mentions.filter((mention) => view.allMentions || chosen(mention));
  const starting = groupBy(mentions, (mention) => mention.start);
  const cuts = [...new Set([0, article.text.length, ...mentions.flatMap((m) => [m.start, m.end])])].sort(
    (a, b) => a - b,
  );
  const reachable = new Set();
  let open = [];
  return cuts.slice(0, -1).map((start, n) => {
    open = open.filter((mention) => mention.end > start).concat(starting.get(start) ?? []);
    const text = article.text.slice(start, cuts[n + 1]);
    const [mention] = open.sort((a, b) => chosen(b) - chosen(a) || a.end - a.start - (b.end - b.start));
    if (!mention) return text;
    const tag = chosen(mention)
      ? `mark${mention.form.pronoun ? ".pronoun" : ""}${isUncertain(mention) ? ".uncertain" : ""}`
      : "span";
    const first = !reachable.has(mention) && {
      tabindex: 0,
      role: "button",
      "data-key": `mention ${mention.id}`,
    };
    reachable.add(mention);
    const attributes = { "data-mention": mention.id, title: mention.chain.name, ...first };
    return h(open.includes(view.sought) ? `${tag}.sought` : tag, attributes, text);
  });
}
