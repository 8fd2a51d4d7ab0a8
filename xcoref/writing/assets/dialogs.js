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
    heading(h("h2", shorten(title, 120)), button("Close", closeDialogs)),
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

function chainPicker(except, choose) {
  const list = h("div.choices");
  const show = () => {
    const found = searchChains(input.value)
      .filter(({ chain }) => chain !== except)
      .slice(0, 40);
    fill(
      list,
      !found.length && h("p.note", "No other concept has that name or wording."),
      found.map(({ chain, through }) => {
        const sample =
          through ||
          wordingsOf(chain)
            .slice(0, 4)
            .map(({ label }) => label)
            .join(", ");
        const name = h("span", dot(chain), shorten(chain.name, 60), h("small", shorten(sample, 60)));
        return h(
          "button",
          { onclick: closing(() => choose(chain)) },
          name,
          h("span.soft", number(chain.mentions.length)),
        );
      }),
    );
  };
  const label = "Find a concept by name or wording";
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

function askMerge(chain) {
  const merge = (target) => {
    view.chain = target;
    mergeChains(chain, target);
  };
  const note = h("p.note", "The concept that you choose keeps its name.");
  openDialog("", `Merge “${chain.name}” into…`, note, chainPicker(chain, merge));
}

function askMove(mention, all) {
  const count = all ? sameWording(mention).length : 1;
  const act = (action, target) => relocate(action, mention, all, target);
  openDialog(
    "",
    `Move “${mention.form.spelling}” to…`,
    h("p.note", `${plural(count, "mention")} will leave “${mention.chain.name}”.`),
    chainPicker(mention.chain, (target) => act("move", target)),
    mention.chain.mentions.length > 1 &&
      h(
        "div.tools",
        count > 1 &&
          button(
            "A new concept of its own",
            closing(() => act("split")),
          ),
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
  openDialog("", `Rename “${chain.name}”`, form);
  name.select();
}
