// What Python works out on request. A static page brings the usual answers along; a served one asks for them.

const answers = new Map(); // by question: {revision, value} or {revision, error}
const asking = new Set();
const RETRY_MS = 2000;
const questionOf = (name, params) => `${name}?${new URLSearchParams(Object.entries(params).sort())}`;

for (const [name, params, value] of DATA.answers ?? []) answers.set(questionOf(name, params), { value });

/**
 * {value} or {error}; {isWaiting} until the app has answered, when the page is drawn again; {} if a static page
 * lacks the answer. While it waits, `earlier` is the value from before the last edit.
 */
function answerTo(name, params = {}) {
  const question = questionOf(name, params),
    known = answers.get(question);
  if (!app || known?.revision === app.revision) return known ?? {};
  if (!asking.has(question)) fetchAnswer(question);
  return { isWaiting: true, earlier: known?.value };
}

async function fetchAnswer(question) {
  const { revision } = app;
  asking.add(question);
  const reply = await get(`study/${question}`).then(
    (value) => ({ value }),
    ({ message }) => ({ error: message }),
  );
  asking.delete(question);
  answers.set(question, { ...reply, revision });
  if (reply.error) setTimeout(() => answers.delete(question), RETRY_MS);
  redraw(draw);
}

/** Stands in for an answer that has not come. */
function awaited({ isWaiting, error }, doing) {
  if (isWaiting) return h("p.soft", { role: "status" }, `${doing}…`);
  return Boolean(error) && h("p.notice", capitalised(error));
}
