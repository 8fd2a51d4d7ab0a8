// Several wordings or chains ticked at once, and the bar that acts on them.

// Wordings are those of the open concept, held by their keys. Chains are held by id.
const selection = { wordings: new Set(), chains: new Set(), last: null };

function clearSelection() {
  Object.assign(selection, { wordings: new Set(), chains: new Set(), last: null });
}

/** Ticks or unticks `key`. With Shift, it also gives that state to all of `keys` since the one ticked last. */
function tickItem(kind, keys, key, event) {
  const chosen = selection[kind],
    on = !chosen.has(key);
  const [from, to] = [selection.last, key].map((end) => keys.indexOf(end)).sort((a, b) => a - b);
  selection[kind === "chains" ? "wordings" : "chains"].clear();
  for (const one of event.shiftKey && from >= 0 ? keys.slice(from, to + 1) : [key])
    chosen[on ? "add" : "delete"](one);
  selection.last = key;
  refresh();
}

const tickBox = (kind, keys, key, name, attributes) =>
  h("input", {
    ...{
      type: "checkbox",
      "aria-label": `Select ${name}`,
      checked: selection[kind].has(key) && "",
      ...attributes,
    },
    onclick: (event) => tickItem(kind, keys(), key, event),
  });

/** The controls at the two ends of a wording's row. */
function wordingTools({ name, filter, mentions }, rows, key) {
  const keys = () => rows.map((row) => row.filter.wording);
  const move = {
    "aria-label": `Move or remove ${name}`,
    "data-key": `move ${key}`,
    onclick: () => askMove([wordingPick(mentions[0])]),
  };
  return {
    tick: tickBox("wordings", keys, filter.wording, name, { "data-key": `select ${key}` }),
    move: h("button.link", move, "Move…"),
  };
}

function selectAllButton(chains) {
  const selectAll = () => {
    Object.assign(selection, { chains: new Set(chains.map(({ id }) => id)), wordings: new Set() });
    refresh();
  };
  return button(`Select these ${number(chains.length)}`, selectAll);
}

function drawSelection() {
  const chains = story.ranked.filter(({ id }) => selection.chains.has(id));
  const wordings = [...selection.wordings].flatMap(
    (key) => view.chain.mentions.find(({ form }) => form.wording === key) ?? [],
  );
  const clear = () => {
    clearSelection();
    refresh();
  };
  const tools = chains.length
    ? chainsBar(chains)
    : wordings.length > 0 && view.name === "concept" && wordingsBar(wordings.map(wordingPick));
  fill(byId("selection"), canEdit() && tools && h("div.tools", tools, button("Clear", clear, ".link")));
}

function wordingsBar(picks) {
  picks.sort((a, b) => b.mentions.length - a.mentions.length);
  return [
    h(
      "b",
      `${plural(picks.length, "wording")}, ${plural(sum(picks.map(({ mentions }) => mentions.length)), "mention")}`,
    ),
    button("Move to…", () => askMove(picks), ".primary"),
    button("Make one new concept", () => relocate("split", picks)),
    button("Remove", () => relocate("remove", picks)),
  ];
}

function chainsBar(chains) {
  const open = view.name === "concept" && !chains.includes(view.chain) && view.chain;
  return [
    h("b", plural(chains.length, "chain")),
    open && button(`Merge into ${quoted(open.name, 30)}`, () => mergeChains(chains, open), ".primary"),
    chains.length > 1 &&
      button(
        `Merge as ${quoted(chains[0].name, 30)}`,
        () => mergeChains(chains, chains[0]),
        open ? "" : ".primary",
      ),
    button("Merge into another…", () => askMerge(chains)),
  ];
}
