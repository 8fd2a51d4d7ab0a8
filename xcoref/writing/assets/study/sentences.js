// The sentences behind a number.

const SENTENCES_AT_ONCE = 100;
const WAYS = {
  codebook: "listed",
  phrase: "found: holds a listed term",
  adjective: "found: an adjective of listed mentions",
  referent: "found: same referent",
  chain: "found: same chain",
  user: "found: your correction",
  judge: "found: the judge",
};

function marked({ sentence, start, end, label }) {
  if (sentence == null) return h("p.sentence", h("mark", label), h("span.soft", " (see the story's report)"));
  const characters = [...sentence];
  const part = (...range) => characters.slice(...range).join("");
  return h("p.sentence", part(0, start), h("mark", part(start, end)), part(end));
}

function voiceOf({ quoted, scare, speaker }) {
  if (scare) return "in scare quotes";
  return quoted ? (speaker ? `quoting ${speaker}` : "quoted") : "own voice";
}

function sentenceItem(mention) {
  const { story, outlet, day, title, doc } = mention.article;
  const facts = [outlet, day, voiceOf(mention), WAYS[mention.how]].filter(Boolean);
  const href = `${REPORTS.get(story)}#concept/${encodeURIComponent(mention.chain)}/${mention.id}`;
  const link = h("a", { href, title: "Open this concept in the story's report" }, title || doc);
  return h("li", marked(mention), h("small", facts.join(" · "), " · ", link));
}

function showSentences(title, mentions, note = "") {
  const sorted = [...mentions].sort(
    (a, b) => (a.sentence == null) - (b.sentence == null) || inOrder(a.article.day, b.article.day),
  );
  const articles = new Set(mentions.map((mention) => mention.article)).size;
  const list = h("ol");
  const addSome = () => {
    const next = sorted.slice(list.children.length, list.children.length + SENTENCES_AT_ONCE);
    list.append(...next.map(sentenceItem));
    more.hidden = list.children.length === sorted.length;
  };
  const more = button("Show more", addSome);
  const save = () =>
    saveCsv(fileName("sentences", title), [
      ["story", "doc", "mention", "outlet", "group", "date", "label", "voice", "coded_by", "sentence"],
      ...sorted.map((m) => {
        const { story, doc, outlet, group, day } = m.article;
        return [story, doc, m.id, outlet, group, day, m.label, voiceOf(m), m.how, m.sentence ?? ""];
      }),
    ]);
  const dialog = h(
    "dialog",
    {
      "aria-label": title,
      onclose: () => dialog.remove(),
      onclick: (event) => event.target === dialog && dialog.close(),
    },
    h(
      "div",
      h("h2", title),
      h(
        "div.tools",
        h("span.soft", note || `${plural(mentions.length, "mention")} in ${plural(articles, "article")}`),
        h("div.end", button("Close", () => dialog.close()), button("Save as CSV", save)),
      ),
      sorted.some((mention) => mention.sentence == null) &&
        h("p.note", "This corpus is large, so the page holds the sentences of some articles only."),
      list,
      more,
    ),
  );
  addSome();
  document.body.append(dialog);
  dialog.showModal();
}

/** A number that opens its sentences. */
function evidence(content, title, mentions, style = "link") {
  if (!mentions.length) return content;
  return h(`button.${style}`, { onclick: () => showSentences(title, mentions), title: "Show the sentences" }, content);
}
