// The list of corrections.

function correctionRow({ id, text, off, note, remarks }) {
  const onclick = (event) => {
    event.preventDefault(); // the tick changes once the edit is saved
    edit([{ action: "switch", id, off: !off }]);
  };
  const tick =
    Boolean(app) &&
    h("input", { type: "checkbox", checked: !off && "", "data-key": `switch ${id}`, onclick });
  return h(
    off ? "li.off" : "li",
    h("label", tick, h("span", isolateQuotes(capitalised(text)))),
    Boolean(off) && h("span.badge.voice", "off"),
    Boolean(note) && h("p.note", note),
    remarks.length > 0 && h("p.notice", `This ${isolateQuotes(remarks.join("; "))}.`),
  );
}

function correctionsView() {
  const start =
    "Open a concept to rename it, merge it into another, or move a wording. “Why?” beside a sentence corrects one mention.";
  return [
    heading(h("h1", "Corrections"), Boolean(app) && importButton()),
    Boolean(app) &&
      h(
        "p.facts.screen-only",
        "Each is saved in the results folder, and later runs into that folder apply it. Untick one to switch it off.",
      ),
    h(
      "section.card",
      DATA.corrections.length
        ? h("ol.history", DATA.corrections.map(correctionRow))
        : h("p", "None yet. ", Boolean(app) && start),
    ),
    !app && h("section.card.screen-only", h("h2", "How to edit"), howToEdit()),
  ];
}
