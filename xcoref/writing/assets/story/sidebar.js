// The list of concepts, with search and a filter by type.

const sidebar = {
  type: "",
  shown: 100,
  input: h("input", {
    type: "search",
    placeholder: "Search wordings ( / )",
    "aria-label": "Search concepts and wordings",
  }),
  chips: h("div.chips", { role: "group", "aria-label": "Type" }),
  list: h("nav.concepts", { "aria-label": "Concepts by size", "data-scroll": "concepts" }),
};

function setUpSidebar() {
  fill(byId("sidebar"), h("div.finder", sidebar.input, sidebar.chips), sidebar.list);
  sidebar.input.addEventListener("input", () => changeSidebar({ shown: 100 }));
  arrowKeys(sidebar.input, sidebar.list);
}

function changeSidebar(changes) {
  Object.assign(sidebar, changes);
  redraw(drawSidebar);
}

function drawSidebar() {
  fill(
    sidebar.chips,
    [...new Set(story.ranked.map(typeOf).concat(sidebar.type || []))].sort().map((type) => {
      const onclick = () => changeSidebar({ type: sidebar.type === type ? "" : type, shown: 100 });
      const attributes = {
        "aria-pressed": String(sidebar.type === type),
        "data-key": `type ${type}`,
        onclick,
      };
      return h("button", attributes, h("span.dot", { "data-type": type }), type);
    }),
  );
  const typed = oneLine(sidebar.input.value),
    ofType = ({ chain }) => !sidebar.type || typeOf(chain) === sidebar.type;
  const all = typed
    ? searchChains(typed).map((match) => ({ ...match, size: counted(match.chain.mentions).length }))
    : sizedChains();
  const matching = all.filter(ofType);
  // A search lists the other types too, after those of the chosen one.
  const found = typed
    ? matching.concat(all.filter((match) => !ofType(match)))
    : matching.filter(({ chain, size }) => size > 1 || chain === view.chain);
  const shown = found.slice(0, sidebar.shown),
    chains = shown.map(({ chain }) => chain),
    longest = largest(shown.map(({ size }) => size));
  const single = matching.filter(({ size }) => size === 1).length;
  fill(
    sidebar.list,
    shown.map((match, n) => [
      Boolean(typed) && n === matching.length && h("p.note", "Of other types:"),
      conceptRow(match, longest, chains),
    ]),
    found.length > sidebar.shown
      ? button(
          moreLabel(found.length - sidebar.shown, 400),
          () => changeSidebar({ shown: sidebar.shown + 400 }),
          "",
          "more concepts",
        )
      : !typed &&
          single > 0 &&
          h("p.note", `Search to find ${plural(single, "phrase")} mentioned only once.`),
    Boolean(typed) && shown.length > 1 && canEdit() && selectAllButton(chains),
    Boolean(typed) && !found.length && h("p.note", "No concept has that wording."),
  );
}

function conceptRow({ chain, size, mention, through }, longest, chains) {
  const followsChain =
    ["concept", "articles"].includes(view.name) || (view.name === "review" && view.scope === "one");
  const href = mention
    ? address(view.name === "articles" ? "articles" : "concept", chain, mention)
    : address(followsChain ? view.name : "concept", chain);
  const ids = () => chains.map(({ id }) => id),
    news = story.checked.get(chain.id);
  const attributes = {
    href,
    "aria-current": followsChain && chain === view.chain && "true",
    "data-key": `concept ${chain.id}`,
    "data-type": typeOf(chain),
    title: `${isolate(chain.name)} (${typeOf(chain)})`,
    onclick: () => location.hash === href && route(),
    onkeydown: (event) => {
      if (event.key !== " " || !canEdit()) return;
      event.preventDefault();
      tickItem("chains", ids(), chain.id, event);
    },
  };
  const link = h(
    "a",
    attributes,
    h("span.name", dot(chain), h("bdi", chain.name)),
    h(
      "span.soft",
      news !== undefined && h("span", { title: "You checked this" }, news ? "new · " : "✓ "),
      number(size),
    ),
    through && h("small", quoted(through, 90)),
    h("span.size", h("i", { style: `width:${(100 * size) / (longest || 1)}%` })),
  );
  return h("div.entry", canEdit() && tickBox("chains", ids, chain.id, chain.name, { tabindex: -1 }), link);
}
