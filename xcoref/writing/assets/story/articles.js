// Articles side by side, with the chosen concept highlighted.

function articlesView() {
  const { chain, found } = view;
  const wording = filterName(chain);
  const counts = groupBy(counted(chain.mentions), (mention) => mention.article);
  const chosen = view.panes.split(",").flatMap((position) => story.articles[position] ?? []);
  const panes = chosen.length ? chosen : firstPanes(counts);
  if (found && !panes.includes(found.article)) panes[panes.length - 1] = found.article;
  const unused = story.articles.find((article) => !panes.includes(article));
  const facts = [
    h(
      "span.screen-only",
      "Choose a concept in the list to highlight it. Select a mention to see why it is there. ",
    ),
    "Quoted mentions are in italics, and applied labels in bold.",
    story.has.tone && [" ", h("span.blame", "blames"), " ", h("span.praise", "praises")],
    Boolean(wording) && [" ", h("mark.chosen", wording)],
  ];
  return [
    heading(
      h("h1", h("bdi", chain.name)),
      switcher("Mentions", "underline", [
        ["no", "This concept"],
        ["yes", "Underline all mentions"],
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

const choosePanes = (articles) => set({ panes: articles.map(({ index }) => index).join(), found: null });

const isChosenWording = (mention) => Object.keys(view.filter).length > 0 && passes(mention, view.filter);

/** The articles with most uses of the chosen wording or most mentions, from different groups and outlets as far as they go. */
function firstPanes(counts) {
  const size = (article) => counts.get(article)?.length ?? 0;
  const uses = (article) => counts.get(article)?.filter(isChosenWording).length ?? 0;
  const ranked = [...story.articles].sort((a, b) => uses(b) - uses(a) || size(b) - size(a)),
    mentioning = ranked.filter(size);
  const firsts = (field) =>
    [...groupBy(mentioning, (article) => article[field]).values()].map(([first]) => first);
  const chosen = unique([...firsts("group"), ...firsts("outlet"), ...ranked]).slice(0, 3);
  return chosen.sort((a, b) => leftToRight(a.group, b.group) || a.index - b.index);
}

function pane(panes, position, counts) {
  const article = panes[position];
  const choose = (index) =>
    choosePanes(panes.map((other, n) => (n === position ? story.articles[index] : other)));
  const names = distinctNames(story.articles.map(articleName), 90);
  const options = story.articles.map((one, n) => [
    n,
    `${isolate(names[n])} (${counts.get(one)?.length ?? 0})`,
  ]);
  const facts = [
    DATA.grouped && named(article.group),
    article.date.slice(0, 10),
    plural(counts.get(article)?.length ?? 0, "mention"),
  ];
  const open = (event) => {
    const id = event.target.dataset.mention;
    if (!id || (event.type === "keydown" && !["Enter", " "].includes(event.key))) return;
    event.preventDefault();
    explain(mentionWith(Number(id)));
  };
  const attributes = {
    tabindex: 0,
    role: "region",
    "aria-label": articleName(article),
    "data-scroll": `${position} ${article.index}`,
  };
  return h(
    "article.card.pane",
    h(
      "header",
      DATA.outletsNamed && h("b", breakable(isolate(article.outlet))),
      h("h3", named(titleOf(article), 140)),
      h("span.note", facts.filter(Boolean).join(" · ")),
      select(`Article ${position + 1}`, options, article.index, choose),
    ),
    h("div.text", { ...attributes, onclick: open, onkeydown: open }, markedText(article)),
  );
}

/** The text in stretches, each belonging to the chosen concept's shortest mention there, or else to any. */
function markedText(article) {
  const chosen = (mention) => mention.chain === view.chain;
  const mentions = heard(article.mentions).filter((mention) => view.underline === "yes" || chosen(mention));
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
          mention.voice === "quoted" && "quoted",
          isChosenWording(mention) && "chosen",
          !reachable.has(mention) && mention.tone,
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
    return h(view.seeking && open.includes(view.found) ? `${tag}.sought` : tag, attributes, text);
  });
}
