// Whom each outlet quotes.

const NO_SPEAKER = "Speaker not named";

/** A heat map of speakers. `all` counts each quoted sentence once; otherwise each mention counts. */
function speakersCard(mentions, { all }) {
  const said = mentions.filter(({ quoted, scareQuoted }) => quoted && !scareQuoted);
  if (!said.length || view.voice === "own") return false;
  const sentence = (m) => (all ? `${m.article.index} ${m.sentenceStart}` : m.id);
  const groups = [...groupBy(said, ({ speaker }) => speaker)]
    .map(([speaker, own]) => ({
      speaker,
      label: speaker || NO_SPEAKER,
      mentions: [...groupBy(own, sentence).values()].map(([first]) => first),
    }))
    .sort((a, b) => !a.speaker - !b.speaker || b.mentions.length - a.mentions.length);
  const { columns, split, more: moreColumns } = shownColumns("speakers", COLUMN_LIMIT);
  const [shown, more] = paged("speakers", groups, 8, PRINTED_ROWS);
  const highest = largest(shown.flatMap((group) => split(group.mentions).map((part) => part.length)));
  const read = (label, part) => () =>
    openDialog(
      ".sheet",
      label,
      h(
        "ul.sentences.narrow",
        part.slice(0, 200).map((mention) => sentenceRow(mention)),
      ),
      part.length > 200 && h("p.note", `The first 200 of ${number(part.length)}.`),
    );
  const line =
    ({ label, mentions }) =>
    (band) => {
      const parts = split(mentions);
      const cell = (n) =>
        parts[n].length
          ? h(
              "td.cell",
              { style: shadeStyle(Math.sqrt(parts[n].length / highest)) },
              h(
                "button.plain",
                { onclick: read(`${named(label)}, ${named(columns[n].label)}`, parts[n]) },
                number(parts[n].length),
              ),
            )
          : h("td.cell");
      const head = h(
        "th",
        { scope: "row" },
        h("button.plain", { onclick: read(named(label), mentions) }, named(label)),
      );
      return h("tr", head, band.map(cell), h("td.total", number(mentions.length)), h("td.act"));
    };
  const name = all ? figureName(DATA.topic, "speakers") : figureName(view.chain.name, "speakers");
  const save = () =>
    saveCsv(
      name,
      countRows("speaker", groups).map(([label, , ...figures]) => [label, ...figures]),
    );
  const section = card(
    all ? `Whom each ${byLabel()} quotes` : "Who is quoted on it",
    button("Save CSV", save, "", "speakers csv"),
    legend(plural(highest, all ? "quoted sentence" : "quoted mention")),
    heatTables(columns, "Speaker", shown.map(line), []),
    h("div.buttons", more, moreColumns),
  );
  section.classList.add("speakers");
  return section;
}
