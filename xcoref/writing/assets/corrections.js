// The user's edits: their history, and the file that names each by wordings and context instead of ids.

const FORMAT_VERSION = 1;
const STORAGE_KEY = `xcoref:${byId("data").dataset.fingerprint}`;
const work = { edits: [], saved: true, stored: true };

const squeeze = (text) => text.replace(SPACE, "").replaceAll("\ufeff", "");

/** [document, words before, mention, words after], with enough words to fit one mention of the document. */
function quote(mention) {
  const { text, id, mentions } = mention.article,
    own = squeeze(textOf(mention));
  const rivals = mentions.filter((other) => other !== mention && squeeze(textOf(other)) === own);
  for (let reach = 24; ; reach *= 2) {
    let first = Math.max(0, mention.start - reach),
      stop = Math.min(text.length, mention.end + reach);
    // Whole words, which also keeps both halves of an emoji.
    while (first > 0 && /\S/.test(text[first - 1])) first--;
    while (stop < text.length && /\S/.test(text[stop])) stop++;
    const before = text.slice(first, mention.start),
      after = text.slice(mention.end, stop);
    const fits = (other) =>
      squeeze(text.slice(0, other.start)).endsWith(squeeze(before)) &&
      squeeze(text.slice(other.end)).startsWith(squeeze(after));
    if (reach > text.length || !rivals.some(fits))
      return [id, ...[before, textOf(mention), after].map(oneLine)];
  }
}

/** Three of the mentions, from different articles if possible, so that losing an article loses little. */
function examples(mentions) {
  const spread = [...groupBy(mentions, (mention) => mention.article).values()].map((group) => group[0]);
  return [...new Set([...spread.slice(0, 3), ...mentions.slice(0, 3)])].slice(0, 3).map(quote);
}

/** How the file names a chain. The mentions being corrected are no evidence of which chain is meant. */
function reference(chain, { withWordings = false, apart = [] } = {}) {
  const corrected = new Set(apart),
    others = chain.mentions.filter((mention) => !corrected.has(mention));
  const groups = byWording(others.length ? others : chain.mentions),
    nouns = groups.filter((group) => !group.pronoun);
  const main = nouns.length ? nouns : groups;
  const wordings = main.slice(0, 10).map((group) => oneLine(textOf(group.mentions[0])));
  const quoted = main[0].mentions.length >= 3 ? main[0].mentions : main.flatMap((group) => group.mentions);
  return { name: chain.name, ...(withWordings && { wordings }), examples: examples(quoted) };
}

function mergeChains(chain, target) {
  const record = {
    action: "merge",
    chain: reference(chain, { withWordings: true }),
    into: reference(target),
  };
  commit({
    chain: chain.id,
    target: target.id,
    record,
    summary: `merge “${chain.name}” into “${target.name}”`,
  });
}

function renameChain(chain, name, type) {
  const record = {
    action: "rename",
    name,
    ...(type !== chain.type && { type }),
    chain: reference(chain, { withWordings: true }),
  };
  commit({ chain: chain.id, name, type, record, summary: `rename “${chain.name}” to “${name}”` });
}

function keepMention(mention) {
  const record = {
    action: "keep",
    mention: quote(mention),
    chain: reference(mention.chain, { apart: [mention] }),
  };
  commit({
    mentions: [mention.id],
    record,
    summary: `keep “${record.mention[2]}” in “${mention.chain.name}”`,
  });
}

const sameWording = (mention) =>
  mention.chain.mentions.filter((other) => other.form.wording === mention.form.wording);

/** Moves, splits off or removes a mention, or with `all` every mention of its chain with its wording. */
function relocate(action, mention, all, target) {
  const chain = mention.chain,
    text = oneLine(textOf(mention));
  const mentions = all ? sameWording(mention) : [mention];
  const record = {
    action,
    ...(all ? { wording: text } : { mention: quote(mention) }),
    ...(all && target && { examples: examples(mentions) }),
    from: reference(chain, { apart: mentions }),
    ...(target && { to: reference(target) }),
  };
  const what = all ? `every “${mention.form.spelling}”` : `“${text}”`;
  const summary = `${action} ${what} from “${chain.name}”${target ? ` to “${target.name}”` : ""}`;
  commit({ chain: chain.id, target: target?.id, mentions: mentions.map(({ id }) => id), record, summary });
}

function commit(edit) {
  work.edits.push({ ...edit, action: edit.record.action });
  applyEdit(work.edits.at(-1), `u${EARLIER.length + work.edits.length}`);
  rankChains();
  changed(`${capitalised(edit.summary)}.`, h("button.link", { onclick: undo }, "Undo"));
}

function replay() {
  resetChains();
  work.edits.forEach((edit, n) => applyEdit(edit, `u${EARLIER.length + n + 1}`));
  rankChains();
}

function undo() {
  const edit = work.edits.pop();
  if (!edit) return;
  replay();
  changed(`Undone: ${edit.summary}.`);
}

function changed(...message) {
  work.saved = false;
  store();
  refresh();
  toast(message);
}

function store() {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify({ edits: work.edits, saved: work.saved }));
    work.stored = true;
  } catch {
    work.stored = false; // storage is off or full: the corrections view says so
  }
}

function restore() {
  try {
    Object.assign(work, JSON.parse(localStorage.getItem(STORAGE_KEY)));
    replay();
  } catch {
    Object.assign(work, { edits: [], saved: true, stored: false });
    replay();
  }
}

/** JSON with each quote and each list of wordings on one line. */
function readable(value, indent = "") {
  if (typeof value !== "object") return JSON.stringify(value);
  const inner = `${indent}  `;
  if (!Array.isArray(value)) {
    const keys = Object.keys(value).sort((a, b) => KEY_ORDER.indexOf(a) - KEY_ORDER.indexOf(b));
    return `{\n${keys.map((key) => `${inner}"${key}": ${readable(value[key], inner)}`).join(",\n")}\n${indent}}`;
  }
  if (value.every((item) => typeof item === "string"))
    return `[${value.map((item) => readable(item)).join(", ")}]`;
  return `[\n${value.map((item) => inner + readable(item, inner)).join(",\n")}\n${indent}]`;
}

const KEY_ORDER =
  "format_version topic corrections action note name type wording mention wordings examples chain into from to".split(
    " ",
  );

function correctionsFile() {
  const corrections = [...EARLIER, ...work.edits.map((edit) => edit.record)];
  return `${readable({ format_version: FORMAT_VERSION, topic: DATA.topic, corrections })}\n`;
}

function saveCorrections() {
  download("corrections.json", "application/json", correctionsFile());
  work.saved = true;
  store();
  refresh();
}
