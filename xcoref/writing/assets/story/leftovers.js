// Corrections that a report of release 1.1.0 or 1.0.0 kept in this browser, and that no file holds yet.

/** Pairs of a key in the browser's storage and its unsaved corrections of this story. */
function leftovers() {
  const inResult = new Map(DATA.corrections.map(({ id, off }) => [id, Boolean(off)]));
  const namesAnArticle = (text) => story.articles.some(({ id }) => text.includes(`[${JSON.stringify(id)},`));
  const isWanted = (record) =>
    record?.action &&
    Boolean(record.off) !== (inResult.get(record.id) ?? true) &&
    (record.story === DATA.topic || namesAnArticle(JSON.stringify(record)));
  const unsaved = (key, { record, saved, edits }) => {
    if (!Array.isArray(edits)) return saved?.off === Boolean(record?.off) ? [] : [record];
    return saved
      ? []
      : edits.map((one, n) => ({ ...one?.record, id: `${key.slice(-8)}${String(n).padStart(4, "0")}` }));
  };
  return leftInBrowser("xcoref:")
    .map(([key, item]) => [key, unsaved(key, item).filter(isWanted)])
    .filter(([, records]) => records.length);
}

function leftoverNotice() {
  const found = leftovers(),
    corrections = found
      .flatMap(([, records]) => records)
      .sort((a, b) => ascending(a.made ?? "", b.made ?? ""));
  const save = () => {
    const file = { format_version: 2, topic: DATA.topic, saved: new Date().toISOString(), corrections };
    download("corrections.json", "application/json", `${JSON.stringify(file, null, 2)}\n`);
  };
  const discard = () => {
    for (const [key] of found) localStorage.removeItem(key);
    refresh();
  };
  const askFirst = () =>
    openDialog(
      "",
      "Discard the unsaved corrections?",
      h("p", "This cannot be undone."),
      button("Discard", closing(discard)),
    );
  return (
    found.length > 0 &&
    h(
      "p.notice.leftovers.screen-only",
      `This browser holds ${plural(corrections.length, "unsaved correction")} from an earlier release, which this page does not count. `,
      "Save the file, run “xcoref open” on the results folder, and choose “Add from a file…” under Corrections. ",
      button("Save corrections.json", save, ".link"),
      button("Discard them…", askFirst, ".link"),
    )
  );
}
