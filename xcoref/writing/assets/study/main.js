// The controls and the address bar, which holds the reader's choices so that a view can be bookmarked.

const SECTIONS = { labels: labelsSection, time: timeSection, contrast: contrastSection, speakers: speakersSection };

function controls({ concept }) {
  const option = (c) => h("option", { value: c.key, selected: c === concept && "" }, shorten(c.key, 60));
  const group = (label, list) => list.length > 0 && h("optgroup", { label }, list.map(option));
  const onchange = (event) => change({ concept: event.target.value, compare: "" });
  const units = [
    ["label", "whole labels"],
    ["word", "words in labels"],
  ];
  return [
    h(
      "label.field",
      h("span", "Concept"),
      h(
        "select",
        { "aria-label": "Concept", "data-key": "concept", onchange },
        group("Your codebook", CODED),
        group("Named in the most stories", CONCEPTS.slice(CODED.length)),
      ),
    ),
    toggle("Voice", VOICES, view.voice, (voice) => change({ voice })),
    select("Compare by", [...DIVISIONS.keys()].map((by) => [by, by]), view.by, (by) => change({ by, first: "", second: "" })),
    select("Count", units, view.unit, (unit) => change({ unit })),
    concept.coded && tick("Listed mentions only", Boolean(view.listed), (on) => change({ listed: on ? "1" : "" })),
  ];
}

function draw(parts = ["controls", "summary", ...Object.keys(SECTIONS), "terms"]) {
  const selection = currentSelection();
  const key = document.activeElement?.dataset.key;
  const scrolled = () => [...document.querySelectorAll("[data-scroll]")];
  const positions = new Map(scrolled().map((element) => [element.dataset.scroll, element.scrollTop]));
  for (const id of parts) {
    const drawer = { controls, summary, terms: termsSection, ...SECTIONS }[id];
    const possible = id === "terms" || (selection && (selection.all.mentions.length > 0 || !(id in SECTIONS)));
    fill(byId(id), possible ? drawer(selection) : []).hidden = !possible;
  }
  for (const element of scrolled()) element.scrollTop = positions.get(element.dataset.scroll) ?? 0;
  if (key) document.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

function change(choices) {
  Object.assign(view, choices);
  const chosen = Object.entries(view).filter(([name, value]) => value !== DEFAULTS[name] || name === "concept");
  history.replaceState(null, "", `#${new URLSearchParams(chosen)}`);
  // Later: a text field reports its change while it loses the focus, and cannot be replaced just then.
  setTimeout(draw);
}

/** The concept that holds most of a story's chain, for the links that come back from a story's report. */
function conceptOfChain(story, chain) {
  const count = (c) => c.mentions.filter((m) => m.article.story === story && m.chain === chain).length;
  const counts = CONCEPTS.map(count);
  return largest(counts) > 0 ? CONCEPTS[counts.indexOf(largest(counts))].key : null;
}

function route() {
  const given = new URLSearchParams(location.hash.slice(1));
  if (given.has("chain")) given.set("concept", conceptOfChain(given.get("story"), given.get("chain")) ?? "");
  const allowed = {
    concept: CONCEPTS.map((concept) => concept.key),
    voice: Object.keys(VOICE_NAMES),
    by: [...DIVISIONS.keys()],
    unit: ["label", "word"],
    period: PERIODS,
    measure: ["concept", "compared"],
    panels: ["column", "series"],
  };
  for (const [name, usual] of Object.entries(DEFAULTS)) {
    const value = given.get(name) ?? usual;
    view[name] = (allowed[name]?.includes(value) ?? true) ? value : usual;
  }
  draw();
  if (given.has("chain") && !given.get("concept")) {
    byId("summary").prepend(h("div.notice", "That concept is not followed across stories. Add it to your codebook."));
  }
}

// The links to the parts of the page leave the address alone, since it holds the choices.
document.addEventListener("click", (event) => {
  const target = event.target.closest?.('a[href^="#"]')?.getAttribute("href").slice(1);
  if (!target) return;
  event.preventDefault();
  byId(target).scrollIntoView();
  byId(target).tabIndex = -1;
  byId(target).focus({ preventScroll: true });
});
addEventListener("hashchange", route);
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
restoreDecisions();
route();
