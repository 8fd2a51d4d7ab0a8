// The frame of the study's page: its heading, tabs and controls.

// `uses` names the controls that bear on a view.
const VIEWS = new Map([
  ["findings", { label: "Findings", draw: findingsView, uses: ["voice", "by"] }],
  ["labels", { label: "Labels", draw: ofConcept(labelsView), uses: ["concept", "voice", "by"] }],
  ["time", { label: "Over time", draw: ofConcept(timeView), uses: ["concept", "voice", "by"] }],
  ["portrayal", { label: "Portrayal", draw: ofConcept(portrayalView), uses: ["concept", "voice", "by"] }],
  ["speakers", { label: "Speakers", draw: speakersView, uses: ["concept", "by"] }],
  ["codebook", { label: "Codebook", draw: codebookView, uses: ["voice"] }],
  ["stories", { label: "Stories", draw: storiesView, uses: [] }],
  ["methods", { label: "Methods", draw: methodsView, uses: [] }],
]);

/** A view of the chosen concept. On paper the three follow each other under one heading. */
function ofConcept(drawView) {
  return () => {
    const concept = chosenConcept(),
      isFirst = !isPrinting() || drawView === labelsView;
    if (!concept)
      return (
        isFirst &&
        h(
          "p.card",
          "No concept is followed across the stories. ",
          viewLink("Start a codebook.", { view: "codebook" }),
        )
      );
    const mentions = counted(concept);
    return [
      isFirst &&
        h(
          "div.subject",
          h("h2", isolate(concept.name)),
          h("p", summary(concept, mentions), ` Counting ${scopeOf(concept)}, without pronouns.`),
        ),
      mentions.length > 0 && drawView(concept, mentions),
    ];
  };
}

function masthead() {
  const outlets = unique(study.articles.map(({ outlet }) => outlet).filter(Boolean)),
    dates = spanOf(study.articles);
  return [
    h("h1", isolate(DATA.name)),
    h(
      "p.soft",
      `${plural(study.articles.length, "article")} in ${plural(study.stories.length, "story", "stories")}`,
      outlets.length > 0 && ` from ${plural(outlets.length, "outlet")}`,
      dates.length > 0 && [", ", dates],
    ),
  ];
}

function notices() {
  const { failed, lost } = DATA;
  const counts = [
    failed.length > 0 && `${plural(failed.length, "topic")} failed. `,
    lost.count > 0 && `${plural(lost.count, "input")} could not be used. `,
  ];
  const remarks =
    study.coded.length > 0 && view.view === "findings" && answerTo("terms").value?.remarks.length;
  return [
    counts.some(Boolean) &&
      h("p.notice", counts, viewLink("See which.", { view: "stories" }, { class: "screen-only" })),
    DATA.notices.map((text) => h("p.notice", capitalised(text))),
    remarks > 0 &&
      h(
        "p.notice.screen-only",
        viewLink(`${plural(remarks, "remark")} on the codebook`, { view: "codebook" }),
      ),
    leftDecisions(),
  ];
}

function controls(uses) {
  const options = (concepts) => concepts.map(({ key }) => [key, named(key)]);
  const concepts = [
    ["Your codebook", options(study.coded)],
    ["Named in the most stories", options(study.concepts.slice(study.coded.length))],
  ];
  const divide = (by) => change({ by, first: "", second: "", pick: pickWithout("in", "outside") });
  const hasListed = uses.includes("concept") ? chosenConcept()?.coded : study.coded.length > 0;
  return [
    uses.includes("concept") &&
      study.concepts.length > 0 &&
      field(
        "Concept",
        select("Concept", concepts, view.concept, (concept) => change({ concept })),
      ),
    uses.includes("voice") &&
      field(
        "Voice",
        DATA.hasVoices ? toggle("Voice", VOICES, view.voice, (voice) => change({ voice })) : "not measured",
      ),
    uses.includes("by") &&
      field(
        "Compare by",
        select(
          "Compare by",
          [...study.divisions.keys()].map((by) => [by, by]),
          view.by,
          divide,
        ),
      ),
    uses.includes("voice") &&
      hasListed &&
      tick("Listed mentions only", Boolean(view.listed), (on) => change({ listed: on ? "1" : "" })),
  ];
}

function draw() {
  const { uses, draw: drawView } = VIEWS.get(view.view),
    pick = !isPrinting() && chosenPick();
  const tab = ([name, { label }]) =>
    viewLink(
      label,
      { view: name },
      { "aria-current": name === view.view && "page", "data-key": `tab ${name}` },
    );
  const link = (label, href) => Boolean(href) && h("a.button", { href }, label);
  fill(byId("masthead"), masthead());
  fill(byId("tabs"), [...VIEWS].map(tab));
  fill(byId("steps"), link("Export and check", app?.links.tools), editTools());
  fill(byId("controls"), controls(uses));
  // The panel comes first, since the tables fit themselves to the room that it leaves.
  fill(byId("sentences"), pick ? sentencesPanel(pick) : []).hidden = !pick;
  fill(byId("main"), notices(), isPrinting() ? [...VIEWS.values()].map((one) => one.draw()) : drawView());
  byId("main").ariaBusy = `${asking.size > 0}`;
  document.documentElement.style.setProperty("--top", `${byId("bar").offsetHeight}px`);
}

function refresh() {
  redraw(draw);
}

document.addEventListener(
  "keydown",
  ({ key }) => key === "Escape" && view.pick && !document.querySelector("dialog") && change({ pick: "" }),
);
addEventListener("hashchange", route);
onLayoutChange(refresh);
connect(() => {
  unpack();
  change({});
});
unpack();
route();
