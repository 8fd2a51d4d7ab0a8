// The stories, the inputs that were left out, and the methods paragraph.

const STORIES_AT_ONCE = 25;
const TABLES = ["mentions", "concepts", "topics", "intake"];

function spanOf(articles) {
  const days = articles
    .map(({ day }) => day)
    .filter(Boolean)
    .sort();
  return unique([days[0], days.at(-1)])
    .filter(Boolean)
    .flatMap((day, n) => [n > 0 && " to ", h("time", day)]);
}

function storiesCard() {
  const fitting = study.stories.filter(
    ({ name, articles }) => isPrinting() || isSought(name) || articles.some(({ title }) => isSought(title)),
  );
  const [shown, more] = paged(
    "stories",
    fitting.sort((a, b) => b.articles.length - a.articles.length),
    isPrinting() ? 10 : STORIES_AT_ONCE,
    refresh,
  );
  const row = (story) => {
    const { warnings } = story;
    const name = [
      h("a", { href: storyAddress(story) }, isolate(story.name)),
      h("small", isolate(story.articles.toSorted(inTime)[0].title)),
      warnings.length > 0 &&
        h(
          "details.screen-only",
          h("summary", plural(warnings.length, "warning")),
          warnings.map((text) => h("p", text)),
        ),
    ];
    return [name, spanOf(story.articles), story.articles.length, story.largest.map(isolate).join("; ")];
  };
  const files = DATA.isCorpus && TABLES.map((name) => h("a.button", { href: `${name}.csv` }, `${name}.csv`));
  return card(
    "Stories",
    files,
    h("div.tools.choices", searchField("Find a story or a headline")),
    shown.length
      ? listing(["Story", "Dates", "Articles", "Largest concepts"], shown.map(row))
      : h("p", "No story fits."),
    more,
  );
}

function storiesView() {
  const { failed, lost } = DATA;
  const note = "They count in no table of results. Any files in their folders are from an earlier run.";
  const lostNote = `${plural(lost.count, "input")} could not be used. intake.csv accounts for every input.`;
  return [
    failed.length > 0 &&
      card("Topics that failed", [], h("p.note", note), listing(["Topic", "Cause"], failed)),
    lost.count > 0 &&
      card("Left out", [], h("p.note", lostNote), listing(["Input", "Topic", "Cause"], lost.first)),
    storiesCard(),
  ];
}

const methodsView = () =>
  card(
    "Methods",
    [],
    h(
      "p.note.screen-only",
      "A paragraph for your paper, written from this run. Check it, and add how you chose the articles.",
    ),
    h("p.methods", DATA.methods),
  );
