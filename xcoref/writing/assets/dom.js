// Building the page. Text only ever becomes text nodes and attribute values, never markup.

/** An element such as h("p.note", {title}, "text"). Children may be nested lists; false ones are skipped. */
function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) {
      if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
      else if (value !== false && value != null) element.setAttribute(name, value);
    }
  }
  return fill(element, children);
}

function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child !== false && child != null) element.append(child);
  }
  return element;
}

const byId = (id) => document.getElementById(id);
const NUMBER = new Intl.NumberFormat("en");
const number = (value) => NUMBER.format(value);
const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const sum = (values) => values.reduce((a, b) => a + b, 0);
const largest = (values) => values.reduce((a, b) => Math.max(a, b), 0);
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

// White space as Python's str.split sees it.
const SPACE = /[\t-\r\x1c-\x20\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+/g;
const oneLine = (text) => text.split(SPACE).filter(Boolean).join(" ");

function shorten(text, length) {
  const characters = [...text];
  if (characters.length <= length) return text;
  // At the end of a word, unless that loses too much.
  return characters
    .slice(0, length)
    .join("")
    .replace(/\s\S{0,12}$|.$/su, "…");
}

// Hebrew, Arabic and their neighbours would reorder the words and numbers around them.
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u202b\u202e\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const isolate = (text) => (RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text);
/** A name or wording from the articles, fit to stand among our own words. */
const named = (text, length = 60) => isolate(shorten(text, length));
const quoted = (text, length = 60) => `“${named(text, length)}”`;
const isolateQuotes = (text) => text.replace(/“([^”]*)”/g, (_, inner) => `“${isolate(inner)}”`);

/** Text that may break before a dot or slash, and within a run of letters only if no word is so long. */
const breakable = (text) =>
  text
    .split(/(?<=\w{3})(?=[./]\w\w)/)
    .flatMap((part) => part.split(/(?<=^\S{28})(?=\w)/))
    .flatMap((part, n) => (n ? [h("wbr"), part] : part));

const unique = (items) => [...new Set(items)];
const inOrder = (mentions) => [...mentions].sort((a, b) => a.id - b.id);

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Each value with its count: the commonest first, and of equals the earliest. */
function tally(values) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

const commonest = (values) => tally(values)[0][0];

function download(name, type, content) {
  const url = URL.createObjectURL(new Blob([content], { type }));
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60000);
}

const fileName = (...parts) =>
  parts
    .filter(Boolean)
    .map((part) => shorten(part, 40))
    .join("-")
    .replace(/[^\p{L}\p{N}]+/gu, "-");

/** Saves rows as the exports do: with a byte-order mark, and an apostrophe before what Excel would run. */
function saveCsv(name, rows) {
  const text = (cell) => `"${cell.replace(/^'*[=+\-@\t\r]/, "'$&").replaceAll('"', '""')}"`;
  const lines = rows.map((row) =>
    row.map((cell) => (typeof cell === "string" ? text(cell) : cell)).join(","),
  );
  download(`${name}.csv`, "text/csv", `\ufeff${lines.join("\r\n")}\r\n`);
}
