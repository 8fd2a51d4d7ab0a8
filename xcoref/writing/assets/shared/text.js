// Numbers, names and lists.

const NUMBER = new Intl.NumberFormat("en");
const number = (value) => NUMBER.format(value);
const plural = (count, noun, many = `${noun}s`) => `${number(count)} ${count === 1 ? noun : many}`;
const percent = (share) => `${(100 * share).toFixed(share > 0 && share < 0.0095 ? 1 : 0)}%`;
const decimal = (value) => (value > 0 && value < 0.1 ? value.toPrecision(1) : value.toFixed(1));
const sum = (values) => values.reduce((a, b) => a + b, 0);
const largest = (values) => values.reduce((a, b) => Math.max(a, b), 0);
const ascending = (a, b) => (a < b ? -1 : +(a > b));
const unique = (items) => [...new Set(items)];

/** Items by key. `keyOf` may give a list of keys for one item. */
function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const keys = keyOf(item);
    for (const key of Array.isArray(keys) ? keys : [keys]) {
      if (groups.has(key)) groups.get(key).push(item);
      else groups.set(key, [item]);
    }
  }
  return groups;
}

/** The entries of `groupBy`: the largest first, and equals by their keys. */
const bySize = (groups) => [...groups].sort((a, b) => b[1].length - a[1].length || ascending(a[0], b[0]));

const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const oneLine = (text) => text.trim().replace(/\s+/g, " ");

function shorten(text, length) {
  const characters = [...text];
  if (characters.length <= length) return text;
  // At the end of a word, unless that loses too much.
  return characters
    .slice(0, length)
    .join("")
    .replace(/\s\S{0,12}$|.$/su, "…");
}

/** Short forms of names that still differ: those that begin alike also show where they part. */
function distinctNames(names, length) {
  const heads = groupBy(unique(names), (name) => shorten(name, length));
  const short = names.map((name) => {
    const alike = heads.get(shorten(name, length));
    if (alike.length === 1) return shorten(name, length);
    let parting = 0;
    while (alike.every((other) => other[parting] === name[parting])) parting++;
    const from = name.slice(0, parting).search(/[\p{L}\p{N}]{0,10}$/u);
    return `${shorten(name, length >> 1)} ${shorten(name.slice(from), length >> 1)}`.trim();
  });
  const owners = groupBy(names.keys(), (n) => short[n]);
  return short.map((name, n) => (owners.get(name).length > 1 ? names[n] : name));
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
    .flatMap((part) => part.split(/(?<=(?:^|\s)(?:\S{28})+)(?=\S)/))
    .flatMap((part, n) => (n ? [h("wbr"), part] : part));

/** Text without what people type differently: case, accents, hyphens, quotation marks and a leading article. */
const searchable = (text) =>
  oneLine(
    text
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\u0300-\u036f\u00ad\u200b\ufeff"“”„«»]/g, "")
      .replace(/[‘’‚ʼ]/g, "'")
      .replace(/'s\b|\B'|'\B/g, "")
      .replace(/[-‐-―]/g, " "),
  ).replace(/^(the|an?) /, "");

const RULER = document.createElement("canvas").getContext("2d");

function textWidth(text, font) {
  RULER.font = font;
  return RULER.measureText(text).width;
}

const GROUP_SIDES = [/left|liberal/i, /cent(re|er)|middle|neutral/i, /right|conservative/i];

/** Sorts the names of groups: left before centre and right, and then any others by the alphabet. */
function leftToRight(a, b) {
  const lean = (group) => {
    const [left, centre, right] = GROUP_SIDES.map((word) => word.test(group));
    const far = centre || /lean/i.test(group) ? 1 : /far/i.test(group) ? 3 : 2;
    return left || centre || right ? (right - left) * far : 4;
  };
  return lean(a) - lean(b) || a.localeCompare(b, "en", { numeric: true });
}
