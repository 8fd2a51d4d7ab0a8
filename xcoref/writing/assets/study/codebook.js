// The codebook: its concepts and terms, and in the app the forms that change them.

const PREVIEW_AFTER_MS = 400;
const drafts = new Map(); // what has been typed into each field, so that a new drawing keeps it
const previews = new Map(); // the drafts that have rested long enough to be counted
let previewTimer;

function draftField(title, key, usual = "") {
  const oninput = ({ target }) => {
    target.dataset.typing = "";
    drafts.set(key, target.value);
    clearTimeout(previewTimer);
    previewTimer = setTimeout(() => {
      previews.set(key, oneLine(target.value));
      refresh();
    }, PREVIEW_AFTER_MS);
  };
  return field(
    title,
    textField(title, drafts.get(key) ?? usual, undefined, { oninput, "data-key": key, required: "" }),
  );
}

const draftOf = (key) => oneLine(drafts.get(key) ?? "");

/** Saves an edit, and then empties the fields with these keys and shows the concept that it names. */
function editCodebook(step, keys = [], shown = null) {
  const saved = ({ data }) => {
    clearTimeout(previewTimer);
    for (const key of keys) {
      for (const store of [drafts, previews]) store.delete(key);
      delete byKey(key)?.dataset.typing;
    }
    const concept = data.concepts.find(({ name }) => name.toLowerCase() === shown?.toLowerCase());
    if (concept) Object.assign(view, FRESH, { concept: concept.key });
  };
  return edit([step], { saved });
}

function form(submit, ...content) {
  const onsubmit = (event) => {
    event.preventDefault();
    if (!client.waiting) submit(event.submitter?.value);
  };
  return h("form.tools.choices", { onsubmit }, content);
}

const submitButton = (label, style = "") => h(`button${style}`, { value: label, "data-key": label }, label);

function termPreview(name, key) {
  const term = previews.get(key);
  if (!term) return false;
  const answer = answerTo("term", { concept: name || term, term });
  if (!answer.value) return awaited(answer, `Counting ${quoted(term)}`);
  const { mentions, articles, labels, examples } = answer.value;
  const fresh = answer.value.new < mentions ? `, ${number(answer.value.new)} of them new` : "";
  return h(
    "div.preview.screen-only",
    h(
      "p",
      { role: "status" },
      `${quoted(term)} would count ${plural(mentions, "mention")} in ${plural(articles, "article")}${fresh}.`,
    ),
    mentions > 0 &&
      chips(labels.map(([label, count]) => h("span", named(label), h("span.soft", ` ${number(count)}`)))),
    mentionsIn(answer.value, examples).slice(0, 3).map(marked),
  );
}

function termList(concept, list, { value, earlier }) {
  const counts = new Map(
    (value ?? earlier)?.[list].filter(([name]) => name === concept.name).map(([, term, n]) => [term, n]),
  );
  const act = (label, action, term, title) =>
    h(
      "button.link.screen-only",
      {
        onclick: () => editCodebook({ action, concept: concept.name, term }),
        "aria-label": `${label} ${term}`,
        title,
      },
      label,
    );
  const item = (term) =>
    h(
      `span.term.${list}`,
      isolate(term),
      h("span.soft", value || counts.has(term) ? ` ${number(counts.get(term) ?? 0)}` : " …"),
      app && [
        act("Remove", "drop-term", term, "Take it off this list"),
        list === "include" &&
          concept.include.length > 1 &&
          act("Reject", "reject-term", term, "Count nothing under it, and do not propose it"),
      ],
    );
  return (
    concept[list].length > 0 &&
    h(
      "div.chips.terms",
      h("span.soft", list === "include" ? "Included" : "Excluded"),
      concept[list].map(item),
    )
  );
}

function conceptEditor(concept) {
  const { name } = concept,
    [termKey, nameKey] = [`term of ${name}`, `name of ${name}`];
  const add = (label) =>
    editCodebook(
      { action: label === "Exclude term" ? "exclude" : "include", concept: name, term: draftOf(termKey) },
      [termKey],
    );
  const rename = () => {
    const next = draftOf(nameKey);
    if (next && next !== name)
      editCodebook({ action: "rename-concept", concept: name, name: next }, [nameKey], next);
  };
  const remove = h(
    "button",
    { type: "button", onclick: () => editCodebook({ action: "drop-concept", concept: name }) },
    "Remove concept",
  );
  return [
    form(
      add,
      draftField("Term", termKey),
      submitButton("Add term", ".primary"),
      submitButton("Exclude term"),
    ),
    termPreview(name, termKey),
    form(rename, draftField("Name", nameKey, name), submitButton("Save name"), remove),
  ];
}

function newConceptCard() {
  const add = () => {
    const concept = draftOf("new name");
    editCodebook(
      { action: "include", concept, term: draftOf("new terms") },
      ["new name", "new terms"],
      concept,
    );
  };
  return card(
    "Add a concept",
    [],
    h(
      "p.note",
      "A term is a noun in any inflection, with any words that must come with it. A vertical bar separates terms.",
    ),
    form(
      add,
      draftField("Name of the new concept", "new name"),
      draftField("Its terms", "new terms"),
      submitButton("Add concept", ".primary"),
    ),
    termPreview(previews.get("new name") ?? draftOf("new name"), "new terms"),
  );
}

const codebookRows = (concepts) => [
  ["concept", "include", "exclude"],
  ...concepts.map(({ name, include, exclude }) => [name, include.join("|"), exclude.join("|")]),
];

function fileButtons() {
  const take = (files) => send("codebook", () => ({ files }));
  return [
    study.coded.length > 0 && button("Save as a file", () => saveCsv("codebook", codebookRows(study.coded))),
    app && chooser(study.coded.length ? "Replace from a file" : "Read a file", take),
  ];
}

function codebookView() {
  const chosen = chosenConcept()?.coded ? chosenConcept() : study.coded[0];
  const terms = chosen ? answerTo("terms") : {},
    [remarks, moreRemarks] = paged("remarks", terms.value?.remarks ?? [], 4, refresh, PRINTED_ROWS);
  const entry = (concept) => {
    const isOpen = concept === chosen && !isPrinting();
    return h(
      isOpen ? "section.entry.chosen" : "section.entry",
      !isOpen && viewLink(app ? "Edit" : "Proposed terms", { concept: concept.key }, { class: "button" }),
      h("h3", isolate(concept.name)),
      h("p.note", summary(concept)),
      ["include", "exclude"].map((list) => termList(concept, list, terms)),
      isOpen && app && conceptEditor(concept),
    );
  };
  const book = card(
    "Codebook",
    fileButtons(),
    chosen
      ? h("p.note", "Beside each term stand the mentions that it matches in both voices.")
      : h(
          "p",
          "A codebook follows your own concepts, such as a group of people, across all stories. This study has none yet.",
        ),
    !app && h("div.screen-only", howToEdit()),
    remarks.length > 0 &&
      h(
        "ul.notice",
        remarks.map((remark) => h("li", capitalised(remark))),
        moreRemarks,
      ),
    study.coded.map(entry),
  );
  return isPrinting() ? Boolean(chosen) && book : [book, app && newConceptCard(), proposalsCards(chosen)];
}
