// Building the page. Text only ever becomes text nodes and attribute values, never markup.

/** An element such as h("p.note", {title}, "text"). Children may be nested lists; false ones are skipped. */
function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  return build(element, children);
}

const svg = (tag, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), children);

function build(element, children) {
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) {
      if (value === false || value == null) continue;
      if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
      else element.setAttribute(name, value);
    }
  }
  return fill(element, children);
}

function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child !== false && child != null) element.append(child);
  return element;
}

const byId = (id) => document.getElementById(id);
const byKey = (key) => (key ? document.querySelector(`[data-key="${CSS.escape(key)}"]`) : null);

// `isPressed` lasts from the press of a pointer to its click; `waiting` holds the drawings put off till then.
const display = { isPressed: false, waiting: new Set(), drawing: false, printing: false, width: innerWidth };

/**
 * Calls `draw`, and keeps the focus, half-typed text, its selection and the scrolling of each `data-scroll` element.
 * The control with the key `steady`, or else the focused one, stays at its height in the window.
 *
 * While the pointer is pressed the drawing waits, because a button that is replaced then loses its click.
 */
function redraw(draw, steady) {
  if (display.isPressed && !display.printing) return void display.waiting.add(draw);
  const focused = document.activeElement,
    key = focused?.dataset.key;
  const scrolled = () => [...document.querySelectorAll("[data-scroll]")];
  const positions = new Map(scrolled().map((element) => [element.dataset.scroll, element.scrollTop]));
  steady ??= focused?.closest("main") && key;
  const height = () => byKey(steady)?.getBoundingClientRect().top,
    before = height();
  display.drawing = true;
  try {
    draw();
  } finally {
    display.drawing = false;
  }
  for (const element of scrolled()) element.scrollTop = positions.get(element.dataset.scroll) ?? 0;
  if (before !== undefined) scrollBy(0, (height() ?? before) - before);
  // A control that was put back has lost the focus too.
  if (!focused || (focused.isConnected && (!key || document.activeElement !== document.body))) return;
  const heir = byKey(key);
  (heir ?? byId("main"))?.focus({ preventScroll: true });
  if (!heir || focused.selectionStart == null) return;
  if ("typing" in focused.dataset) Object.assign(heir, { value: focused.value }).dataset.typing = "";
  if (heir.value === focused.value) heir.setSelectionRange(focused.selectionStart, focused.selectionEnd);
}

function releasePointer() {
  display.isPressed = false;
  for (const draw of [...display.waiting]) if (display.waiting.delete(draw)) redraw(draw);
}

// The list of a <select> takes the pointer's release for itself.
addEventListener(
  "pointerdown",
  ({ target, button }) => {
    display.isPressed = !button && !target.closest("select");
    if (display.isPressed) clearTimeout(display.release); // a late one would end this press
  },
  true,
);
addEventListener("click", () => (display.isPressed = false), true);
for (const name of ["pointerup", "pointercancel", "contextmenu"])
  addEventListener(name, () => (display.release = setTimeout(releasePointer)), true);

const isPrinting = () => display.printing;

/** Calls `draw` when the window's width changes, and before and after printing. */
function onLayoutChange(draw) {
  const setPrinting = (printing) => {
    if (printing === display.printing) return;
    display.printing = printing;
    draw();
  };
  // Chromium switches the medium on and off while it counts the pages, and prints no more than it counted.
  let isInDialog = false;
  addEventListener("beforeprint", () => setPrinting((isInDialog = true)));
  addEventListener("afterprint", () => setPrinting((isInDialog = false)));
  matchMedia("print").addEventListener("change", ({ matches }) => setPrinting(matches || isInDialog));
  addEventListener("resize", () => {
    if (Math.abs(innerWidth - display.width) < 20 || display.printing) return;
    display.width = innerWidth;
    draw();
  });
}
