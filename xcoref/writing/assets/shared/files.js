// Saving a file from the page.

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
  const cell = (value) => (typeof value === "string" ? text(value) : value == null ? "" : +value.toFixed(4));
  download(`${name}.csv`, "text/csv", `\ufeff${rows.map((row) => row.map(cell).join(",")).join("\r\n")}\r\n`);
}

/** What release 1.1.0 or 1.0.0 left in this browser: pairs of a key that starts with `prefix` and its value. */
function leftInBrowser(prefix) {
  try {
    return Object.entries(localStorage).flatMap(([key, text]) => {
      try {
        return key.startsWith(prefix) ? [[key, JSON.parse(text) ?? {}]] : [];
      } catch {
        return [];
      }
    });
  } catch {
    return []; // storage is off, so it holds nothing
  }
}
