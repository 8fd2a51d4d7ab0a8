// Where corrections live: in the run that wrote this page, in this browser, and in the file that is saved.
// Each has a storage key of its own, under the page's path. So two tabs never overwrite each other's work,
// and a rerun into the same folder finds it.

const FORMAT_VERSION = 2;
const STORAGE_ROOT = `xcoref:${FORMAT_VERSION}:`;
const STORAGE_HERE = `${STORAGE_ROOT}${location.pathname}#`;
// Tells this run's page from any other, even one with the same content.
const RUN_STAMP = `${byId("data").dataset.fingerprint} ${document.lastModified}`;
const IN_RUN = new Map(DATA.correctionIds.map((id, n) => [id, { ...DATA.settings.corrections[n], id }]));

// An entry is {record, saved}. `saved` is {stamp, off}: on which page it was last saved, and in which state.
const shelf = { entries: new Map(), unstored: new Map(), items: [] };

function storedItems() {
  try {
    return Object.entries(localStorage).flatMap(([key, text]) => {
      try {
        return key.startsWith("xcoref:") ? [[key, JSON.parse(text) ?? {}]] : [];
      } catch {
        return [];
      }
    });
  } catch {
    return []; // storage is off; `putEntry` notices, and the page says so
  }
}

/** Whether a correction was made on one of these articles. One folder may hold different stories in turn. */
function touchesThisStory(record) {
  const parts = [record, record.chain, record.into, record.from, record.to].filter(Boolean);
  return parts.some(({ mentions, examples }) =>
    mentions ? mentions.some((row) => ARTICLE_BY_KEY.has(row[1])) : quotedMentions(examples).length,
  );
}

function loadEntries() {
  const mine = ({ record }) =>
    IN_RUN.has(record.id) || record.story === DATA.topic || touchesThisStory(record);
  shelf.items = storedItems();
  const stored = shelf.items.filter(
    ([key, entry]) => key.startsWith(STORAGE_HERE) && entry.record && mine(entry),
  );
  shelf.entries = new Map([...stored.map(([, entry]) => [entry.record.id, entry]), ...shelf.unstored]);
}

function putEntry(entry) {
  const { id } = entry.record;
  shelf.entries.set(id, entry);
  try {
    localStorage.setItem(STORAGE_HERE + id, JSON.stringify(entry));
    shelf.unstored.delete(id);
  } catch {
    shelf.unstored.set(id, entry);
  }
}

function dropEntry(id) {
  shelf.entries.delete(id);
  shelf.unstored.delete(id);
  try {
    localStorage.removeItem(STORAGE_HERE + id);
  } catch {
    // it was never stored
  }
}

const isNewer = (record, other) => !other || (record.changed ?? "") > (other.changed ?? "");
const savedNow = (record) => ({ record, saved: { stamp: RUN_STAMP, off: Boolean(record.off) } });

/** What the run has applied is saved. The browser keeps its copy, in case a later run gets an older file. */
function settleEntries() {
  loadEntries();
  for (const { record } of [...shelf.entries.values()])
    if (!isNewer(record, IN_RUN.get(record.id))) putEntry(savedNow(IN_RUN.get(record.id)));
}

/** The run's corrections in their latest versions, then the others in the order in which they were made. */
function allCorrections() {
  const all = new Map(IN_RUN),
    age = ({ record }) => `${record.made ?? ""} ${record.id}`;
  for (const { record } of [...shelf.entries.values()].sort((a, b) => (age(a) < age(b) ? -1 : 1)))
    if (isNewer(record, IN_RUN.get(record.id))) all.set(record.id, record);
  return [...all.values()];
}

const differsFromRun = ({ id, off }) =>
  Boolean(off) !== (IN_RUN.has(id) ? Boolean(IN_RUN.get(id).off) : true);

function isUnsaved(record) {
  const saved = shelf.entries.get(record.id)?.saved;
  return saved?.stamp === RUN_STAMP ? saved.off !== Boolean(record.off) : differsFromRun(record);
}

/** Saved on an earlier page, yet absent from this run: deleted from the file, or the file was an old one. */
function isMissedByRun(record) {
  const saved = shelf.entries.get(record.id)?.saved;
  return (
    Boolean(saved) && saved.stamp !== RUN_STAMP && saved.off === Boolean(record.off) && differsFromRun(record)
  );
}

/** Unsaved corrections of these articles from a report in another folder, or from one of release 1.0.0. */
function strayCorrections() {
  const records = shelf.items.flatMap(([key, item]) => {
    if (item.saved || key.startsWith(STORAGE_HERE)) return [];
    const id = (n) => `${key.slice(-8)}${String(n).padStart(4, "0")}`;
    return item.edits?.map(({ record }, n) => ({ ...record, id: id(n) })) ?? item.record ?? [];
  });
  return records.filter(
    (r) => !r.off && !IN_RUN.has(r.id) && !shelf.entries.has(r.id) && touchesThisStory(r),
  );
}

const KEY_ORDER = `format_version topic saved corrections action off note name type wording referent mention
  wordings examples size made_by chain into from to mentions brought elsewhere id story made changed`.split(
  /\s+/,
);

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

function saveCorrections() {
  loadEntries();
  const corrections = allCorrections();
  const file = { format_version: FORMAT_VERSION, topic: DATA.topic, saved: now(), corrections };
  download("corrections.json", "application/json", `${readable(file)}\n`);
  for (const record of corrections) if (shelf.entries.has(record.id)) putEntry(savedNow(record));
  rebuild();
  refresh();
}

let lastMoment = 0;

/** The time, but later than every correction, so that their order holds even if the clock is put back. */
function now() {
  lastMoment ||= largest(allCorrections().map(({ made, changed }) => Date.parse(changed ?? made) || 0));
  lastMoment = Math.max(Date.now(), lastMoment + 1);
  return new Date(lastMoment).toISOString();
}
