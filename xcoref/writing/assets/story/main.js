// The tabs, the address bar and the keyboard.

const VIEWS = new Map([
  ["overview", { label: "Overview", draw: overview, compares: true }],
  ["concept", { label: "Wordings", draw: conceptView, needsChain: true, compares: true }],
  ["articles", { label: "Side by side", draw: articlesView, needsChain: true }],
  ["review", { label: "Review", draw: reviewView, needsChain: true }],
  ["corrections", { label: "Corrections", draw: correctionsView, plain: true }],
  ["about", { label: "Data and method", draw: aboutView, plain: true }],
]);

/** Unpacks the data anew, and finds the open concept again: by its id, or where its main wording went. */
function load() {
  const { chain, found } = view;
  if (!DATA.sieved) view.judged = "yes";
  unpack(view.judged === "yes" ? DATA.layout : DATA.sieved);
  const homes = chain?.mentions.map(({ id }) => mentionWith(id)?.chain) ?? [];
  view.chain =
    homes.find((home) => home?.id === chain.id) ??
    (chain && mentionWith(typical(chain).id)?.chain) ??
    sizedChains()[0]?.chain;
  view.found = found && mentionWith(found.id)?.chain === view.chain ? mentionWith(found.id) : null;
  // The chosen wording may have been moved away.
  if (!view.chain?.mentions.some((mention) => passes(mention, view.filter))) view.filter = {};
}

/** The switches that hold for every view, and Undo. */
function lens({ plain, compares }) {
  const judge = DATA.sieved && [
    ["yes", `With ${plural(DATA.judge.placements.length, "change")} by ${named(DATA.judge.model, 40)}`],
    ["no", "Without the judge"],
  ];
  const switches = !plain && [
    (story.has.quotations || view.voice !== "both") && switcher("Whose words", "voice", VOICES),
    compares && comparisons().length > 1 && switcher("Compare by", "by", comparisons()),
    judge && switcher("The judge’s changes", "judged", judge),
  ];
  return [
    h("div.tools.lens", switches, editTools()),
    !plain && h("p.note.print-only", scopeNote()),
    view.judged === "no" &&
      !plain &&
      h(
        "p.notice.screen-only",
        "These are the sieves’ own chains, without the judge or any correction. They cannot be edited.",
      ),
  ];
}

/** The study's page, at the view that led here and in the voice chosen since. It can open at a `chain`. */
function studyAddress(chain) {
  const choices = new URLSearchParams(view.back);
  if (view.back || view.voice !== "both" || chain) choices.set("voice", view.voice);
  if (chain) {
    const chosen =
      filterName(chain) && counted(chain.mentions).find((mention) => passes(mention, view.filter));
    choices.delete("concept");
    const place = {
      story: DATA.topic,
      chain: chain.id,
      ...(chosen && { label: chosen.form.label, mention: chosen.id }),
    };
    for (const [name, value] of Object.entries(place)) choices.set(name, value);
  }
  return `${app?.links.study ?? (DATA.inCorpus ? "../index.html" : "index.html")}${`${choices}` && `#${choices}`}`;
}

function drawMasthead() {
  const badges = { review: newsItems().length > 0 && `${number(newsItems().length)} new` };
  const tab = ([name, { label }]) => {
    const attributes = {
      href: address(name, view.chain, view.found),
      "aria-current": name === view.name && "page",
      "data-key": `tab ${name}`,
    };
    return h("a", attributes, label, badges[name] && h("span.count", badges[name]));
  };
  fill(byId("tabs"), [...VIEWS].map(tab));
  fill(
    byId("links"),
    Boolean(DATA.inCorpus || app || view.back) &&
      h("a", { href: studyAddress() }, DATA.inCorpus ? "← All stories" : "Study and codebook"),
    Boolean(app) && h("a", { href: app.links.tools }, "Export and check"),
  );
  byId("home").href = address("overview");
}

function drawPage() {
  history.replaceState(null, "", address(view.name, view.chain, view.found));
  const kind = VIEWS.get(view.name);
  drawMasthead();
  drawSidebar();
  if (app) drawSelection();
  const content = kind.needsChain && !view.chain ? h("p.card", "No mentions were found.") : kind.draw();
  fill(byId("main"), !app && leftoverNotice(), lens(kind), content);
  drawPanel();
}

function refresh() {
  // An answer changes the table above it; the questions must not move for that.
  redraw(drawPage, queue.answering);
  queue.answering = undefined;
  const sought = view.seeking && document.querySelector(".sought");
  view.seeking = false;
  if (!sought) return;
  sought.scrollIntoView({ block: "center" });
  sought.focus();
}

/** Takes the choices from an address, leaving out those that this story does not offer. */
function readChoices(query) {
  const given = new URLSearchParams(query),
    values = (options) => options.map(([value]) => value);
  const allowed = {
    voice: values(VOICES),
    by: values(comparisons()),
    measure: Object.keys(MEASURES),
    rows: values(rowChoices()),
    terms: values(TERM_CHOICES),
    judged: DATA.sieved ? ["no"] : [],
  };
  const { judged } = view;
  for (const [name, usual] of Object.entries(CHOICES))
    view[name] =
      given.has(name) && (allowed[name]?.includes(given.get(name)) ?? true) ? given.get(name) : usual;
  if (view.judged !== judged) load();
  view.filter = Object.fromEntries(
    [...given].filter(([name]) => Object.hasOwn(FILTERS, name) || name === "column"),
  );
}

/** A chain may be given by id or by name, and #mention/id finds its own. */
function route() {
  const [path, query] = location.hash.slice(1).split("?"),
    [name, ...rest] = path.split("/");
  const [id = "", mention] = name === "mention" ? ["", rest[0]] : rest;
  readChoices(query);
  const found = (mention && mentionWith(Number(mention))) || null;
  const isCalled = (text) => encodeURIComponent(text.toLowerCase()).toLowerCase() === id.toLowerCase();
  const byAddress = () =>
    story.ranked.find((chain) => isCalled(chain.id)) ?? story.ranked.find((chain) => isCalled(chain.name));
  const chain = found?.chain ?? (id ? byAddress() : !mention && view.chain);
  if (!chain && (id || mention))
    toast("This report has no concept with that address. It may be from another run.");
  if (chain && chain !== view.chain) {
    Object.assign(view, { chain, opened: new Set() });
    for (const list of listLengths.keys()) if (!list.endsWith(" columns")) listLengths.delete(list);
    if (app) selection.wordings.clear();
  }
  if (view.name !== name && name === "review" && newsItems().length) view.review = "new";
  view.name = name === "mention" ? "concept" : VIEWS.has(name) ? name : "overview";
  Object.assign(view, { found, seeking: Boolean(found) });
  if (found && !Object.keys(view.filter).length) reveal(found);
  queue.name = "";
  listLengths.delete("questions");
  closeDialogs();
  byId("main").focus({ preventScroll: true }); // or the content would lie behind every link of the list
  scrollTo(0, 0);
  refresh();
}

/** Chooses a mention's wording, and undoes the choices that would hide it. */
function reveal(mention) {
  Object.assign(view, { rows: "wording", filter: byWording([mention])[0].filter });
  if (isHeard(mention)) return;
  view.voice = "both";
  toast("That mention is in the other voice, so the page now shows both.");
}

function go(hash) {
  if (location.hash === hash) route();
  else location.hash = hash;
}

/** Shows what the app sent. A dialog that was opened before a change from outside holds chains that are gone. */
function showNewData(isOwn) {
  const places = () => story.all.map(({ id, article, start, end }) => [id, article.id, start, end]).join();
  const before = places();
  load();
  clearSelection();
  const isRerun = places() !== before; // the mentions' ids now mean others
  if (isRerun) queue.name = "";
  if (isRerun || (!isOwn && !document.querySelector("dialog .panel"))) closeDialogs();
  refresh();
}

function onKey(event) {
  if (event.target.matches("input:not([type=checkbox]), select") || document.querySelector("dialog")) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const given = { y: "yes", n: "no" }[event.key.toLowerCase()];
  if (event.key === "/") sidebar.input.select();
  else if (given && !event.repeat) answerByKey(given);
  else return;
  event.preventDefault();
}

/** The second click of a double click would fall on whatever the first one put under the pointer. */
function ignoreSecondClick(event) {
  if (event.detail < 2 || !event.target.closest("button, .history input") || event.target.closest(".steps"))
    return;
  event.preventDefault();
  event.stopPropagation();
}

document.addEventListener("keydown", onKey);
document.addEventListener("click", ignoreSecondClick, true);
addEventListener("hashchange", route);
byId("skip").addEventListener("click", () => byId("main").focus());
onLayoutChange(refresh);
connect(showNewData);
load();
setUpSidebar();
route();
