// A new study: choose the files, see how they were read, run, and land on the result.

const FIELDS = { text: "Text", title: "Headline", outlet: "Outlet", group: "Group", date: "Date", id: "Id" };
const DATE_ORDERS = [
  ["", "As they suggest"],
  ["dmy", "Day first"],
  ["mdy", "Month first"],
  ["ymd", "Year first"],
];
const DOING = {
  starting: "Loading the models. The first time, they are downloaded.",
  reading: "Reading the articles",
  parsing: "Parsing the articles",
  resolving: "Finding the names for each person, group and event",
  writing: "Writing the results",
};

// `name` and `isCorpus` follow the files until the user sets them.
const form = { columns: {}, dateOrder: "", quick: false };
const view = { reading: null, busy: "", errors: [], runError: "" };

const show = () => redraw(draw);
const isRunning = () => DATA.job?.state === "running";
const isCorpus = () => form.isCorpus ?? view.reading.isCorpus;
const loadStatus = async () => (DATA = await get("start/status"));

/** Does `work`, and then reads the files again. One change waits for the one before. */
const changeFiles = (work = () => {}) =>
  inTurn(async () => {
    Object.assign(view, { errors: [], runError: "" });
    try {
      await work();
      await loadStatus();
      view.busy = "Reading the files…";
      show();
      view.reading = DATA.files.articles.length ? (await post("start/read", form)).reading : null;
    } catch (error) {
      view.errors.push(error.message);
    }
    view.busy = "";
    show();
  });

const addFiles = (role) => (files) =>
  changeFiles(async () => {
    for (const [n, file] of files.entries()) {
      const name = file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name;
      if (name.split("/").some((part) => part.startsWith("."))) continue;
      view.busy = `Copying file ${number(n + 1)} of ${number(files.length)}…`;
      show();
      // The size is asked about first, since a browser reports a refused upload as a lost connection.
      const address = `start/files/${role}?${new URLSearchParams({ name, size: file.size })}`;
      await call(address)
        .then(() => call(address, { method: "PUT", body: file }))
        .catch((error) => view.errors.push(`“${name}” was not added: ${error.message}`));
    }
  });

const clearFiles = (role) => () =>
  changeFiles(() => {
    if (role === "articles") Object.assign(form, { columns: {}, isCorpus: undefined });
    return call(`start/files/${role}`, { method: "DELETE" });
  });

async function run() {
  try {
    DATA = await post("start/run", { ...form, name: form.name ?? DATA.name, isCorpus: isCorpus() });
    view.runError = "";
    follow();
  } catch (error) {
    view.runError = error.message;
    show();
  }
}

async function follow() {
  for (show(); isRunning(); show()) {
    await new Promise((wake) => setTimeout(wake, 400));
    await loadStatus().catch((error) => (DATA.job = { state: "failed", error: error.message }));
  }
  if (DATA.job?.state === "done") location.replace("./");
}

async function openEarlier(name) {
  view.busy = `Opening ${name}…`;
  show();
  await post("start/open", { name }).then(
    () => location.replace("./"),
    (error) => Object.assign(view, { busy: "", errors: [error.message] }) && show(),
  );
}

function chosenFiles(role) {
  const names = DATA.files[role];
  const text =
    names.length > 3
      ? `${names.slice(0, 2).join(", ")} and ${number(names.length - 2)} more`
      : names.join(", ");
  return (
    names.length > 0 &&
    h("span", h("b", isolate(text)), button("Remove", clearFiles(role), ".link", `remove ${role}`))
  );
}

function filesCard() {
  const hover = (isOver) => (event) => {
    event.preventDefault();
    event.currentTarget.classList.toggle("over", isOver);
    if (event.type === "drop") addFiles("articles")([...event.dataTransfer.files]);
  };
  const extra = (role, label, note) =>
    h("div.row", chooser(label, addFiles(role)), chosenFiles(role) || h("span.note", note));
  return card(
    "1. Choose the articles",
    [],
    h(
      "div.drop",
      { ondragover: hover(true), ondragleave: hover(false), ondrop: hover(false) },
      h(
        "p",
        "Drop files here: a table with one article a row, a database’s export, or one file for each article.",
      ),
      h(
        "div.row",
        chooser("Choose files", addFiles("articles"), { multiple: "" }),
        chooser("Choose a folder", addFiles("articles"), { webkitdirectory: "" }),
      ),
      chosenFiles("articles") ||
        h("span.note", "CSV, Excel, JSON, text, Word, PDF, HTML or zip. They stay on this computer."),
    ),
    extra(
      "codebook",
      "Add a codebook",
      "Optional: your own concepts and their terms. You can also build one later.",
    ),
    extra(
      "outlets",
      "Add a table of outlets",
      "Optional: the columns outlet and group, such as left and right.",
    ),
  );
}

function readingCard() {
  const { header, columns, error, codebook, rows, remarks, moreRemarks } = view.reading;
  const column = ([key, title]) => {
    const found = !form.columns[key] && columns[key];
    const options = [
      ["", found ? `${shorten(found, 24)} (found)` : "Find it"],
      ...header.map((name) => [name, shorten(name, 32)]),
    ];
    return choice(title, form.columns, key, options, changeFiles);
  };
  const heads = ["Id", "Outlet", "Group", "Date", "Headline", "Text begins"].map((head) => h("th", head));
  const row = (cells) =>
    h(
      "tr",
      cells.slice(0, -1).map((cell, n) => h("td", isolate(n < 3 ? shorten(cell, 28) : cell))),
      h("td.number", number(cells.at(-1))),
    );
  return card(
    "2. See how they were read",
    [],
    h(
      "div.row",
      header.length > 0 && Object.entries(FIELDS).map(column),
      choice("Order of dates", form, "dateOrder", DATE_ORDERS, changeFiles),
    ),
    errorNote(error) || [
      h("p", summary()),
      h(
        "div.scroll",
        h("table.listing", h("thead", h("tr", heads, h("th.number", "Words"))), h("tbody", rows.map(row))),
      ),
      remarks.length > 0 &&
        h(
          "ul.note",
          remarks.map((text) => h("li", isolate(text))),
          moreRemarks > 0 && h("li", `and ${number(moreRemarks)} more`),
        ),
    ],
    codebook &&
      h(
        "p",
        `The codebook has ${plural(codebook.concepts.length, "concept")}: ${shorten(codebook.concepts.join("; "), 300)}.`,
      ),
    codebook?.unread.map((text) => h("p.notice", capitalised(text))),
  );
}

function summary() {
  const { articles, outlets, groups, dates, undated, leftOut } = view.reading;
  const grouped = groups.slice(0, 8).map(([name, count]) => `${isolate(name)} (${number(count)})`);
  return [
    h("b", plural(articles, "article")),
    outlets ? ` from ${plural(outlets, "outlet")}` : " without outlets",
    dates.length ? `, ${unique(dates).join(" to ")}. ` : ", without dates. ",
    dates.length > 0 && undated > 0 && `${number(undated)} without a date. `,
    groups.length ? `Groups: ${grouped.join(", ")}${groups.length > 8 ? " and more" : ""}. ` : "No groups. ",
    leftOut > 0 && h("span.badge.warn", `${plural(leftOut, "input")} left out`),
  ];
}

function runCard() {
  const set = (key) => (value) => {
    form[key] = value;
    show();
  };
  const kinds = [
    [false, "One story"],
    [true, "Many stories"],
  ];
  return card(
    "3. Run",
    [],
    h(
      "div.row",
      field("The articles cover", toggle("The articles cover", kinds, isCorpus(), set("isCorpus"))),
      input("Name of the study", form, "name", { value: form.name ?? DATA.name }),
      tick(
        "Quick: rules only, with fewer links, and no tone or portrayal",
        form.quick,
        set("quick"),
        "quick",
      ),
      h("button.primary", { onclick: run, "data-key": "run", disabled: Boolean(view.busy) && "" }, "Run"),
    ),
    h(
      "p.note",
      isCorpus()
        ? "xcoref groups them into stories, or takes each folder as one. "
        : "They all report the same event. ",
      `The results and a copy of the files go into a new folder of that name in ${isolate(DATA.home)}.`,
    ),
    errorNote(view.runError || DATA.job?.error),
    DATA.job?.state === "cancelled" &&
      h(
        "p.notice",
        "The run was cancelled. Under the same name it continues from the stories that were finished.",
      ),
  );
}

function progressCard() {
  const { doing, share, warnings, finished } = DATA.job;
  const text = finished ? "Opening the result" : (DOING[doing] ?? capitalised(doing));
  const cancel = () => post("start/cancel").catch(() => {});
  return card(
    "Running",
    !finished && button("Cancel", cancel),
    h("p", { role: "status" }, text, share > 0 && !finished && `: ${Math.floor(100 * share)}%`),
    h("progress", { "aria-label": "Progress", value: share > 0 && !finished && share }),
    warnings.length > 0 &&
      h(
        "ul.note",
        warnings.map((warning) => h("li", isolate(warning))),
      ),
  );
}

function draw() {
  const earlier = DATA.results.map((name) =>
    button(isolate(name), () => openEarlier(name), "", `open ${name}`),
  );
  fill(byId("bar"), h("b", "xcoref"));
  fill(
    byId("main"),
    h("h1", "A new study"),
    h("p.soft", "See every way in which each outlet names the same person, group, country or event."),
    isRunning() || DATA.job?.state === "done"
      ? progressCard()
      : [
          earlier.length > 0 && h("div.row", h("span.soft", "Or go on with"), earlier),
          filesCard(),
          h("p.soft", { role: "status" }, view.busy),
          view.errors.map(errorNote),
          view.reading && [readingCard(), !view.reading.error && runCard()],
        ],
  );
}

follow().then(() => DATA.job?.state !== "done" && changeFiles());
