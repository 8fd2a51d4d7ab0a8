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
  return characters.length > length ? characters.slice(0, length - 1).join("") + "…" : text;
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** The commonest value; of equals, the first. */
function commonest(values) {
  return [...groupBy(values, (value) => value).values()].sort((a, b) => b.length - a.length)[0][0];
}

function download(name, type, content) {
  const url = URL.createObjectURL(new Blob([content], { type }));
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60000);
}

const fileName = (...parts) =>
  parts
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
