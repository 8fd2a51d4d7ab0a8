// Whom each outlet quotes, and whose words it reports without quotation marks.

const NO_SPEAKER = "Speaker not named";
// As in the export of speakers, which has no row for those without a name.
const isQuotation = ({ quoted, scareQuoted, speaker }) => quoted && (Boolean(speaker) || !scareQuoted);

/** The first mention of each sentence that a speaker is quoted or reported in; a quotation where it has both. */
function sourcedSentences(mentions) {
  const sourced = mentions.filter((mention) => isQuotation(mention) || mention.reported);
  const sentences = groupBy(
    sourced,
    ({ article, sentenceStart, speaker }) => `${article.index} ${sentenceStart} ${speaker}`,
  );
  return [...sentences.values()].map((own) => own.find(isQuotation) ?? own[0]);
}

/** A heat map of the speakers of the whole story, or of those who speak of one chain. */
function speakersCard(chain) {
  const sentences = () =>
    sourcedSentences(heard(chain ? (story.chains.get(chain.id)?.mentions ?? []) : story.all));
  const groups = [...groupBy(sentences(), ({ speaker }) => speaker)]
    .map(([speaker, mentions]) => ({ speaker, name: speaker || NO_SPEAKER, mentions }))
    .sort((a, b) => !a.speaker - !b.speaker || b.mentions.length - a.mentions.length);
  if (!groups.length) return false;
  const comparison = shownColumns("speakers"),
    { columns, split } = comparison,
    [shown, more] = firstOf("speakers", groups, 8, 20);
  const highest = largest(shown.flatMap(({ mentions }) => split(mentions).map(({ length }) => length)));
  const reportedIn = (mentions) => mentions.filter((mention) => !isQuotation(mention)).length;
  const row = ({ speaker, name, mentions }) => {
    const parts = split(mentions),
      reported = reportedIn(mentions);
    const read = (title, isHere) => () =>
      showSentences(title, () => sentences().filter((m) => m.speaker === speaker && isHere(m)));
    const cell = (n) => {
      if (!parts[n].length) return h("td.cell");
      const open = read(`${named(name)} in ${isolate(columns[n].name)}`, inColumn(columns[n]));
      const style = shadeStyle(Math.sqrt(parts[n].length / highest));
      return h("td.cell", { style }, button(number(parts[n].length), open, ".plain", `speaker ${name} ${n}`));
    };
    const head = (b) => [
      button(
        named(name),
        read(named(name), () => true),
        ".plain",
        `speaker ${name} band ${b}`,
      ),
      reported > 0 &&
        h("small", `${number(mentions.length - reported)} quoted, ${number(reported)} reported`),
    ];
    return (band, b) =>
      h(
        "tr",
        h("th", { scope: "row" }, head(b)),
        band.map(cell),
        h("td.total", number(mentions.length)),
        h("td.act"),
      );
  };
  const figures = () =>
    countRows(["speaker", "quoted", "reported"], groups, ({ name, mentions }) => [
      name,
      mentions.length - reportedIn(mentions),
      story.has.reported ? reportedIn(mentions) : null,
    ]);
  const section = card(
    chain ? "Who speaks of it" : `Whom each ${columnNoun()} quotes${story.has.reported ? " or reports" : ""}`,
    saveButtons("speakers", figureName(chain?.name ?? DATA.topic, "speakers"), false, figures),
    legend(plural(highest, "sentence")),
    heatTables(comparison, "Speaker", shown.map(row)),
    h("div", more, comparison.more),
  );
  section.classList.add("speakers");
  return section;
}
