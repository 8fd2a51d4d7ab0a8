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
  list: h("nav.concepts", { "aria-label": "Concepts by size" }),
};

function setUpSidebar() {
  fill(byId("sidebar"), h("div.finder", sidebar.input, sidebar.chips), sidebar.list);
  sidebar.input.addEventListener("input", () => changeSidebar({ shown: 100 }));
  arrowKeys(sidebar.input, sidebar.list);
}

function changeSidebar(changes) {
  Object.assign(sidebar, changes);
  keepingFocus(drawSidebar);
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
  const searching = Boolean(sidebar.input.value.trim());
  const typed = searchChains(sidebar.input.value).filter(
    ({ chain }) => !sidebar.type || typeOf(chain) === sidebar.type,
  );
  const found = typed.filter(({ chain }) => searching || chain.mentions.length > 1 || chain === view.chain);
  const { scrollTop } = sidebar.list,
    single = typed.length - found.length;
  fill(
    sidebar.list,
    found.slice(0, sidebar.shown).map(conceptLink),
    found.length > sidebar.shown
      ? button(
          `Show more of ${number(found.length)}`,
          () => changeSidebar({ shown: sidebar.shown + 400 }),
          "",
          "more concepts",
        )
      : single > 0 && h("p.note", `Search to find ${plural(single, "phrase")} mentioned only once.`),
    searching && !found.length && h("p.note", "No concept has that wording."),
  );
  sidebar.list.scrollTop = scrollTop;
}

function conceptLink({ chain, through }) {
  const followsChain =
    ["concept", "articles"].includes(view.name) || (view.name === "review" && !view.reviewAll);
  const width = (100 * chain.mentions.length) / story.ranked[0].mentions.length;
  const attributes = {
    href: address(followsChain ? view.name : "concept", chain),
    "aria-current": followsChain && chain === view.chain && "true",
    "data-key": `concept ${chain.id}`,
    "data-type": typeOf(chain),
    title: `${chain.name} (${typeOf(chain)})`,
  };
  return h(
    "a",
    attributes,
    h("span.name", dot(chain), chain.name),
    h("span.soft", number(chain.mentions.length)),
    through && h("small", `“${through}”`),
    h("span.size", h("i", { style: `width:${width}%` })),
  );
}
