// What the user has chosen to see, and the controls that the views share.

// These outlast a reload.
const CHOICES = {
  by: "outlet",
  measure: "count",
  rows: "wordings",
  terms: "labels",
  order: "article",
  voice: "both",
  judged: true,
  allMentions: false,
  review: "wordings", // pronouns are often uncertain, but change no count of wordings
  reviewAll: true,
  panes: null, // the ids of the articles that the user chose to see side by side
};

const view = {
  ...CHOICES,
  name: "overview",
  chain: null,
  lastMention: null, // of that chain, to follow if a correction dissolves it
  filter: null, // {label, mentions}: the sentences chosen in a table or chart
  found: null, // the mention that the address names
  sought: null, // a mention to scroll to, once
  shown: {}, // how far each long list is open
  opened: new Set(), // the referents whose tables are open
  printing: false,
};

const PRINTED_ROWS = 600;
const CHOICES_KEY = `xcoref-view:${location.pathname}`;

function storeChoices() {
  try {
    sessionStorage.setItem(CHOICES_KEY, JSON.stringify(view, Object.keys(CHOICES)));
  } catch {
    // storage is off, so the choices last until the page is closed
  }
}

/** A rerun may have taken away what was chosen. */
function restoreChoices() {
  try {
    Object.assign(view, JSON.parse(sessionStorage.getItem(CHOICES_KEY)));
  } catch {
    return;
  }
  if (!comparisons().some(([by]) => by === view.by)) view.by = "outlet";
  if (!HAS_QUOTATIONS) view.voice = "both";
  if (DATA.layouts.length < 2) view.judged = true;
  view.panes = view.panes?.filter((id) => ARTICLE_BY_ID.has(id));
  if (!view.panes?.length) view.panes = null;
}

const VOICES = { both: "Both voices", own: "Outlet’s own voice", quoted: "Quotations" };
const isHeard = (mention) => view.voice === "both" || mention.quoted === (view.voice === "quoted");
/** The mentions in the chosen voice. */
const heard = (mentions) => (view.voice === "both" ? mentions : mentions.filter(isHeard));

/** The chains with a mention in the chosen voice, the one with most first. */
function heardChains() {
  const sized = story.ranked.map((chain) => ({ chain, size: heard(chain.mentions).length }));
  return sized.filter(({ size }) => size).sort((a, b) => b.size - a.size);
}

/** What a figure or a file must say about the choices that shaped it. */
const lensNotes = () =>
  [
    { own: "outlets’ own voice only", quoted: "quotations only" }[view.voice],
    DATA.layouts.length > 1 && (view.judged ? `judged by ${DATA.judge.model}` : "without the judge"),
  ].filter(Boolean);

/** A name that no other table or chart of this page saves under. */
const figureName = (...parts) =>
  fileName(
    ...parts,
    `by ${byLabel()}`,
    view.voice !== "both" && `${view.voice} voice`,
    !view.judged && "no judge",
  );

const address = (name, chain = view.chain, mention = null) =>
  `#${name}${chain ? `/${encodeURIComponent(chain.id)}` : ""}${mention ? `/${mention.id}` : ""}`;
const chainLink = (chain) => [dot(chain), h("a", { href: address("concept", chain) }, named(chain.name))];
const dot = (chain) => h("span.dot", { "data-type": typeOf(chain), title: typeOf(chain) });
const heading = (title, ...tools) => h("div.heading", title, h("div.tools", tools));
const card = (title, tools, ...content) => h("section.card", heading(h("h2", title), tools), content);

/** A button. Its `key` lets it keep the focus when the view is drawn again. */
const button = (label, onclick, style = "", key = label) =>
  h(`button${style}`, { onclick, "data-key": key }, label);

function set(changes) {
  Object.assign(view, changes);
  if ("judged" in changes) rebuild();
  storeChoices();
  refresh();
}

/** A row of buttons that chooses `view[name]`. */
function switcher(title, name, options) {
  return h(
    "div.switch",
    { role: "group", "aria-label": title },
    options.map(([value, label]) => {
      const attributes = { "aria-pressed": String(view[name] === value), "data-key": `${name} ${value}` };
      return h("button", { ...attributes, onclick: () => set({ [name]: value }) }, label);
    }),
  );
}

const byLabel = () => (view.by === "outlet" && !DATA.outletsNamed ? "article" : view.by);

function comparisons() {
  const options = [["outlet", DATA.outletsNamed ? "Outlet" : "Article"]];
  if (DATA.grouped) options.push(["group", "Group"]);
  if (new Set(ARTICLES.map(({ outlet }) => outlet)).size < ARTICLES.length)
    options.push(["article", "Article"]);
  return options;
}

const comparisonSwitcher = () => comparisons().length > 1 && switcher("Compare by", "by", comparisons());

/** The first items of a long list, and a button that shows more. On paper, a note stands for the button. */
function paged(name, items, step, onPaper = 0) {
  const shown = Math.max(view.shown[name] ?? step, view.printing ? onPaper : 0),
    rest = items.length - shown;
  const onclick = () => set({ shown: { ...view.shown, [name]: shown + 4 * step } });
  const label = rest > 4 * step ? `Show ${4 * step} more of ${number(rest)}` : `Show the other ${rest}`;
  const note = h("p.note.print-only", `The first ${number(shown)} of ${number(items.length)} are printed.`);
  return [items.slice(0, shown), rest > 0 && [button(label, onclick, ".more", `more ${name}`), note]];
}

function listing(name, headers, rows, step = 25) {
  const [shown, more] = paged(name, rows, step, PRINTED_ROWS);
  const cell = (tag, value, n) =>
    h(
      typeof rows[0]?.[n] === "number" ? `${tag}.number` : tag,
      typeof value === "number" ? number(value) : value,
    );
  const head = h(
    "thead",
    h(
      "tr",
      headers.map((header, n) => cell("th", header, n)),
    ),
  );
  const body = h(
    "tbody",
    shown.map((row) =>
      h(
        "tr",
        row.map((value, n) => cell("td", value, n)),
      ),
    ),
  );
  return [h("div.scroll", h("table.listing", head, body)), more];
}

/** A key from 0 to the highest value. `depth` gives the shade of each share of that value. */
function legend(text, depth = Math.sqrt) {
  const stops = Array.from({ length: 21 }, (_, n) => shade(depth(n / 20)).fill);
  const ramp = `background:linear-gradient(to right,${stops})`;
  return h("div.legend", "0", h("i", { style: ramp }), text);
}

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

let toastTimer;
function toast(...content) {
  fill(byId("toast"), h("div", content));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(byId("toast")), 7000);
}
