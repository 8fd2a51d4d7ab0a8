// The tabs, the address bar and the keyboard.

const VIEWS = new Map([
  ["overview", { label: "Overview", draw: overview }],
  ["concept", { label: "Wordings", draw: conceptView, needsChain: true }],
  ["articles", { label: "Side by side", draw: articlesView, needsChain: true }],
  ["review", { label: "Review", draw: reviewView, needsChain: true }],
  ["corrections", { label: "Corrections", draw: correctionsView }],
  ["about", { label: "Data and method", draw: aboutView }],
]);

function keepingFocus(draw) {
  const focused = document.activeElement,
    key = focused?.dataset.key;
  draw();
  if (focused?.isConnected) return;
  const again = key && document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  (again || byId("main")).focus({ preventScroll: true });
}

function refresh() {
  // After an undo the chains are new objects; after a move the chosen one may be gone.
  view.chain = story.chains.get(view.chain?.id) ?? view.lastMention?.chain ?? story.ranked[0];
  view.lastMention = view.chain?.mentions[0];
  if (location.hash) history.replaceState(null, "", address(view.name));
  const scrolled = () => [...document.querySelectorAll("[data-scroll]")];
  const positions = new Map(scrolled().map((element) => [element.dataset.scroll, element.scrollTop]));
  const { draw, needsChain } = VIEWS.get(view.name);
  keepingFocus(() => {
    drawTabs();
    drawSidebar();
    fill(byId("main"), needsChain && !view.chain ? h("p.card", "No mentions were found.") : draw());
  });
  for (const element of scrolled()) element.scrollTop = positions.get(element.dataset.scroll) ?? 0;
  const sought = document.querySelector(".sought");
  sought?.scrollIntoView({ block: "center" });
  sought?.focus();
  view.sought = null;
}

function drawTabs() {
  const count = EARLIER.length + work.edits.length;
  fill(
    byId("tabs"),
    [...VIEWS].map(([name, { label }]) =>
      h(
        "a",
        { href: address(name), "aria-current": name === view.name && "page", "data-key": `tab ${name}` },
        label,
        name === "corrections" && count > 0 && h("span.count", `${count}${work.saved ? "" : " unsaved"}`),
      ),
    ),
  );
}

function route() {
  const [name, id = ""] = location.hash.slice(1).split("/");
  const chain = story.ranked.find((candidate) => encodeURIComponent(candidate.id) === id) ?? view.chain;
  if (chain !== view.chain) Object.assign(view, { chain, filter: null, shown: {} });
  view.name = VIEWS.has(name) ? name : "overview";
  if (view.name !== "articles") view.panes = null;
  closeDialogs();
  scrollTo(0, 0);
  refresh();
}

function go(hash) {
  if (location.hash === hash) route();
  else location.hash = hash;
}

document.addEventListener("keydown", (event) => {
  if (event.target.matches("input, select") || document.querySelector("dialog")) return;
  if (event.key === "/") sidebar.input.select();
  else if (event.key === "z" && (event.ctrlKey || event.metaKey)) undo();
  else return;
  event.preventDefault();
});
addEventListener("hashchange", route);
addEventListener("beforeunload", (event) => {
  if (!work.saved && !work.stored && work.edits.length) event.preventDefault();
});
byId("skip").addEventListener("click", () => byId("main").focus());

restore();
setUpSidebar();
route();
if (work.edits.length)
  toast(`This browser remembered ${plural(work.edits.length, "correction")}, and the page shows them.`);
