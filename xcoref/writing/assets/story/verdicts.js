// Lists of yes-or-no questions. An answered question keeps its place, so that nothing moves under the pointer.

// A question has a `key`, the id of its `mention`, a `lead()` to stand above the sentence, the `labels` of its
// buttons, and the `edits` that "yes" and "no" make. Once answered it has the `ids` of the corrections that it made.
const queue = { name: "", questions: [], answering: undefined };

/** The questions asked so far under `name`, topped up from `items` until `waiting` are unanswered. */
function questionsFor(name, waiting, items, questionOf) {
  if (queue.name !== name) Object.assign(queue, { name, questions: [] });
  const open = new Set(items.map(({ key }) => key)),
    inForce = new Set(DATA.corrections.filter(({ off }) => !off).map(({ id }) => id));
  for (const question of queue.questions) {
    // It may have been settled in a dialog or in another tab, and its answer may have been undone or redone.
    question.standing = question.answers.find(({ ids }) => ids.some((id) => inForce.has(id)));
    question.answer = question.pending ?? question.standing?.given ?? (open.has(question.key) ? "" : "other");
  }
  const asked = new Set(queue.questions.map(({ key }) => key)),
    unanswered = queue.questions.filter(({ answer }) => !answer).length;
  const unasked = items.filter(({ key }) => !asked.has(key)),
    added = unasked.slice(0, Math.max(0, waiting - unanswered));
  queue.questions.push(
    ...added.map((item) => ({ key: item.key, answers: [], answer: "", ...questionOf(item) })),
  );
  return [queue.questions, unasked.length - added.length];
}

const nextQuestion = () => queue.questions.find(({ answer }) => !answer);

/** The next question is marked at once, so that keys can be pressed faster than edits are saved. */
async function answer(question, given) {
  if (question.answer === given) return;
  question.pending = given;
  queue.answering = `${given} ${question.key}`;
  refresh();
  const edits = () => [
    ...(question.standing?.ids ?? []).map((id) => ({ action: "delete", id })),
    question.edits[given],
  ];
  const settle = () => question.pending === given && delete question.pending;
  const saved = ({ ids }) => {
    question.answers.unshift({ given, ids });
    queue.answering = `${given} ${question.key}`;
    settle();
  };
  if (await edit(edits, { saved })) return;
  settle();
  refresh();
}

/** Y or N answers the marked question. If that is out of sight, the key only brings it into view. */
function answerByKey(given) {
  const marked = () => document.querySelector("li.next");
  const box = marked()?.getBoundingClientRect();
  if (box && box.top >= 50 && box.bottom <= innerHeight) answer(nextQuestion(), given);
  marked()?.scrollIntoView({ block: "nearest" });
}

function questionRow(question) {
  const mention = mentionWith(question.mention);
  const choice = (label, n) => {
    const given = n ? "no" : "yes";
    const state = {
      "aria-pressed": `${question.answer === given}`,
      "aria-busy": question.pending === given && "true",
    };
    const attributes = {
      ...state,
      "data-key": `${given} ${question.key}`,
      disabled: question.answer === "other" && "",
    };
    return h("button", { ...attributes, onclick: () => answer(question, given) }, label);
  };
  const move = () => askMove([mentionPick(...question.moved.map(mentionWith))]);
  const tools = canEdit()
    ? h(
        "div.verdict.screen-only",
        question.labels.map(choice),
        question.moved && button("Move…", move, ".link", `move ${question.key}`),
        whyButton(mention),
      )
    : whyButton(mention);
  const row = sentenceRow(mention, tools);
  row.children[1].prepend(h("div.lead", question.lead()));
  row.className = `question ${question.answer ? "answered" : canEdit() && question === nextQuestion() ? "next" : ""}`;
  return row;
}

/** The questions under `name`, and the button that shows more of them. */
function questionList(name, step, items, questionOf) {
  const waiting = listLengths.get("questions") ?? step;
  const [questions, rest] = questionsFor(`${name} ${view.voice} ${view.judged}`, waiting, items, questionOf);
  const more = () => {
    listLengths.set("questions", waiting + 4 * step);
    refresh();
  };
  const note = h("p.note.print-only", `${number(rest)} more are not printed.`);
  return (
    questions.length > 0 && [
      h("ul.sentences", questions.map(questionRow)),
      rest > 0 && [button(moreLabel(rest, 4 * step), more, ".more", "more questions"), note],
    ]
  );
}

const keysNote = (yes, no) =>
  canEdit() && h("span.note", h("kbd", "Y"), ` ${yes} and `, h("kbd", "N"), ` ${no} the marked one`);

/** How an edit names a chain, so that it is found whatever the edits before it did to the chains' ids. */
const chainHolding = (mention) => ({ mention: mention.id });
