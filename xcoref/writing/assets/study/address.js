// The reader's choices. The address holds them, so a view can be bookmarked, and survives a visit to a story.

const view = {};

function defaults() {
  const { concepts, divisions, periods } = study;
  const usual = ["year", "quarter", "month", "week"].find(
    (name) => periods.get(name)?.values.length >= (name === "quarter" ? 9 : 4),
  );
  return {
    view: "findings",
    concept: concepts.find(({ leads }) => leads)?.key ?? "",
    voice: "both",
    listed: "",
    by: [...divisions.keys()][0],
    unit: "label",
    label: "", // the chosen wording
    search: "",
    compare: "",
    period: usual ?? [...periods.keys()][0] ?? "",
    measure: "concept",
    panels: "column",
    stance: "balance",
    about: "",
    first: "",
    second: "",
    pick: "", // the open sentences, as JSON
  };
}

/** Takes the choices that this study allows. An edit may have removed a concept. */
function settle(choices) {
  const allowed = {
    view: [...VIEWS.keys()],
    concept: study.concepts.map(({ key }) => key),
    voice: DATA.hasVoices ? Object.keys(VOICE_NAMES) : [],
    listed: ["1"],
    by: [...study.divisions.keys()],
    unit: ["word"],
    period: [...study.periods.keys()],
    measure: Object.keys(MEASURES),
    panels: ["series"],
    stance: Object.keys(STANCES),
  };
  for (const [name, usual] of Object.entries(defaults())) {
    const value = choices[name] ?? usual;
    view[name] = (allowed[name]?.includes(value) ?? true) ? value : usual;
  }
  if (choices.concept && view.concept !== choices.concept) Object.assign(view, FRESH);
}

const FRESH = { label: "", search: "", compare: "", pick: "" }; // what another concept does not inherit

/** The address, without its "#", of the present view with some changes. */
function addressOf(changes = {}) {
  const usual = defaults(),
    other = changes.concept && changes.concept !== view.concept;
  const choices = Object.entries({ ...view, ...(other && FRESH), ...changes });
  return `${new URLSearchParams(choices.filter(([name, value]) => value !== usual[name] || name === "concept"))}`;
}

const choicesIn = (address) => Object.fromEntries(new URLSearchParams(address));

function change(changes) {
  settle(choicesIn(addressOf(changes)));
  history.replaceState(null, "", `#${addressOf()}`);
  redraw(draw);
}

/** A link to another view. The browser's Back button returns from it. */
const viewLink = (content, changes, attributes = {}) =>
  h("a", { href: `#${addressOf({ search: "", ...changes })}`, ...attributes }, content);

/** The address of a view of a story's page, which leads back here. */
const storyAddress = (story, part = "overview") =>
  `${story.report}#${part}?voice=${view.voice}&back=${encodeURIComponent(addressOf())}`;

/** The choices for a link from a story's chain: the concept that has its chosen mention, or most of the chain. */
function arrival({ story, chain, mention, label = "" }) {
  const parts = study.concepts.map((concept) => {
    const own = concept.mentions.filter((m) => m.article.story.name === story && m.chain === chain);
    return { concept, size: own.length, hasIt: own.some((m) => `${m.id}` === mention || m.label === label) };
  });
  const [best] = parts.filter(({ size }) => size).sort((a, b) => b.hasIt - a.hasIt || b.size - a.size);
  if (!best) return null;
  const chosen = best.concept.mentions.some((m) => m.label === label) && {
    label,
    pick: JSON.stringify({ label }),
  };
  return { ...FRESH, view: "labels", concept: best.concept.key, unit: "label", ...chosen };
}

function route() {
  const given = choicesIn(location.hash.slice(1)),
    before = view.view;
  const found = "chain" in given ? arrival(given) : {};
  settle({ ...given, ...found });
  if (location.hash) history.replaceState(null, "", `#${addressOf()}`);
  listLengths.clear();
  redraw(draw);
  if (view.view !== before) scrollTo(0, 0);
  if (!found) toast("That concept is not followed across stories. Add it to your codebook.");
}
