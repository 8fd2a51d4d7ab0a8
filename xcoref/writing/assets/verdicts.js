// Lists of yes-or-no questions. An answered question keeps its place, so that nothing moves under the pointer.

// A question is {key, mention, yes, no}, where `yes` and `no` each make a correction and return its step.
const queue = { name: "", questions: [], answering: null };

/** The questions asked so far under `name`, topped up from `candidates()` until `waiting` are unanswered. */
function questionsFor(name, waiting, candidates) {
  if (queue.name !== name) Object.assign(queue, { name, questions: [] });
  const fresh = candidates(),
    current = new Set(fresh.map(({ key }) => key));
  for (const question of queue.questions) {
    // It may have been settled in a dialog or in another tab, and its answer may have been undone or redone.
    question.answer = work.done.includes(question.step)
      ? question.given
      : current.has(question.key)
        ? ""
        : "other";
  }
  const asked = new Set(queue.questions.map(({ key }) => key)),
    open = queue.questions.filter(({ answer }) => !answer).length;
  const unasked = fresh.filter(({ key }) => !asked.has(key)),
    added = unasked.slice(0, Math.max(0, waiting - open));
  queue.questions.push(...added);
  return [queue.questions, unasked.length - added.length];
}

const nextQuestion = () => queue.questions.find(({ answer }) => !answer);

function answer(question, given) {
  if (question.answer === given) return;
  queue.answering = `${given} ${question.key}`;
  if (work.done.includes(question.step)) undo(question.step);
  Object.assign(question, { given, step: question[given]() });
  refresh();
  queue.answering = null;
}

/** Y or N answers the marked question. If that is out of sight, the key only brings it into view. */
function answerByKey(given) {
  const marked = () => document.querySelector("li.next");
  const box = marked()?.getBoundingClientRect();
  if (box && box.top >= 50 && box.bottom <= innerHeight) answer(nextQuestion(), given);
  marked()?.scrollIntoView({ block: "nearest" });
}

/** `lead` stands above the sentence, and `labels` are those of the two buttons. */
function questionRow(question, lead, [yes, no], ...tools) {
  const choice = (label, given) =>
    h(
      "button",
      {
        "aria-pressed": String(question.answer === given),
        "data-key": `${given} ${question.key}`,
        disabled: question.answer === "other" && "",
        onclick: () => answer(question, given),
      },
      label,
    );
  const row = sentenceRow(question.mention, h("div.verdict", choice(yes, "yes"), choice(no, "no"), tools));
  row.children[1].prepend(h("div.lead", lead));
  row.className = `question ${question.answer ? "answered" : question === nextQuestion() ? "next" : ""}`;
  return row;
}

const keysNote = (yes, no) =>
  h("span.note.screen-only", h("kbd", "Y"), ` ${yes} and `, h("kbd", "N"), ` ${no} the marked one`);
