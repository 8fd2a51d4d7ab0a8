// What the reader has chosen to see. The address holds it, so a reload, a bookmark and Back all keep it.

const CHOICES = {
  voice: "both",
  by: "outlet",
  measure: "count",
  rows: "wording",
  terms: "label",
  order: "article",
  judged: "yes",
  underline: "no",
  review: "wordings", // pronouns are often uncertain, but change no count of wordings
  scope: "all",
  panes: "", // the positions of the articles that stand side by side
  back: "", // the address of the study's view that led here
};

// A filter chooses a concept's sentences by any of these, and by the key of a `column`.
const FILTERS = {
  wording: (mention, value) => mention.form.wording === value,
  label: (mention, value) => mention.form.label === value,
  noun: (mention, value) => mention.form.noun === value,
  modifier: (mention, value) => mention.form.modifiers.includes(value),
  tone: (mention, value) => mention.tone === value,
  portrayal: (mention, value) => mention.portrayal === value,
  referent: (mention, value) => mention.referent?.id === value,
  pronoun: () => true,
};

const view = {
  ...CHOICES,
  name: "overview",
  chain: null,
  filter: {},
  found: null, // the mention that the address names
  seeking: false, // whether to scroll to it, once
  opened: new Set(), // the referents whose tables are open
};

/** The ids of the sieves' own chains mean nothing to the app. */
const canEdit = () => Boolean(app) && view.judged === "yes";

/** Pronouns pass only a filter that asks for them. */
const passes = (mention, filter) =>
  mention.form.pronoun === "pronoun" in filter &&
  Object.entries(filter).every(([name, value]) => FILTERS[name]?.(mention, value) ?? true);

const isHeard = (mention) => view.voice === "both" || mention.voice === view.voice;
/** The mentions in the chosen voice. */
const heard = (mentions) => (view.voice === "both" ? mentions : mentions.filter(isHeard));
/** The mentions that every count on this page and the study's rests on. */
const counted = (mentions) => withoutPronouns(heard(mentions));

/** The chains with their counts in the chosen voice, the largest first. */
const sizedChains = () =>
  story.ranked
    .map((chain) => ({ chain, size: counted(chain.mentions).length }))
    .sort((a, b) => b.size - a.size);
const mainChains = () => sizedChains().filter(({ size }) => size > 1);

/** What a chart must say about the choices that shaped it. */
function scopeNote() {
  const judge =
    DATA.sieved &&
    (view.judged === "yes" ? `, judged by ${DATA.judge.model}` : ", without the judge or corrections");
  return `Counting ${VOICE_NAMES[view.voice]}${judge || ""}. Pronouns are left out.`;
}

/** A name that no other table or chart of this page saves under. */
const figureName = (...parts) =>
  fileName(
    ...parts,
    `by ${columnNoun()}`,
    view.voice !== "both" && `${view.voice} voice`,
    view.judged === "no" && "no judge",
  );

/** #view/chain/mention?choices. The chosen wording goes along as far as the concept does. */
function address(name, chain = view.chain, mention = null, changes = {}) {
  const chosen = Object.keys(CHOICES).map((key) => [key, changes[key] ?? view[key]]);
  const query = new URLSearchParams([
    ...chosen.filter(([key, value]) => value !== CHOICES[key]),
    ...Object.entries(chain === view.chain && (!mention || mention === view.found) ? view.filter : {}),
  ]);
  const path = [name, chain && encodeURIComponent(chain.id), mention?.id]
    .filter((part) => part != null)
    .join("/");
  return `#${path}${`${query}` && `?${query}`}`;
}

function set(changes) {
  if ("by" in changes) delete view.filter.column;
  Object.assign(view, changes);
  if ("judged" in changes) load();
  refresh();
}

/** A row of buttons that chooses `view[name]`. */
const switcher = (title, name, options) =>
  toggle(title, options, view[name], (value) => set({ [name]: value }));
const firstOf = (name, items, step, onPaper) => paged(name, items, step, refresh, onPaper);

const dot = (chain) => h("span.dot", { "data-type": typeOf(chain), title: typeOf(chain) });
const chainLink = (chain) => [dot(chain), h("a", { href: address("concept", chain) }, named(chain.name))];

/** Lets the arrow keys walk from a search box through its results, and Enter take the first match. */
function arrowKeys(input, list) {
  const walk = (event) => {
    const items = [input, ...list.querySelectorAll("a, button")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) items[items.indexOf(event.target) + step]?.focus();
    else if (event.key === "Enter" && event.target === input) input.value.trim() && items[1]?.click();
    else return;
    event.preventDefault();
  };
  input.addEventListener("keydown", walk);
  list.addEventListener("keydown", walk);
}
