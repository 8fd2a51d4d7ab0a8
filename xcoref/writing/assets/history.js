// The list of corrections, and what the user must know about where they are kept.

function correctionRow(record, n) {
  const remarks = work.replay.remarks.get(n + 1),
    summary = capitalised(describe(record));
  const state = isUnsaved(record)
    ? h("span.badge.warn", "unsaved")
    : !record.off && h("span.badge", differsFromRun(record) ? "saved, not yet in a run" : "in the run");
  const attributes = {
    type: "checkbox",
    checked: !record.off && "",
    "data-key": `switch ${record.id}`,
    onclick: () => switchCorrection(record),
  };
  return h(
    record.off ? "li.off" : "li",
    h("label", h("input", attributes), h("span", summary)),
    h("span.marks", record.off && h("span.badge.voice", "off"), state),
    record.note && h("p.note", record.note),
    remarks && h("p.notice", `This ${isolateQuotes(remarks.join("; "))}.`),
  );
}

function correctionsView() {
  const count = work.corrections.length,
    unsaved = work.corrections.filter(isUnsaved).length;
  const tool = (label, act, enabled) =>
    Object.assign(
      button(label, () => act()),
      { disabled: !enabled },
    );
  return [
    heading(
      h("h1", "Your corrections"),
      tool("Undo", undo, lastStep()),
      tool("Redo", redo, work.undone.length),
      count > 0 && button("Save corrections.json", saveCorrections, ".primary"),
    ),
    h(
      "p.facts",
      unsaved
        ? `${plural(unsaved, "change")} not saved to a file yet. Your other files do not have them.`
        : "Nothing is unsaved. Untick a correction to switch it off.",
    ),
    h(
      "section.card",
      count
        ? h("ol.history", work.corrections.map(correctionRow))
        : h(
            "p",
            "None yet. Open a concept to rename it, merge it into another, or move or remove a wording. ",
            "“Why?” beside a sentence corrects a single mention.",
          ),
    ),
    card(
      "Make them last",
      [],
      h(
        "p",
        "Corrections show in this page at once. To bring them into every file, save them and add one flag to your command:",
      ),
      h(
        "pre",
        `xcoref run ${DATA.inCorpus ? "--corpus" : "--topic"} ARTICLES --out RESULT --corrections ${DATA.inCorpus ? "FOLDER" : "corrections.json"}`,
      ),
      h(
        "p.note",
        "They still apply after you add articles. Each save holds all the corrections above. Use the newest file, which your ",
        "browser may call “corrections (1).json”, or name a folder that holds them all.",
      ),
    ),
  ];
}

/** Shown above every view, since each means that the page and the files may disagree. */
function storageNotices() {
  const missed = work.corrections.filter(isMissedByRun),
    strays = strayCorrections();
  const failing = [...work.replay.remarks.values()].filter(
    ([remark]) => !remark.startsWith("is out of date"),
  ).length;
  const discard = () => {
    for (const { id } of missed) dropEntry(id);
    changed("The page now has the run’s corrections.");
  };
  const adopt = () => {
    for (const record of strays) putEntry({ record: { ...record, story: DATA.topic } });
    changed(`Brought in ${plural(strays.length, "correction")}.`);
  };
  const list = view.name !== "corrections" && h("a", { href: address("corrections") }, "See the list");
  return [
    [...shelf.unstored.values()].some(({ record }) => isUnsaved(record)) && [
      "This browser cannot remember your corrections. Save them before you close the page. ",
      button("Save now", saveCorrections, ".link"),
    ],
    missed.length > 0 && [
      `The last run lacks ${plural(missed.length, "correction")} that you saved earlier, so the page differs from the files. `,
      "If you did not delete any, the run was given an older file, or none. ",
      button("Save them again", saveCorrections, ".link"),
      button("Discard them", discard, ".link"),
    ],
    strays.length > 0 && [
      `This browser holds ${plural(strays.length, "unsaved correction")} from another report on these articles. `,
      button("Bring them here", adopt, ".link"),
    ],
    failing > 0 &&
      view.name === "overview" && [`${plural(failing, "correction")} did not apply in full. `, list],
  ].map((content) => content && h("p.notice.storage", content));
}
