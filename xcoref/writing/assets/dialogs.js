// The dialogs in which the user corrects chains.

function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.close();
    dialog.remove();
  }
}

function openDialog(style, title, ...content) {
  closeDialogs();
  const onclick = (event) => {
    const box = dialog.getBoundingClientRect();
    const outside = event.x < box.left || event.x > box.right || event.y < box.top || event.y > box.bottom;
    if (event.target === dialog && outside) closeDialogs();
  };
  const attributes = { "aria-label": title, onclick, onclose: () => dialog.remove() };
  const dialog = h(
    `dialog${style}`,
    attributes,
    heading(h("h2", title), button("Close", closeDialogs)),
    content,
  );
  document.body.append(dialog);
  dialog.showModal();
}

/** An event handler that closes the dialog and then acts. */
const closing = (act) => (event) => {
  event.preventDefault();
  closeDialogs();
  act();
};

/** A search box over the other concepts. Before anything is typed, it lists the likeliest homes of `mentions`. */
function chainPicker(mentions, choose, create) {
  const list = h("div.choices"),
    except = new Set(mentions.map(chainOf));
  const show = () => {
    const typed = oneLine(input.value);
    const found = (typed ? searchChains(typed) : likelyHomes(mentions)).filter(
      ({ chain }) => !except.has(chain),
    );
    fill(
      list,
      !found.length && h("p.note", "No other concept has that name or wording."),
      found.slice(0, 40).map(({ chain, through }) => {
        const sample =
          through ||
          wordingsOf(chain)
            .slice(0, 4)
            .map(({ label }) => isolate(label))
            .join(", ");
        const name = h("span", dot(chain), named(chain.name), h("small", named(sample)));
        return h(
          "button",
          { onclick: closing(() => choose(chain)) },
          name,
          h("span.soft", number(chain.mentions.length)),
        );
      }),
      create &&
        typed &&
        h("button", { onclick: closing(() => create(typed)) }, `A new concept called ${quoted(typed)}`),
    );
  };
  const label = create ? "Find a concept, or name a new one" : "Find a concept by name or wording";
  const input = h("input", {
    type: "search",
    placeholder: label,
    "aria-label": label,
    autofocus: "",
    oninput: show,
  });
  arrowKeys(input, list);
  show();
  return [input, list];
}

function askMerge(chains) {
  const merge = (target) => {
    view.chain = target;
    mergeChains(chains, target);
  };
  const what = chains.length > 1 ? plural(chains.length, "chain") : quoted(chains[0].name);
  const note = h("p.note", "The concept that you choose keeps its name.");
  openDialog(
    "",
    `Merge ${what} into…`,
    note,
    chainPicker(
      chains.flatMap(({ mentions }) => mentions),
      merge,
    ),
  );
}

function askMove(picks) {
  const mentions = picks.flatMap((pick) => pick.mentions),
    { chain } = mentions[0];
  const act = (action, options) => relocate(action, picks, options);
  const leavesSome = mentions.length < chain.mentions.length;
  openDialog(
    "",
    `Move ${picks.length > 1 ? plural(picks.length, "wording") : quoted(picks[0].label)} to…`,
    h("p.note", `${plural(mentions.length, "mention")} will leave ${quoted(chain.name)}.`),
    chainPicker(
      mentions,
      (target) => act("move", { target }),
      (name) => act("split", { name }),
    ),
    h(
      "div.tools",
      leavesSome &&
        button(
          "A new concept of its own",
          closing(() => act("split")),
        ),
      chain.mentions.length > 1 &&
        button(
          "No concept: remove it",
          closing(() => act("remove")),
        ),
    ),
  );
}

const TYPE_CHOICES = {
  "person-ne": "a named person",
  "person-nn": "an unnamed person",
  "person-nes": "a named group of people",
  "person-nns": "an unnamed group of people",
  "group-ne": "a named organisation",
  group: "an unnamed body or group",
  "country-ne": "a named country or place",
  country: "an unnamed country or place",
  misc: "an event or thing",
};

function askName(chain) {
  const name = h("input", {
    type: "text",
    value: chain.name,
    required: "",
    pattern: ".*\\S.*",
    autofocus: "",
  });
  const type = h(
    "select",
    Object.entries(TYPE_CHOICES).map(([value, label]) =>
      h("option", { value, selected: value === chain.type && "" }, label),
    ),
  );
  const onsubmit = closing(() => {
    const text = oneLine(name.value);
    if (text && (text !== chain.name || type.value !== chain.type)) renameChain(chain, text, type.value);
  });
  const form = h(
    "form",
    { onsubmit },
    h("label", "Name", name),
    h("label", "Type", type),
    h("button.primary", "Rename"),
  );
  openDialog("", `Rename ${quoted(chain.name)}`, form);
  name.select();
}
