// Whom each group or outlet quotes. The unit is the sentence, as in the exported table of speakers.

const SPEAKERS_CHARTED = 10;

/** The sentences with a speaker's words: all, or those in which the words mention a concept. */
const citedSentences = (concept) => (concept ? concept.cited : study.cited);
const bySpeaker = (sentences) => ranked(groupBy(sentences, ({ speaker }) => speaker));

function citedNote() {
  if (!DATA.hasVoices) return "Speakers were not measured: release 1.0.0 made this result. Run it again.";
  const which = DATA.knowsReported
    ? "quote or report a speaker"
    : "quote a speaker; reported speech was not measured";
  return `Counted are the sentences that ${which}. The choice of voice does not apply.`;
}

function speakersChart(about, rows, all, speakers) {
  const cells = all.filter(({ mentions }) => mentions.length).slice(0, FEW_VALUES),
    colours = coloursOf(cells);
  const drawn = rows.map((row) => {
    const marks = cells.map((cell) => shareMark(row, cell, "sentence"));
    return { name: row.name, base: marks.map(({ mentions }) => number(mentions.length)).join(" / "), marks };
  });
  const marks = drawn.flatMap((row) => row.marks);
  const texts = {
    title: `Who is quoted${about ? ` on ${about.name}` : ""}${divided() && `,${divided()}`}`,
    subtitle: `Share of the sentences that ${DATA.knowsReported ? "quote or report" : "quote"} a speaker`,
    key: cells.map((cell, n) => ({ name: `${cell.name} (${cell.base("sentence")})`, colour: colours[n] })),
    notes: [
      "Under a name stand its sentences, in the order of the key.",
      ...intervalNotes(marks),
      omitted(
        rows.length,
        speakers,
        "speakers",
        view.search ? "that fit a search" : "with the most sentences",
      ),
      omitted(cells.length, all.length, columnsNoun(), "with the most sentences"),
    ],
  };
  return dotChart(texts, drawn, ticksTo(reachOf(marks)), percent);
}

function speakersView() {
  const concept = chosenConcept(),
    about = view.about ? concept : null;
  const sentences = citedSentences(about),
    speakers = bySpeaker(sentences);
  const found = speakers.filter(([name]) => view.view !== "speakers" || isSought(name));
  const [shown, more] = paged("speakers", found, ROWS_AT_ONCE, refresh);
  const rows = shown.map(([name]) => ({
    name,
    pick: { of: "cited", speaker: name, ...(about && { about: true }) },
  }));
  const all = cellsOf(sentences),
    [cells, moreCells] = shownCells(all);
  const drawing =
    rows.length > 0 && speakersChart(about, rows.slice(0, SPEAKERS_CHARTED), all, speakers.length);
  const narrow = (on) => change({ about: on ? "1" : "", pick: "" });
  return card(
    `Who is quoted${about ? ` on ${named(about.name)}` : ""}`,
    saving(
      "speakers",
      about?.name,
      drawing,
      sentences.length > 0 && (() => allShares("speaker", all, (m) => m.speaker, "sentences")),
    ),
    h(
      "div.tools.choices",
      searchField("Find a speaker"),
      concept && tick(`Only words that mention ${named(concept.name)}`, Boolean(about), narrow, "about"),
    ),
    h("p.note", citedNote()),
    drawing
      ? [
          sharesTable("Speaker", rows, cells, new Cell("all", sentences), { noun: "sentence" }),
          more,
          moreCells,
          h("figure", drawing),
        ]
      : DATA.hasVoices && h("p", "No speaker was found."),
  );
}
