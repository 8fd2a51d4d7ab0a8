// Articles side by side, with the chosen concept highlighted.

function articlesView() {
  const { chain, found } = view;
  const counts = groupBy(heard(chain.mentions), (mention) => mention.article);
  const panes = view.panes?.map((id) => ARTICLE_BY_ID.get(id)) ?? firstPanes(counts);
  if (found && !panes.includes(found.article)) panes[panes.length - 1] = found.article;
  const unused = ARTICLES.find((article) => !panes.includes(article));
  const facts = [
    h(
      "span.screen-only",
      "Choose a concept in the list to highlight it. Select a mention to see why it is there. ",
    ),
    "Quoted mentions are in italics, and applied labels in bold.",
  ];
  return [
    heading(
      h("h1", h("bdi", chain.name)),
      switcher("Mentions", "allMentions", [
        [false, "This concept"],
        [true, "Underline all mentions"],
      ]),
      panes.length > 1 && button("Fewer articles", () => choosePanes(panes.slice(0, -1))),
      unused && panes.length < 6 && button("More articles", () => choosePanes([...panes, unused])),
    ),
    h("p.facts", dot(chain), facts),
    h(
      "div.panes",
      panes.map((article, n) => pane(panes, n, counts)),
    ),
  ];
}

const choosePanes = (articles) => set({ panes: articles.map(({ id }) => id), found: null });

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

function pane(panes, position, counts) {
  const article = panes[position];
  const onchange = (event) =>
    choosePanes(panes.map((a, n) => (n === position ? ARTICLES[event.target.value] : a)));
  const label = (a) =>
    `${named(a.outlet)}: ${named(oneLine(a.title) || a.id)} (${counts.get(a)?.length ?? 0})`;
  const options = ARTICLES.map((a) =>
    h("option", { value: a.index, selected: a === article && "" }, label(a)),
  );
  const facts = [
    DATA.grouped && named(article.group),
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
      h("b.print-only", breakable(named(article.outlet))),
      h("span.note", facts.filter(Boolean).join(" · ")),
    ),
    h("div.text", { ...attributes, onclick: open, onkeydown: open }, markedText(article)),
  );
}

/** The text in stretches, each belonging to the chosen concept's shortest mention there, or else to any. */
function markedText(article) {
  const chosen = (mention) => mention.chain === view.chain;
  const mentions = heard(article.mentions).filter((mention) => view.allMentions || chosen(mention));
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
      ? [
          "mark",
          mention.form.pronoun && "pronoun",
          isUncertain(mention) && "uncertain",
          mention.quoted && "quoted",
          mention.applied && "applied",
        ]
          .filter(Boolean)
          .join(".")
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
