// What the user can do to the chains, with undo and redo.

// A step of `done` or `undone` is {summary, changes}; a change takes one correction `from` a state `to` another.
const work = { corrections: [], replay: null, done: [], undone: [] };

/** Makes the chains anew from the run's, so that any correction can be left out. */
function rebuild() {
  resetChains(DATA.layouts[view.judged ? 0 : DATA.layouts.length - 1]);
  Object.assign(work, { corrections: allCorrections(), replay: new Replay() });
  work.corrections.forEach((correction, n) => work.replay.apply(correction, n + 1));
  work.replay.audit();
  story.ranked = currentChains();
  mendReferents();
}

/** One step. `write` calls `add` with each correction, which takes effect at once and returns its id. */
function commit(write, summary) {
  const changes = [];
  write((content) => {
    const id = [...crypto.getRandomValues(new Uint8Array(5))]
      .map((n) => n.toString(16).padStart(2, "0"))
      .join("");
    const record = { ...content, id, story: DATA.topic, made: now() };
    putEntry({ record });
    work.replay.apply(record, work.corrections.push(record));
    changes.push({ record, from: "absent", to: "on" });
    return id;
  });
  if (changes.length)
    return finishStep(changes, changes.length > 1 && summary ? summary : describe(changes[0].record));
}

function finishStep(changes, summary) {
  const step = { summary, changes };
  work.done.push(step);
  work.undone = [];
  changed(`${capitalised(summary)}.`, h("button.link", { onclick: () => undo(step) }, "Undo"));
  return step;
}

/** A correction that a file may hold is never dropped, only switched off: the next save must overrule it. */
function setState({ off, ...record }, state) {
  const saved = shelf.entries.get(record.id)?.saved;
  if (state === "absent" && !saved && !IN_RUN.has(record.id)) dropEntry(record.id);
  else putEntry({ record: { ...record, ...(state !== "on" && { off: true }), changed: now() }, saved });
}

function switchCorrection(record) {
  const [from, to] = record.off ? ["off", "on"] : ["on", "off"];
  setState(record, to);
  finishStep([{ record, from, to }], `switch ${to}: ${describe(record)}`);
}

/** After a reload, the newest unsaved correction is the one to undo. */
function lastStep() {
  if (work.done.length) return work.done.at(-1);
  const record = work.corrections.findLast((one) => !one.off && !IN_RUN.has(one.id) && isUnsaved(one));
  return record && { summary: describe(record), changes: [{ record, from: "absent", to: "on" }] };
}

function undo(step = lastStep()) {
  if (!step) return;
  work.done = work.done.filter((other) => other !== step);
  work.undone.push(step);
  for (const { record, from } of step.changes) setState(record, from);
  changed(`Undone: ${step.summary}.`, h("button.link", { onclick: redo }, "Redo"));
}

function redo() {
  const step = work.undone.pop();
  if (!step) return;
  work.done.push(step);
  for (const { record, to } of step.changes) setState(record, to);
  changed(`Redone: ${step.summary}.`);
}

function changed(...message) {
  clearSelection();
  rebuild();
  refresh();
  toast(message);
}

function mergeChains(chains, target) {
  const others = chains.filter((chain) => chain !== target);
  const write = (add) => others.forEach((chain) => add(mergeRecord(chain, target)));
  return commit(write, `merge ${plural(others.length, "chain")} into ${quoted(target.name)}`);
}

const refuseChain = (chain, target) =>
  commit((add) =>
    add({
      action: "refuse",
      chain: reference(chain),
      into: reference(target),
      mentions: rowsOf(chain.mentions),
    }),
  );

const renameChain = (chain, name, type) =>
  commit((add) =>
    add({ action: "rename", name, ...(type !== chain.type && { type }), chain: reference(chain) }),
  );

const checkChain = (chain) =>
  commit((add) => add({ action: "check", chain: reference(chain), mentions: rowsOf(chain.mentions) }));

/** Confirms that mentions belong to a chain, and brings them there if they are elsewhere. */
const keepMentions = (mentions, chain) =>
  commit((add) =>
    add({ action: "keep", ...selectionOf(mentionPick(...mentions)), chain: reference(chain, mentions) }),
  );

/** Moves picks to `target`, removes them from `source`, or splits them off together as a concept called `name`. */
function relocate(action, picks, { target, name, source } = {}) {
  const all = picks.flatMap(({ mentions }) => mentions);
  const write = (add) => {
    for (const pick of picks) {
      const from = source ?? pick.mentions[0].chain;
      const record = { action, ...selectionOf(pick), from: reference(from, all) };
      if (target) add({ ...record, action: "move", to: reference(target, all) });
      else if (action === "remove") add(record);
      else target = work.replay.references.made.get(add({ ...record, ...(name && { name }) }));
    }
  };
  const where = target ? ` to ${quoted(target.name)}` : action === "split" ? " off as a concept" : "";
  return commit(write, `${action} ${plural(all.length, "mention")}${where}`);
}
