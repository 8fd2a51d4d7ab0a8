// The controls of both pages. A control's `data-key` lets it keep the focus when the page is drawn again.

const VOICES = [
  ["both", "Both voices"],
  ["own", "Outlets’ own voice"],
  ["quoted", "Quotations"],
];
const VOICE_NAMES = { both: "own voice and quotations", own: "the outlets’ own voice", quoted: "quotations" };

/** `style` is ".primary", ".link", ".plain" or ".more". The last is left off the paper, as are ordinary buttons. */
const button = (label, onclick, style = "", key = label) =>
  h(`button${style}`, { onclick, "data-key": key }, label);

/** A control under its visible title. */
const field = (title, control) => h("div.field", h("span", { "aria-hidden": "true" }, title), control);

/** A row of buttons of which one is chosen. `options` are pairs of a value and its name. */
function toggle(title, options, chosen, choose) {
  const option = ([value, name]) => {
    const attributes = { "aria-pressed": `${value === chosen}`, "data-key": `${title} ${value}` };
    return h("button", { ...attributes, onclick: () => choose(value) }, name);
  };
  return h("div.switch", { role: "group", "aria-label": title }, options.map(option));
}

/** A drop-down list. An option whose name is itself a list of options is a group, headed by its value. */
function select(title, options, chosen, choose = () => {}) {
  const option = ([value, name]) =>
    Array.isArray(name)
      ? name.length > 0 && h("optgroup", { label: value }, name.map(option))
      : h("option", { value, selected: value === chosen && "" }, name);
  const onchange = (event) => choose(event.target.value);
  return h("select", { "aria-label": title, "data-key": title, onchange }, options.map(option));
}

function tick(name, checked, choose, key = name) {
  const attributes = { type: "checkbox", checked: checked && "", "data-key": `tick ${key}` };
  return h(
    "label.tick",
    h("input", { ...attributes, onchange: (event) => choose(event.target.checked) }),
    name,
  );
}

/** A line of text. `choose` gets it after Enter or when the field is left; until then a redrawing keeps it. */
function textField(title, value, choose = () => {}, attributes = {}) {
  const finish = ({ target }) => {
    if (!("typing" in target.dataset)) return;
    delete target.dataset.typing;
    // Later, since a field cannot be replaced while it loses the focus.
    setTimeout(() => choose(oneLine(target.value)));
  };
  const events = {
    oninput: ({ target }) => (target.dataset.typing = ""),
    onkeydown: (event) => event.key === "Enter" && finish(event),
    onblur: (event) => display.drawing || finish(event),
  };
  return h("input", {
    type: "text",
    value,
    "aria-label": title,
    "data-key": title,
    ...events,
    ...attributes,
  });
}

const choosers = new Map(); // by label; an input outlasts the drawings, since its file dialog may be open

/** A button that opens the browser's file dialog, and gives `take` the chosen files. */
function chooser(label, take, attributes = {}) {
  if (!choosers.has(label))
    choosers.set(label, h("input", { type: "file", "data-key": label, ...attributes }));
  const input = choosers.get(label);
  input.onchange = ({ target }) => {
    const files = [...target.files];
    target.value = ""; // so that the same file can be chosen again
    if (files.length) take(files);
  };
  return h("label.button.chooser", label, input);
}

const heading = (title, ...tools) => h("div.heading", title, h("div.tools", tools));
const card = (title, tools, ...content) => h("section.card", heading(h("h2", title), tools), content);

const listLengths = new Map(); // how far each long list is open
const PRINTED_ROWS = 600;

const moreLabel = (rest, step) =>
  rest > step ? `Show ${step} more of ${number(rest)}` : `Show the other ${rest}`;

/** The first items of a long list, and a button that shows more and calls `draw`. On paper a note stands for it. */
function paged(name, items, step, draw, onPaper = 0) {
  const shown = Math.max(listLengths.get(name) ?? step, isPrinting() ? onPaper : 0),
    rest = items.length - shown;
  const more = () => {
    listLengths.set(name, shown + 4 * step);
    draw();
  };
  const note = h("p.note.print-only", `The first ${number(shown)} of ${number(items.length)} are printed.`);
  return [
    items.slice(0, shown),
    rest > 0 && [button(moreLabel(rest, 4 * step), more, ".more", `more ${name}`), note],
  ];
}

function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.close();
    dialog.remove();
  }
}

/** `style` is ".sheet" for a panel at the window's edge, or "". */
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
  return dialog;
}

/** An event handler that closes the dialog and then acts. */
const closing = (act) => (event) => {
  event.preventDefault();
  closeDialogs();
  act();
};

/** Shows a message above everything, an open dialog included, or takes it away. */
function announce(id, ...content) {
  const box = fill(byId(id), content.length > 0 && h("div", content));
  box.popover = "manual";
  box.togglePopover(false);
  box.togglePopover(content.length > 0);
}

let toastTimer;
function toast(...content) {
  announce("toast", ...content);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => announce("toast"), 7000);
}
