// The opening view: the coverage, and for each main concept what differs between the groups or outlets.

const FINDINGS_AT_ONCE = 6;
const EXAMPLES_SHOWN = 3; // labels or loaded wordings in a cell

/** A sentence on the labels that the test sets apart. */
function whatDiffers(concept, mentions) {
  const pair = pairOf(mentions);
  if (!pair?.every((cell) => cell.mentions.length)) return false;
  const test = testOf(concept, pair);
  if (!test.tested) return awaited(test, "Testing the differences") || h("p.soft", NOT_TESTED);
  const found = test.tested.filter(({ isDistinctive }) => isDistinctive).map((one) => contrastOf(one, pair));
  const [first, second] = distinctNames(
    pair.map(({ name }) => name),
    40,
  ).map(isolate);
  if (!found.length)
    return h("p.soft", `No ${view.unit} sets ${first} apart from ${second} by more than chance would.`);
  const side = (name, other, n) => {
    const own = found.filter(({ value }) => value > 0 === !n).slice(0, 5);
    const item = ({ name, pick, parts }, i) => {
      const shares = [n, 1 - n].map((s) => percent(parts[s].length / pair[s].mentions.length));
      return [
        i > 0 && ", ",
        evidence(h("b", quoted(name)), { concept: concept.key, ...pick, ...pair[n].where }),
        ` (${shares.join(" against ")})`,
      ];
    };
    return own.length > 0 && h("p.finding", `More in ${name} than in ${other}: `, own.map(item), ".");
  };
  return [side(first, second, 0), side(second, first, 1)];
}

function portrayalBar(concept, cell) {
  const base = new Cell(cell.name, portrayed(cell.mentions));
  if (!base.mentions.length) return h("span.soft", cell.mentions.length ? "not measured" : "–");
  const open = (portrayal) => openSentences({ concept: concept.key, portrayal, ...cell.where });
  const bar = balanceBar(base.mentions, `${concept.key} ${cell.name}`, open);
  return h("div.portrayed", bar, h("span", balanceText(base)));
}

const chips = (items, none = "–") => (items.length ? h("div.chips", items) : h("span.soft", none));

function conceptTable(concept, mentions) {
  const all = cellsOf(mentions),
    cells = all.slice(0, FEW_VALUES);
  // A few people among the mentions of a thing say nothing of its portrayal.
  const measured = [portrayed, toned].map((base) => base(mentions).length),
    [hasPortrayal, hasTone] = measured.map((count) => count > mentions.length / 5);
  const names = distinctNames(
    cells.map(({ name }) => name),
    30,
  );
  const row = (cell, n) => {
    const chip = (content, figure, pick) =>
      evidence(
        [content, h("span.soft", ` ${figure}`)],
        { concept: concept.key, ...pick, ...cell.where },
        ".plain",
      );
    const labels = ranked(groupBy(cell.mentions, unitsOf)).slice(0, EXAMPLES_SHOWN);
    const loaded = loadedWordings(cell.mentions).slice(0, EXAMPLES_SHOWN);
    return [
      [h("b", isolate(names[n])), h("small", cell.base())],
      chips(
        labels.map(([name, own]) =>
          chip(named(name, 40), percent(own.length / cell.mentions.length), unitPick(name)),
        ),
      ),
      ...(hasPortrayal ? [portrayalBar(concept, cell)] : []),
      ...(hasTone
        ? [
            chips(
              loaded.map(({ head, own, pick }) => chip(head(), number(own.length), pick)),
              toned(cell.mentions).length ? "none" : "–",
            ),
          ]
        : []),
    ];
  };
  const heads = [
    view.by === "nothing" ? "" : capitalised(view.by),
    `Commonest ${view.unit}s`,
    hasPortrayal && "Portrayal and its balance",
    hasTone && "Loaded wordings",
  ];
  const lacking = (name, count) =>
    `${name} was not measured${count ? `, except for ${plural(count, "mention")}` : ""}.`;
  const notes = [
    omitted(cells.length, all.length, columnsNoun(), "with the most mentions"),
    !hasPortrayal && lacking("Portrayal", measured[0]),
    !hasTone && lacking("Tone", measured[1]),
  ];
  return [
    h(
      "div.overview",
      listing(
        heads.filter((head) => head !== false),
        cells.map(row),
      ),
    ),
    h("p.note", notes.filter(Boolean).join(" ")),
  ];
}

function findingCard(concept) {
  const mentions = counted(concept);
  const links = ["labels", "time", "portrayal"].map((name) =>
    viewLink(VIEWS.get(name).label, { view: name, concept: concept.key }, { class: "button" }),
  );
  const content = mentions.length > 0 && [whatDiffers(concept, mentions), conceptTable(concept, mentions)];
  return card(isolate(concept.name), links, h("p.soft", summary(concept, mentions)), content);
}

function quotedCard() {
  const all = cellsOf(study.cited),
    cells = all.slice(0, FEW_VALUES),
    names = distinctNames(
      cells.map(({ name }) => name),
      30,
    );
  const row = (cell, n) => {
    const chip = ([speaker, own]) =>
      evidence(
        [named(speaker, 40), h("span.soft", ` ${percent(own.length / cell.mentions.length)}`)],
        { of: "cited", speaker, ...cell.where },
        ".plain",
      );
    return [
      [h("b", isolate(names[n])), h("small", cell.base("sentence"))],
      chips(bySpeaker(cell.mentions).slice(0, 6).map(chip)),
    ];
  };
  return card(
    "Whom each side quotes",
    viewLink("Speakers", { view: "speakers", about: "" }, { class: "button" }),
    study.cited.length > 0 &&
      h(
        "div.overview",
        listing([view.by === "nothing" ? "" : capitalised(view.by), "Most cited"], cells.map(row)),
      ),
    h(
      "p.note",
      citedNote(),
      " ",
      omitted(cells.length, all.length, columnsNoun(), "with the most sentences"),
    ),
  );
}

function furtherConcepts() {
  const others = study.concepts.filter(({ leads }) => !leads);
  const link = (concept) =>
    viewLink([named(concept.name, 40), h("span.soft", ` ${number(counted(concept).length)}`)], {
      view: "labels",
      concept: concept.key,
    });
  const start =
    !study.coded.length &&
    h(
      "p",
      "To follow a group or an issue, such as migrants or a wall, ",
      viewLink("start a codebook", { view: "codebook" }),
      ".",
    );
  return h(
    "div.screen-only",
    card("Further concepts", [], others.length > 0 && chips(others.map(link)), start),
  );
}

function findingsView() {
  const leading = study.concepts.filter(({ leads }) => leads),
    [shown, more] = paged("findings", leading, FINDINGS_AT_ONCE, refresh, 24);
  const key = h("div.legend", balanceKey());
  return [
    coverageCard(),
    h(
      "div.note.lead",
      `Counting ${VOICE_NAMES[view.voice]}, without pronouns. `,
      study.coded.length > 0 &&
        "A listed mention matches a term of the codebook; a found one refers to the same thing in other words. ",
      isMeasured("portrayal") && [BALANCE_NOTE, " Its 95% interval stands beside it.", key],
    ),
    shown.map(findingCard),
    more,
    !isPrinting() && quotedCard(),
    (!study.coded.length || leading.length < study.concepts.length) && furtherConcepts(),
  ];
}
