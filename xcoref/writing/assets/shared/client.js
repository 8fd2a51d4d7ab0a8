// The page's data, and its line to `xcoref open`. Python applies every edit and sends back what to show.

let DATA = JSON.parse(byId("data").textContent);
let app = JSON.parse(byId("app").textContent); // null in a file that is opened from the disk

const POLL_MS = 1000;
const GONE = "The app is not running. Start it again with “xcoref open”, and use the page that it opens.";

// `outside` counts the changes that came from another tab or a run. `line` keeps the requests in order.
const client = {
  show: () => {},
  line: Promise.resolve(),
  waiting: 0,
  outside: 0,
  isGone: false,
  failed: false,
};

/** Keeps a served page in step. `show(isOwn)` draws it from a new `DATA`; `isOwn` tells this tab's edits. */
function connect(show) {
  client.show = show;
  if (!app) return;
  setInterval(() => document.hidden || catchUp(), POLL_MS);
  for (const name of ["focus", "pageshow"]) addEventListener(name, catchUp);
  document.addEventListener("visibilitychange", catchUp);
  document.addEventListener("keydown", undoByKey);
  addEventListener("beforeunload", (event) => client.waiting && event.preventDefault());
}

/** The app's response. A failure throws an error that is fit to show, with the app's whole `reply`. */
async function call(path, request = {}) {
  const response = await fetch(app.api + path, request).catch(() => Promise.reject(new Error(GONE)));
  if (response.ok) return response;
  const reply = await response.json().catch(() => ({}));
  throw Object.assign(new Error(reply.error ?? `xcoref answered with status ${response.status}.`), { reply });
}

const get = async (path) => (await call(path)).json();

/** `fields` may hold `files`, which go as a form. */
async function post(path, { files, ...fields } = {}) {
  const form = new FormData();
  for (const file of files ?? []) form.append("file", file);
  for (const entry of files ? Object.entries(fields) : []) form.append(...entry);
  const json = { body: JSON.stringify(fields), headers: { "Content-Type": "application/json" } };
  return (await call(path, { method: "POST", ...(files ? { body: form } : json) })).json();
}

/** The app's reply to this page, which has an `error` if anything went wrong. */
function ask(name, body = {}) {
  const { page, story, revision } = app;
  const failed = ({ reply, message }) => ({ ...reply, error: message });
  return post(name, { page, story, revision, ...body }).catch(failed);
}

function inTurn(task) {
  const done = client.line.then(task);
  client.line = done.catch(reportError);
  return done;
}

function takeState(state, isOwn) {
  ({ app, data: DATA } = state);
  if (!isOwn) client.outside++;
  client.show(isOwn);
}

let isCatchingUp = false;

async function catchUp() {
  if (isCatchingUp || client.waiting) return;
  isCatchingUp = true;
  await inTurn(async () => {
    const now = await get("revision").catch(({ reply }) => reply);
    if (client.isGone !== !now && !client.failed) announce("alert", ...(now ? [] : [GONE]));
    client.isGone = !now;
    if (!now?.revision || now.revision === app.revision) return;
    const state = await ask("state");
    if (state.data) takeState(state, false);
  }).finally(() => (isCatchingUp = false));
}

/** Sends a change. Resolves to the reply once it is saved and drawn, or to null after saying why it is not. */
function send(name, body, saved = () => {}) {
  const { outside } = client,
    { revision } = app;
  document.body.classList.toggle("saving", ++client.waiting > 0);
  return inTurn(async () => {
    // An edit made on what another tab has since changed keeps its old revision, so that the app refuses it.
    const reply = await ask(name, { ...body(), ...(outside !== client.outside && { revision }) });
    client.failed = Boolean(reply.error);
    if (!reply.error) saved(reply);
    if (reply.data) takeState(reply, !reply.error);
    if (!reply.error) {
      announce("alert");
      toast(
        isolateQuotes(reply.message),
        name === "undo" ? button("Redo", redo, ".link") : button("Undo", undo, ".link"),
      );
      return reply;
    }
    announce("toast");
    announce(
      "alert",
      h("b", "This edit was not saved. "),
      capitalised(reply.error),
      button("Close", () => announce("alert"), ".link"),
    );
    return null;
  }).finally(() => document.body.classList.toggle("saving", --client.waiting > 0));
}

/**
 * One step of the history: a list of edits, or a function that gives them when their turn comes. `saved(reply)` is
 * called before the page is drawn again.
 */
const edit = (edits, { label, saved } = {}) =>
  send("edit", () => ({ edits: typeof edits === "function" ? edits() : edits, label }), saved);
const undo = () => send("undo", () => ({}));
const redo = () => send("redo", () => ({}));

function undoByKey(event) {
  if (!(event.ctrlKey || event.metaKey) || event.target.matches("input:not([type=checkbox]), textarea"))
    return;
  const key = event.key.toLowerCase();
  if (key === "z" && !event.shiftKey) app.undo && undo();
  else if (key === "z" || (key === "y" && event.ctrlKey)) app.redo && redo();
  else return;
  event.preventDefault();
}

/** Undo and Redo on a served page; on a static one, how to edit. */
function editTools() {
  const step = (label, onclick, words) =>
    h(
      "button",
      { onclick, "data-key": `${label} step`, title: words && `${label}: ${words}`, disabled: !words && "" },
      label,
    );
  return h(
    "div.tools.steps",
    app
      ? [step("Undo", undo, app.undo), step("Redo", redo, app.redo)]
      : button("How to edit", () => openDialog("", "How to edit", howToEdit())),
  );
}

const howToEdit = () => [
  h("p", "This file is for reading and sharing. To correct it, open its results folder with xcoref:"),
  h("pre", "xcoref open FOLDER"),
  h(
    "p",
    "The same page then opens with its editing controls. Each edit is saved in the folder, and counted at once.",
  ),
];
