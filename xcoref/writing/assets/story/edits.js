// What the user can do to the chains. Each function only asks the app; Python applies the edit.

// What the user picks within a chain: its `mentions`, a `name` for it, and the `selection` that an edit holds.
const mentionPick = (...mentions) => ({
  mentions,
  name: mentions[0].form.spelling,
  selection: { mentions: mentions.map(({ id }) => id) },
});
const referentPick = ({ id, name, mentions }) => ({ mentions, name, selection: { referent: { id } } });
const wordingPick = (mention) => ({
  mentions: sameWording(mention),
  name: mention.form.spelling,
  selection: { wording: textOf(mention) },
});

function mergeChains(chains, target) {
  const others = chains.filter((chain) => chain !== target);
  const edits = others.map(({ id }) => ({ action: "merge", chain: { id }, into: { id: target.id } }));
  const label =
    others.length > 1 ? `Merged ${plural(others.length, "chain")} into “${target.name}”` : undefined;
  edit(edits, { label, saved: () => (view.chain = target) });
}

/** Moves picks to `target`, removes them, or splits them off together as a concept called `name`. */
function relocate(action, picks, { target, name } = {}) {
  const edits = picks.map(({ mentions, selection }, n) => {
    const picked = { ...selection, from: { id: mentions[0].chain.id } };
    if (target || (action === "split" && n))
      return { action: "move", ...picked, to: target ? { id: target.id } : { made: 0 } };
    return { action, ...picked, ...(name && { name }) };
  });
  const what = plural(picks.length, "wording");
  const labels = {
    move: `Moved ${what} to “${target?.name}”`,
    split: `Made a concept of ${what}`,
    remove: `Removed ${what}`,
  };
  edit(edits, { label: picks.length > 1 ? labels[action] : undefined });
}

function chainTools(chain) {
  const check = button("Mark as checked", () => edit([{ action: "check", chain: { id: chain.id } }]));
  check.disabled = story.checked.get(chain.id) === 0;
  return [button("Rename…", () => askName(chain)), button("Merge into…", () => askMerge([chain])), check];
}

function referentTools(referent) {
  const { id, name } = referent,
    picks = [referentPick(referent)];
  const act = (label, onclick) =>
    h("button.link", { "aria-label": `${label}: ${name}`, "data-key": `${label} ${id}`, onclick }, label);
  return [
    act("Make it a concept", () => relocate("split", picks, { name })),
    act("Move…", () => askMove(picks)),
  ];
}

function moveButtons(mention) {
  const same = sameWording(mention).length;
  return [
    button("Move or remove…", () => askMove([mentionPick(mention)])),
    same > 1 && button(`Move all ${number(same)} with this wording…`, () => askMove([wordingPick(mention)])),
  ];
}

/** One mark in a result without the measure would pass for the outlet's whole balance, so it is not offered. */
function markControls(mention, name) {
  const mark = (change) => edit([{ action: "mark", mention: mention.id, ...change }]),
    shown = { ...mention, tone: hasTone(mention) ? mention.tone : null };
  return (name === "reported" || story.has[name]) && factControls(shown, name, mark);
}

/** Adds the corrections in a file, such as those that an older report left in a browser. */
function importButton() {
  const take = async ([file]) => {
    const content = await file
      .text()
      .then(JSON.parse)
      .catch(() => null);
    if (Array.isArray(content?.corrections)) edit([{ action: "import", corrections: content.corrections }]);
    else toast(`${file.name} is not a corrections file. Choose the corrections.json that a report saved.`);
  };
  return chooser("Add from a file…", take, { accept: ".json" });
}
