// Building the page. Text only ever becomes text nodes and attribute values, never markup.

/** An element such as h("p.note", {title}, "text"). Children may be nested lists; false ones are skipped. */
function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  return build(element, children);
}

const svg = (tag, ...children) => build(document.createElementNS("http://www.w3.org/2000/svg", tag), children);

function build(element, children) {
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) {
      if (value === false || value == null) continue;
      if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
      else element.setAttribute(name, value);
    }
  }
  return fill(element, children);
}

function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child !== false && child != null) element.append(child);
  return element;
}

const byId = (id) => document.getElementById(id);
const NUMBER = new Intl.NumberFormat("en");
const number = (value) => NUMBER.format(value);
const plural = (count, noun, many = `${noun}s`) => `${number(count)} ${count === 1 ? noun : many}`;
const percent = (share) => `${(100 * share).toFixed(share > 0 && share < 0.0095 ? 1 : 0)}%`;
const largest = (values) => values.reduce((a, b) => Math.max(a, b), 0);
const inOrder = (a, b) => (a < b ? -1 : +(a > b));

function shorten(text, length) {
  const characters = [...text];
  return characters.length > length ? characters.slice(0, length - 1).join("") + "…" : text;
}

/** Items by key. `keysOf` may give several keys for one item. */
function groupBy(items, keysOf) {
  const groups = new Map();
  for (const item of items) {
    for (const key of [keysOf(item)].flat()) {
      if (groups.has(key)) groups.get(key).push(item);
      else groups.set(key, [item]);
    }
  }
  return groups;
}

const bySize = (groups) => [...groups].sort((a, b) => b[1].length - a[1].length || inOrder(a[0], b[0]));

/** `options` are pairs of a value and its name. */
function select(title, options, chosen, choose) {
  const items = options.map(([value, name]) => h("option", { value, selected: value === chosen && "" }, name));
  const attributes = { "aria-label": title, "data-key": title, onchange: (e) => choose(e.target.value) };
  return h("label.field", h("span", title), h("select", attributes, items));
}

function toggle(title, options, chosen, choose) {
  const buttons = options.map(([value, name]) =>
    h("button", { "aria-pressed": `${value === chosen}`, "data-key": name, onclick: () => choose(value) }, name),
  );
  return h("fieldset.field", h("legend", title), h("div.switch", buttons));
}

function tick(name, checked, choose, key = name) {
  const attributes = { type: "checkbox", checked: checked && "", "data-key": `tick ${key}` };
  return h("label.tick", h("input", { ...attributes, onchange: (e) => choose(e.target.checked) }), name);
}

const button = (name, onclick, key = name) => h("button", { onclick, "data-key": key }, name);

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
  const cell = (value) => (typeof value === "string" ? text(value) : value == null ? "" : +value.toFixed(4));
  download(`${name}.csv`, "text/csv", `\ufeff${rows.map((row) => row.map(cell).join(",")).join("\r\n")}\r\n`);
}
