// A mention in its sentence, and the panel that lists the sentences behind a mark.

function passage(mention, reach = 260) {
  const { text } = mention.article;
  let before = text.slice(mention.sentenceStart, mention.start),
    after = text.slice(mention.end, mention.sentenceEnd);
  if (before.length > reach) before = `…${before.slice(-reach).replace(/^\S*/, "")}`;
  if (after.length > reach) after = `${after.slice(0, reach).replace(/\S*$/, "")}…`;
  return h("p.passage", before, h("mark", text.slice(mention.start, mention.end)), after);
}

/** Rounded down, so that an uncertain mention never shows a certain one's figure. */
const twoPlaces = (value) => (Math.floor(100 * value + 1e-6) / 100).toFixed(2);

const isUncertain = (mention) => mention.confidence < UNCERTAIN && mention.chain.mentions.length > 1;
const confidenceBadge = (mention) =>
  isUncertain(mention)
    ? h("span.badge.warn", `uncertain ${twoPlaces(mention.confidence)}`)
    : h("span.badge", `confidence ${twoPlaces(mention.confidence)}`);
const leastCertainFirst = (mentions) =>
  [...mentions].sort((a, b) => a.confidence - b.confidence || a.id - b.id);

function sentenceRow(mention, ...rest) {
  const { article } = mention,
    [head, title] = DATA.outletsNamed ? [article.outlet, named(titleOf(article), 48)] : [titleOf(article)];
  const source = h(
    "div.source",
    h("b", breakable(named(head))),
    h("small", title),
    h("small", article.date.slice(0, 10)),
  );
  return h("li", source, h("div", passage(mention), h("div.marks", factBadges(mention))), rest);
}

// The open panel, if any. `content()` is drawn again with the page, so that the two never disagree.
const panel = { content: null };

function openPanel(title, content) {
  panel.content = content;
  openDialog(".sheet", title, h("div.panel", content()));
}

function drawPanel() {
  const body = document.querySelector("dialog .panel");
  if (body) fill(body, panel.content());
}

/** Lists the mentions that `choose()` gives. It must find them by ids and words, since edits replace the objects. */
function showSentences(title, choose) {
  listLengths.delete("panel");
  const open = () => openPanel(title, content);
  const content = () => {
    const mentions = choose(),
      [shown, more] = firstOf("panel", mentions, 40);
    const tools = (mention) =>
      h("div.tools", whyButton(mention, open), canEdit() && whyButton(mention, open, "Correct…"));
    return [
      h("p.soft", `${plural(mentions.length, "mention")} in ${plural(articleCount(mentions), "article")}`),
      h(
        "ul.sentences.narrow",
        shown.map((mention) => sentenceRow(mention, tools(mention))),
      ),
      more,
    ];
  };
  open();
}

/** Lists those of a concept's mentions in a column that pass a filter. */
function showCell(chain, column, what, filter) {
  const isHere = inColumn(column);
  const choose = () =>
    heard(story.chains.get(chain.id)?.mentions ?? []).filter((m) => isHere(m) && passes(m, filter));
  showSentences(`${named(chain.name)} in ${isolate(column.name)}: ${what}`, choose);
}
