// Exports, checking sheets, and the route to a judge in a chat window.

const KINDS = {
  ".csv": "CSV",
  ".xlsx": "Excel",
  ".svg": "Chart, SVG",
  ".pdf": "Chart, PDF",
  ".png": "Chart, PNG",
};
const COUNTS = ["labels", "contrasts", "tone", "speakers"];
const WHOLE = ["methods", "study", "html", "json", "judge-prompts"]; // these hold every mention

const wanted = {
  format: "labels",
  suffix: ".csv",
  by: DATA.keys.includes("group") ? "group" : "outlet",
  voice: "both",
};
const sheet = {
  field: "concept",
  concept: [...DATA.coded, ...DATA.named][0],
  size: "100",
  misses: "100",
  seed: "1",
  voice: "both",
  suffix: ".xlsx",
};
const judge = { story: DATA.stories[0].name, model: "", prompts: null, replies: {} };
const view = { busy: "", errors: {}, chart: "", scores: null };

const show = () => redraw(draw);
const pairs = (names) => names.map((name) => [name, shorten(name, 60)]);
const concepts = () => [
  ["Your codebook", pairs(DATA.coded)],
  ["Found by name", pairs(DATA.named)],
];

/** Does `work` for one card, which shows that it is busy and then any error. */
async function attempt(name, work) {
  Object.assign(view, { busy: name, errors: {} });
  show();
  await work().catch((error) => (view.errors[name] = error.message));
  view.busy = "";
  show();
}

const status = (name) => [
  view.busy === name && h("p.soft", { role: "status" }, "Working…"),
  errorNote(view.errors[name]),
];

async function save(path, query) {
  const given = Object.entries(query).filter(([, value]) => value);
  const response = await call(`${path}?${new URLSearchParams(given)}`);
  const content = await response.blob();
  download(response.headers.get("Content-Disposition").split("filename=")[1], content.type, content);
  return content;
}

const suffixes = () => DATA.formats.find(([format]) => format === wanted.format)[2];

/** The choices that have a bearing on the chosen format. */
function exportOptions() {
  const { format } = wanted,
    isCount = COUNTS.includes(format);
  return [
    "format",
    ...(suffixes().length > 1 ? ["suffix"] : []),
    ...(DATA.isCorpus && format !== "study" ? ["story"] : []),
    ...(WHOLE.includes(format) ? [] : ["concept", "voice", ...(DATA.coded.length ? ["listed"] : [])]),
    ...(isCount || ["wordings", "xlsx"].includes(format) ? ["by"] : []),
    ...(isCount ? ["then", "only"] : []),
    ...(["labels", "contrasts"].includes(format) ? ["words"] : []),
    ...(wanted.suffix === ".csv" ? ["semicolons"] : []),
  ];
}

async function saveExport() {
  const { then, ...query } = Object.fromEntries(exportOptions().map((key) => [key, wanted[key]]));
  view.chart = "";
  const content = await save("export", { ...query, by: [query.by, then].filter(Boolean).join(",") });
  if (!content.type.startsWith("image/")) return;
  view.chart = await new Promise((done) => {
    Object.assign(new FileReader(), { onload: ({ target }) => done(target.result) }).readAsDataURL(content);
  });
}

function exportCard() {
  if (!suffixes().includes(wanted.suffix)) wanted.suffix = suffixes()[0];
  const list = (title, key, options) => () => choice(title, wanted, key, options, show);
  const box = (title, key) => () => tick(title, wanted[key], (value) => (wanted[key] = value));
  const controls = {
    format: list(
      "What",
      "format",
      DATA.formats.map(([format, summary]) => [format, `${format}: ${shorten(summary, 80)}`]),
    ),
    suffix: list(
      "As",
      "suffix",
      suffixes().map((suffix) => [suffix, KINDS[suffix]]),
    ),
    story: list("Story", "story", [["", "All stories"], ...pairs(DATA.stories.map(({ name }) => name))]),
    concept: list("Concept", "concept", [["", "All concepts"], ...concepts()]),
    voice: list("Voice", "voice", VOICES),
    listed: box("Only listed terms", "listed"),
    by: list("By", "by", pairs(DATA.keys)),
    then: list("And by", "then", [["", "nothing else"], ...pairs(DATA.keys)]),
    only: () => input("Only these values", wanted, "only", { placeholder: "such as left, right" }),
    words: () => input("Count by these words", wanted, "words", { placeholder: "such as child|minor" }),
    semicolons: box("Semicolons, for European Excel", "semicolons"),
  };
  const shown = exportOptions();
  const row = (...keys) =>
    h(
      "div.row",
      keys.filter((key) => shown.includes(key)).map((key) => controls[key]()),
    );
  return card(
    "Export",
    [],
    row("format", "suffix", "story", "concept", "voice"),
    h(
      "p.note",
      `${capitalised(DATA.formats.find(([format]) => format === wanted.format)[1])}. It holds all your edits.`,
    ),
    row("by", "then", "only", "words"),
    row("listed", "semicolons"),
    button("Save the export", () => attempt("export", saveExport), ".primary"),
    status("export"),
    Boolean(view.chart) && h("figure", h("img", { src: view.chart, alt: "The chart that was saved" })),
  );
}

async function scoreSheets(files) {
  view.scores = null;
  view.scores = await post("check", { files });
}

function sheetCard() {
  const fields = [
    ["concept", "A concept’s mentions"],
    ["tone", "Tone"],
    ["portrayal", "Portrayal"],
  ];
  const ofConcept = sheet.field === "concept";
  if (ofConcept) sheet.concept ||= [...DATA.coded, ...DATA.named][0];
  const count = (title, key) => input(title, sheet, key, { size: 5, inputmode: "numeric" });
  return card(
    "Check a sample",
    [],
    h(
      "p.note",
      "Draw random rows, answer them in a spreadsheet, and bring the sheet back. Two people’s copies also give their agreement.",
    ),
    h(
      "div.row",
      choice("Check", sheet, "field", fields, show),
      choice("Of", sheet, "concept", [...(ofConcept ? [] : [["", "All concepts"]]), ...concepts()], show),
      choice("In", sheet, "voice", VOICES, show),
      count("Rows", "size"),
      ofConcept && count("Likely misses", "misses"),
      count("Seed", "seed"),
      choice(
        "Sheet",
        sheet,
        "suffix",
        [".xlsx", ".csv"].map((suffix) => [suffix, KINDS[suffix]]),
        show,
      ),
    ),
    h(
      "div.row",
      button("Save a sheet", () => attempt("sheet", () => save("sheet", sheet)), ".primary"),
      chooser("Score filled sheets", (files) => attempt("sheet", () => scoreSheets(files)), { multiple: "" }),
    ),
    status("sheet"),
    view.scores && [
      h("pre", view.scores.figures),
      h("h3", "For your methods section"),
      h("p", view.scores.methods),
    ],
  );
}

const loadPrompts = () =>
  attempt("judge", async () => ({ prompts: judge.prompts } = await post("prompts", { story: judge.story })));

function promptPart({ check, text, answered }, n, { length }) {
  const name = length > 1 ? `Part ${n + 1} of ${length}` : "The prompt";
  const copy = () =>
    navigator.clipboard.writeText(text).then(
      () => toast("Copied."),
      () => toast("The browser refused. Save it as a file."),
    );
  const take = () =>
    send("reply", () => ({
      story: judge.story,
      check,
      model: judge.model,
      text: judge.replies[check] ?? "",
    }));
  const oninput = ({ target }) => (judge.replies[check] = target.value);
  return [
    h("h3", `${name} `, answered && h("span.badge", "answered")),
    h(
      "div.row",
      button("Copy the prompt", copy, "", `copy ${check}`),
      button(
        "Save it as a file",
        () => download(`prompt-${n + 1}.txt`, "text/plain", text),
        "",
        `file ${check}`,
      ),
      h("span.note", plural(text.length, "character")),
    ),
    h(
      "textarea",
      {
        "aria-label": `Reply ${n + 1}`,
        "data-key": `reply ${check}`,
        placeholder: "Paste the whole reply here",
        oninput,
      },
      judge.replies[check],
    ),
    button("Use this reply", take, ".primary", `use ${check}`),
  ];
}

function judgeCard() {
  const story = DATA.stories.find(({ name }) => name === judge.story) ?? DATA.stories[0];
  const stories = DATA.stories.map(({ name, articles, judge }) => [
    name,
    `${shorten(name, 50)} (${number(articles)}${judge ? ", judged" : ""})`,
  ]);
  const report = `${app.links.report ?? `${encodeURIComponent(story.name)}/report.html`}#review?review=judge`;
  const another = () => Object.assign(judge, { prompts: null }) && show();
  judge.story = story.name;
  return card(
    "Ask a chat model to judge",
    [],
    h(
      "p.note",
      "Give each prompt to a new chat, and paste the reply here. A prompt holds the articles’ text, so check that you may share it. Your own corrections win over the judge.",
    ),
    h(
      "div.row",
      DATA.isCorpus && choice("Story to judge", judge, "story", stories, another),
      input("The model’s name", judge, "model"),
      !judge.prompts && button("Make the prompts", loadPrompts),
    ),
    status("judge"),
    story.judge &&
      h(
        "p",
        `${isolate(story.judge.model)} made ${plural(story.judge.changes, "change")}. `,
        h("a", { href: report }, "Review them"),
      ),
    judge.prompts?.map(promptPart),
  );
}

function draw() {
  const { report, study } = app.links;
  fill(
    byId("bar"),
    h("b", "xcoref"),
    report && h("a", { href: report }, "← The story"),
    h("a", { href: study }, report ? "The study" : "← The study"),
    editTools(),
  );
  fill(
    byId("main"),
    h("h1", "Export and check"),
    h("p.soft", isolate(DATA.name)),
    exportCard(),
    sheetCard(),
    judgeCard(),
  );
}

connect(() => (judge.prompts ? loadPrompts() : show()));
draw();
