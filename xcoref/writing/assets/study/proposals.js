// The terms that xcoref proposes, and the decisions on them that release 1.1.0 left in this browser.

const RECURRING = { people: "Groups that recur", thing: "Things that recur" };

/** The proposals. While new ones are sought the earlier ones serve, without those that are decided. */
function proposalLists() {
  const answer = answerTo("proposals"),
    pack = answer.value ?? answer.earlier;
  const lists = new Map(pack?.recurring === !study.coded.length ? pack.lists : []);
  for (const { name, include, exclude } of answer.isWaiting ? study.coded : []) {
    const decided = [...include, ...exclude].map((term) => term.replace(/ \(\w+\)$/, ""));
    if (lists.has(name))
      lists.set(
        name,
        lists.get(name).filter(({ term }) => !decided.includes(term)),
      );
  }
  return { answer, lists, examplesOf: ({ examples }) => mentionsIn(pack, examples) };
}

function proposalExamples(term) {
  const { lists, examplesOf } = proposalLists();
  const proposal = (lists.get(view.concept) ?? [...lists.values()].flat()).find((one) => one.term === term);
  return proposal ? examplesOf(proposal) : [];
}

function proposalTable(proposals, examplesOf, concept) {
  const row = (proposal) => {
    const { term, mentions, articles, stories, found } = proposal,
      [example, ...others] = examplesOf(proposal);
    const name = concept?.name ?? capitalised(term);
    const decide = (label, action) => {
      const onclick = ({ detail }) =>
        detail < 2 && editCodebook({ action, concept: name, term }, [], (!concept && name) || null);
      return h(
        "button",
        { onclick, "aria-label": `${label} ${term}`, "data-key": `${label} ${term}` },
        label,
      );
    };
    const more =
      others.length > 0 &&
      evidence("More sentences", { of: "proposal", term, ...(concept && { concept: concept.key }) });
    const decision = app
      ? [h("div.decision", decide("Accept", "include"), concept && decide("Reject", "reject-term"))]
      : [];
    return [
      h("b", isolate(term)),
      mentions,
      articles,
      concept ? found : stories,
      [example && marked(example), more],
      ...decision,
    ];
  };
  const heads = [
    "Term",
    "Mentions",
    "Articles",
    concept ? "Found" : "Stories",
    "Example",
    ...(app ? ["Decision"] : []),
  ];
  return proposals.length
    ? h("div.proposals", listing(heads, proposals.map(row)))
    : h("p.soft", "There is nothing to propose.");
}

function proposalsCards(concept) {
  const { answer, lists, examplesOf } = proposalLists();
  const content = (name) => [
    awaited(answer, "Looking for terms"),
    lists.has(name) && proposalTable(lists.get(name), examplesOf, concept),
  ];
  if (!concept) return Object.entries(RECURRING).map(([name, title]) => card(title, [], content(name)));
  const note =
    "These were found by coreference, or stand among the same words as the listed terms. Accepting a term counts all its " +
    "mentions. Rejecting it removes all that it found, and it is not proposed again.";
  return card(`Terms proposed for ${named(concept.name)}`, [], h("p.note", note), content(concept.name));
}

/** A notice for each set of decisions that the codebook does not hold. They cannot be told from another study's. */
function leftDecisions() {
  const isTaken = ({ concept, term, accepted }) =>
    study.coded.find(({ name }) => name === concept)?.[accepted ? "include" : "exclude"].includes(term);
  return leftInBrowser("xcoref-study ").map(([key, stored]) => {
    const decisions = (Array.isArray(stored) ? stored : [])
      .map((entry) => entry?.[1])
      .filter((one) => one?.concept && one.term && !isTaken(one));
    const discard = () => {
      localStorage.removeItem(key);
      refresh();
    };
    const terms = decisions.slice(0, 3).map(({ concept, term }) => `${quoted(term)} for ${named(concept)}`);
    return (
      decisions.length > 0 &&
      h(
        "div.notice.screen-only",
        `This browser holds ${plural(decisions.length, "decision")} on terms from xcoref 1.1.0, such as ${terms.join(", ")}. `,
        "If they are this study’s, save them, and read the file under Codebook in “xcoref open”. ",
        button(
          "Save them as a codebook",
          () => saveCsv("codebook", codebookRows(withDecisions(decisions))),
          ".link",
          `save ${key}`,
        ),
        button("Discard them", discard, ".link", `discard ${key}`),
      )
    );
  });
}

function withDecisions(decisions) {
  const book = new Map(
    study.coded.map(({ name, include, exclude }) => [
      name,
      { name, include: [...include], exclude: [...exclude] },
    ]),
  );
  for (const { concept, term, accepted } of decisions) {
    if (!book.has(concept)) book.set(concept, { name: concept, include: [], exclude: [] });
    book.get(concept)[accepted ? "include" : "exclude"].push(term);
  }
  return [...book.values()];
}
