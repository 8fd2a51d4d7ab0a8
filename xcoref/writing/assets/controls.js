// What the user has chosen to see, and the controls that the views share.

const view = {
  name: "overview",
  chain: null,
  lastMention: null, // of that chain, to follow if a correction dissolves it
  by: "outlet",
  measure: "count",
  rows: "wordings",
  terms: "labels",
  order: "article",
  allColumns: false,
  allMentions: false,
  reviewAll: true,
  reviewPronouns: false, // they are often uncertain, but change no count of wordings
  filter: null, // {label, mentions}: the sentences chosen in a table or chart
  panes: null, // the articles shown side by side
  sought: null, // a mention to scroll to
  shown: {}, // how far each long list is open
};

const address = (name, chain = view.chain) => `#${name}${chain ? `/${encodeURIComponent(chain.id)}` : ""}`;
const dot = (chain) => h("span.dot", { "data-type": typeOf(chain), title: typeOf(chain) });
const heading = (title, ...tools) => h("div.heading", title, h("div.tools", tools));
const card = (title, tools, ...content) => h("section.card", heading(h("h2", title), tools), content);

/** A button. Its `key` lets it keep the focus when the view is drawn again. */
const button = (label, onclick, style = "", key = label) =>
  h(`button${style}`, { onclick, "data-key": key }, label);

function set(changes) {
  Object.assign(view, changes);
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

function comparisonSwitcher() {
  const options = [["outlet", DATA.outletsNamed ? "Outlet" : "Article"]];
  if (DATA.grouped) options.push(["group", "Group"]);
  if (new Set(ARTICLES.map(({ outlet }) => outlet)).size < ARTICLES.length)
    options.push(["article", "Article"]);
  return options.length > 1 && switcher("Compare by", "by", options);
}

function columnHead(column) {
  const groups = new Set(column.articles.map(({ group }) => group));
  const group = DATA.grouped && view.by !== "group" && groups.size === 1 ? `${[...groups][0]} · ` : "";
  const title = plural(column.articles.length, "article");
  return h("th", { scope: "col", title }, column.label, h("small", group + plural(column.words, "word")));
}

/** The first items of a long list, and a button that shows more. */
function paged(name, items, step) {
  const shown = view.shown[name] ?? step,
    rest = items.length - shown;
  const onclick = () => set({ shown: { ...view.shown, [name]: shown + 4 * step } });
  const label = rest > 4 * step ? `Show ${4 * step} more of ${number(rest)}` : `Show the other ${rest}`;
  return [items.slice(0, shown), rest > 0 && button(label, onclick, ".more", `more ${name}`)];
}

function listing(name, headers, rows, step = 25) {
  const [shown, more] = paged(name, rows, step);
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

function legend(text, deepest = 1) {
  const ramp = `background:linear-gradient(to right,${shade(0).fill},${shade(deepest).fill})`;
  return h("div.legend", "0", h("i", { style: ramp }), text);
}

/** The chains whose name or wordings hold the query, with the wording that matched. Exact matches lead. */
function searchChains(query) {
  query = oneLine(query)
    .toLowerCase()
    .replace(/^(the|an?) (?=\S)/, "");
  if (!query) return story.ranked.map((chain) => ({ chain }));
  const forms = new Set(FORMS.filter((form) => form.search.includes(query))),
    found = [];
  for (const chain of story.ranked) {
    const name = chain.name.toLowerCase(),
      matches = chain.mentions.filter(({ form }) => forms.has(form));
    const exact = matches.find(({ form }) => form.search === query);
    const through = !name.includes(query) && (exact ?? matches[0])?.form.spelling;
    if (through || name.includes(query))
      found.push({ chain, through, exact: Boolean(exact) || name === query });
  }
  return found.sort((a, b) => b.exact - a.exact);
}

/** Lets the arrow keys walk from a search box through its results, and Enter take the first. */
function arrowKeys(input, list) {
  const walk = (event) => {
    const items = [input, ...list.querySelectorAll("a, button")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) items[items.indexOf(event.target) + step]?.focus();
    else if (event.key === "Enter" && event.target === input) items[1]?.click();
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
