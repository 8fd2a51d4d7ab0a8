// The tabs, the address bar and the keyboard.

const VIEWS = new Map([
  ["overview", { label: "Overview", draw: overview }],
  ["concept", { label: "Wordings", draw: conceptView, needsChain: true }],
  ["articles", { label: "Side by side", draw: articlesView, needsChain: true }],
  ["review", { label: "Review", draw: reviewView, needsChain: true }],
  ["corrections", { label: "Corrections", draw: correctionsView, plain: true }],
  ["about", { label: "Data and method", draw: aboutView, plain: true }],
]);

/** Redraws, and leaves the control that had the focus focused and at the same height in the window. */
function keepingFocus(draw) {
  const focused = document.activeElement,
    key = focused?.dataset.key;
  const byKey = (name) => name && document.querySelector(`[data-key="${CSS.escape(name)}"]`);
  const place = (name) => byKey(name)?.getBoundingClientRect?.().top;
  // An answer changes the table above it; the questions must not move for that.
  const steady = queue.answering ?? (byId("main").contains(focused) && key),
    top = place(steady);
  draw();
  if (top !== undefined && byKey(steady)) scrollBy(0, place(steady) - top);
  if (focused?.isConnected) return;
  (byKey(key) || byId("main")).focus({ preventScroll: true });
}

/** The chain with this id, or the one that it was merged into. */
function liveChain(id) {
  const chain = story.chains.has(id) && survivor(story.chains.get(id));
  return chain?.mentions?.length ? chain : undefined;
}

/** The switches that hold for every view. */
function lens() {
  const judge = DATA.layouts.length > 1;
  const changes = plural(DATA.judge?.placements.length ?? 0, "change");
  return [
    (HAS_QUOTATIONS || judge) &&
      h(
        "div.tools.lens",
        HAS_QUOTATIONS && switcher("Whose words", "voice", Object.entries(VOICES)),
        judge &&
          switcher("The judge’s changes", "judged", [
            [true, `With ${changes} by ${named(DATA.judge.model, 40)}`],
            [false, "Without the judge"],
          ]),
      ),
    lensNotes().length > 0 && h("p.note.print-only", `${capitalised(lensNotes().join("; "))}.`),
  ];
}

function refresh() {
  // After a correction the chains are new objects, and the chosen one may be gone.
  view.chain = liveChain(view.chain?.id) ?? view.lastMention?.chain ?? story.ranked[0];
  view.lastMention = view.chain?.mentions[0];
  if (view.found?.chain !== view.chain) view.found = null;
  if (location.hash) history.replaceState(null, "", address(view.name, view.chain, view.found));
  const scrolled = () => [...document.querySelectorAll("[data-scroll]")];
  const positions = new Map(scrolled().map((element) => [element.dataset.scroll, element.scrollTop]));
  const { draw, needsChain, plain } = VIEWS.get(view.name);
  keepingFocus(() => {
    drawTabs();
    drawSidebar();
    drawSelection();
    const content = needsChain && !view.chain ? h("p.card", "No mentions were found.") : draw();
    fill(byId("main"), storageNotices(), !plain && lens(), content);
  });
  for (const element of scrolled()) element.scrollTop = positions.get(element.dataset.scroll) ?? 0;
  const sought = document.querySelector(".sought");
  sought?.scrollIntoView({ block: "center" });
  sought?.focus();
  view.sought = null;
}

function drawTabs() {
  const unsaved = work.corrections.filter(isUnsaved).length,
    news = newsItems().length;
  const badges = {
    corrections: unsaved > 0 && `${number(unsaved)} unsaved`,
    review: news > 0 && `${number(news)} new`,
  };
  fill(
    byId("tabs"),
    [...VIEWS].map(([name, { label }]) =>
      h(
        "a",
        { href: address(name), "aria-current": name === view.name && "page", "data-key": `tab ${name}` },
        label,
        badges[name] && h("span.count", badges[name]),
      ),
    ),
  );
}

/** The address is #view/chain/mention. A chain may be given by id or by name, and #mention/id finds its own. */
function route() {
  const [name, ...rest] = location.hash.slice(1).split("/");
  const [id = "", number] = name === "mention" ? ["", rest[0]] : rest;
  const found = (number && MENTIONS.get(Number(number))) || null;
  const bearsName = (chain) =>
    encodeURIComponent(chain.name.toLowerCase()).toLowerCase() === id.toLowerCase();
  const byAddress = [...story.chains.keys()].find((key) => encodeURIComponent(key) === id);
  const chain = found?.chain ?? liveChain(byAddress) ?? (id ? story.ranked.find(bearsName) : view.chain);
  if (!chain && (id || number))
    toast("This report has no concept with that address. It may be from another run.");
  if (chain && chain !== view.chain) {
    Object.assign(view, { chain, filter: null, shown: {}, opened: new Set() });
    selection.wordings.clear();
  }
  const arrives = view.name !== name;
  view.name = name === "mention" ? "concept" : VIEWS.has(name) ? name : "overview";
  Object.assign(view, { found, sought: found });
  if (found) reveal(found);
  if (arrives && name === "review" && newsItems().length) view.review = "new";
  queue.name = "";
  closeDialogs();
  byId("main").focus({ preventScroll: true }); // or the content would lie behind every link of the list
  scrollTo(0, 0);
  refresh();
}

/** Undoes the choices that would hide a mention that was asked for. */
function reveal(mention) {
  const { mentions, label } = wordingPick(mention);
  Object.assign(view, { rows: "wordings", filter: { label, mentions } });
  if (isHeard(mention)) return;
  view.voice = "both";
  toast("That mention is in the other voice, so the page now shows both.");
}

function go(hash) {
  if (location.hash === hash) route();
  else location.hash = hash;
}

function onKey(event) {
  if (event.target.matches("input:not([type=checkbox]), select") || document.querySelector("dialog")) return;
  const key = event.key.toLowerCase(),
    command = event.ctrlKey || event.metaKey;
  if (command && key === "z") (event.shiftKey ? redo : undo)();
  else if (event.ctrlKey && key === "y") redo();
  else if (key === "/") sidebar.input.select();
  else if ("yn".includes(key) && !command && !event.altKey && !event.repeat)
    answerByKey(key === "y" ? "yes" : "no");
  else return;
  event.preventDefault();
}

/** The second click of a double click would fall on whatever the first one put under the pointer. */
function ignoreSecondClick(event) {
  if (event.detail < 2 || !event.target.closest("button, .history input")) return;
  if (["Undo", "Redo"].includes(event.target.dataset.key)) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Another tab has changed the corrections, perhaps while this one slept. */
function catchUp() {
  const state = () =>
    JSON.stringify(allCorrections().map((record) => [record.id, record.off, isUnsaved(record)]));
  const before = state();
  loadEntries();
  if (state() === before) return;
  rebuild();
  closeDialogs(); // they hold chains that are now out of date
  refresh();
}

function setPrinting(printing) {
  if (view.printing !== printing) set({ printing });
}

let drawnWidth = innerWidth;
document.addEventListener("keydown", onKey);
document.addEventListener("click", ignoreSecondClick, true);
addEventListener("hashchange", route);
for (const event of ["storage", "focus", "pageshow"]) addEventListener(event, catchUp);
addEventListener("beforeprint", () => setPrinting(true));
addEventListener("afterprint", () => setPrinting(false));
matchMedia("print").addEventListener("change", ({ matches }) => setPrinting(matches));
addEventListener("resize", () => {
  if (Math.abs(innerWidth - drawnWidth) < 20 || view.printing) return;
  drawnWidth = innerWidth;
  refresh();
});
addEventListener("beforeunload", (event) => {
  if ([...shelf.unstored.values()].some(({ record }) => isUnsaved(record))) event.preventDefault();
});
byId("skip").addEventListener("click", () => byId("main").focus());
byId("study").hidden = !DATA.inCorpus;

restoreChoices();
settleEntries();
rebuild();
setUpSidebar();
route();
