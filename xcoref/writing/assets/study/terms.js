// The codebook: its terms, the proposed ones, and the reader's decisions on them.

const STORE = `xcoref-study ${byId("data").dataset.fingerprint}`;
/** By proposal: {concept, term, accepted}. A rejected term without a concept is only put aside. */
const decisions = new Map();
let unsaved = false;

function restoreDecisions() {
  try {
    for (const [key, decision] of JSON.parse(localStorage.getItem(STORE)) ?? []) decisions.set(key, decision);
  } catch {
    // A browser may refuse storage to a local file.
  }
}

function decide(key, decision) {
  if (decision) decisions.set(key, decision);
  else decisions.delete(key);
  try {
    localStorage.setItem(STORE, JSON.stringify([...decisions]));
  } catch {
    unsaved = true;
  }
  draw(["terms"]);
}

/** The codebook with the decisions: for each concept, the terms to include and to exclude. */
function codebook() {
  const terms = (pairs) => new Set(pairs.map(([term]) => term));
  const book = new Map(CODED.map((c) => [c.name, { include: terms(c.include), exclude: terms(c.exclude) }]));
  for (const { concept, term, accepted } of decisions.values()) {
    if (accepted && !book.has(concept)) book.set(concept, { include: new Set(), exclude: new Set() });
    book.get(concept)?.[accepted ? "include" : "exclude"].add(term);
  }
  return book;
}

function saveCodebook() {
  const rows = [...codebook()].map(([name, { include, exclude }]) => [name, ...[include, exclude].map((terms) => [...terms].join("|"))]);
  saveCsv("codebook", [["concept", "include", "exclude"], ...rows]);
  unsaved = false;
}

function proposalRow(proposal, concept) {
  const { term, exclusion, mentions, articles, found } = proposal;
  const key = JSON.stringify([concept?.name, term]);
  const [decision, examples] = [decisions.get(key), proposal.examples.map(mentionOf)];
  const choice = (name, accepted, made) => {
    const chosen = decision?.accepted === accepted;
    const attributes = { "aria-pressed": `${chosen}`, "aria-label": `${name} ${term}`, "data-key": name + key };
    return h("button", { ...attributes, onclick: () => decide(key, !chosen && { ...made, accepted }) }, name);
  };
  const rename = (event) => decide(key, { ...decision, concept: event.target.value.trim() || term });
  const open = () => showSentences(`“${term}”`, examples, `${examples.length} of ${plural(mentions, "mention")}`);
  return h(
    "tr",
    h("th", { scope: "row" }, h("b", term)),
    [mentions, articles, concept ? found : proposal.stories].map((count) => h("td.number", number(count))),
    h("td", marked(examples[0]), examples.length > 1 && h("button.link", { onclick: open }, "More sentences")),
    h(
      "td",
      h(
        "div.switch",
        choice("Accept", true, { concept: concept?.name ?? term, term }),
        choice("Reject", false, { concept: concept?.name, term: exclusion }),
      ),
      !concept &&
        decision?.accepted &&
        h("input", { type: "text", value: decision.concept, "aria-label": `Concept of ${term}`, onchange: rename }),
    ),
  );
}

function proposalTable(name, proposals, concept) {
  const heads = ["Mentions", "Articles", concept ? "Found" : "Stories"].map((head) => h("th.number", head));
  const head = h("thead", h("tr", h("th", "Term"), heads, h("th", "Example"), h("th", "Decision")));
  const rows = proposals.map((proposal) => proposalRow(proposal, concept));
  if (!rows.length) return h("p.soft", "There is nothing to propose.");
  return h("div.scroll.tall", { "data-scroll": name }, h("table", head, h("tbody", rows)));
}

function termList(title, style, terms, counted = []) {
  const counts = new Map(counted);
  const item = (term) =>
    h(`span.term${style}${counts.has(term) ? "" : ".new"}`, term, counts.has(term) && ` (${number(counts.get(term))})`);
  return terms.size > 0 && h("div.terms", h("span.soft", title), [...terms].map(item));
}

function termsSection(selection) {
  const book = codebook();
  const concept = selection?.concept.coded ? selection.concept : CODED[0];
  const lists = (name) => [
    termList(concept ? "Included" : name, "", book.get(name).include, concept?.include),
    termList("Excluded", ".out", book.get(name).exclude, concept?.exclude),
  ];
  const save = h("button.primary", { onclick: saveCodebook, disabled: !book.size && "" }, "Save the codebook");
  const tools = h(
    "div.tools",
    save,
    h(
      "span.note",
      { role: "status" },
      `${plural(decisions.size, "decision")}. The figures change when you run again with `,
      h("code", "--codebook codebook.csv"),
      " and the same ",
      h("code", "--out"),
      ". Nothing is parsed or resolved again.",
    ),
  );
  if (concept) {
    return [
      h("h2", `Codebook: ${concept.name}`),
      lists(concept.name),
      tools,
      h("h3", "Proposed terms"),
      h(
        "p.note",
        "These were found by coreference, or stand among the same words as the listed terms. ",
        "Accepting a term counts all its mentions. Rejecting it excludes it, so that the found ones go too.",
      ),
      proposalTable(concept.name, concept.proposals, concept),
    ];
  }
  return [
    h("h2", "Start a codebook"),
    h(
      "p.note",
      "A codebook follows your own concepts, such as a group of people, across all stories. ",
      "Accept the terms that interest you. Terms that you give the same concept name form one concept.",
    ),
    [...book.keys()].map(lists),
    tools,
    h("h3", "Groups that recur"),
    proposalTable("people", DATA.recurring.people),
    h("h3", "Things that recur"),
    proposalTable("thing", DATA.recurring.thing),
  ];
}
