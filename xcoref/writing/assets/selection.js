// Several wordings or chains chosen at once, and the bar that acts on them.

// Wordings are those of the open concept, each held by one of its mentions. Chains are held by id.
const selection = { wordings: new Map(), chains: new Set(), last: null };

function clearSelection() {
  Object.assign(selection, { wordings: new Map(), chains: new Set(), last: null });
}

/** Toggles `item`. With Shift, it also gives that state to all of `items` since the one toggled last. */
function select(kind, items, item, event) {
  const key = (one) => (kind === "chains" ? one.id : one.form.wording);
  const chosen = selection[kind],
    on = !chosen.has(key(item));
  const ends = [selection.last, key(item)].map((end) => items.map(key).indexOf(end)).sort((a, b) => a - b);
  selection[kind === "chains" ? "wordings" : "chains"].clear();
  for (const one of event.shiftKey && ends[0] >= 0 ? items.slice(ends[0], ends[1] + 1) : [item]) {
    if (!on) chosen.delete(key(one));
    else if (kind === "chains") chosen.add(key(one));
    else chosen.set(key(one), one);
  }
  selection.last = key(item);
  refresh();
}

const checkbox = (label, checked, onclick, attributes) =>
  h("input", {
    type: "checkbox",
    "aria-label": `Select ${label}`,
    checked: checked && "",
    onclick,
    ...attributes,
  });

function drawSelection() {
  const chains = story.ranked.filter(({ id }) => selection.chains.has(id));
  const picks = [...selection.wordings.values()].filter(({ chain }) => chain === view.chain).map(wordingPick);
  const clear = () => {
    clearSelection();
    refresh();
  };
  const tools = chains.length
    ? chainTools(chains)
    : picks.length > 0 && view.name === "concept" && wordingTools(picks);
  fill(byId("selection"), tools && h("div.tools", tools, button("Clear", clear, ".link")));
}

function wordingTools(picks) {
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

function chainTools(chains) {
  const open = view.name === "concept" && !chains.includes(view.chain) && view.chain;
  const into = (target) => () => {
    view.chain = target;
    mergeChains(chains, target);
  };
  return [
    h("b", plural(chains.length, "chain")),
    open && button(`Merge into ${quoted(open.name, 30)}`, into(open), ".primary"),
    chains.length > 1 &&
      button(`Merge as ${quoted(chains[0].name, 30)}`, into(chains[0]), open ? "" : ".primary"),
    button("Merge into another…", () => askMerge(chains)),
  ];
}
