// Writing chains and mentions down so that a rerun finds them again. As xcoref/corrections/naming.py.

const SAMPLE = { articles: 12, each: 3, wordings: 10, context: 4 };

/** A row for each article: [document, the key of its text, the keys of the mentions]. */
const rowsOf = (mentions) =>
  [...groupBy(inOrder(mentions), ({ article }) => article)].map(([{ id, key }, own]) => [
    id,
    key,
    own.map(keyOf).join(" "),
  ]);

/** [document, words before, mention, words after], for the person who reads the file. */
function quote(mention) {
  const { text, id } = mention.article,
    words = (start, end) => oneLine(text.slice(start, end)).split(" ");
  const before = words(mention.sentenceStart, mention.start).slice(-SAMPLE.context),
    after = words(mention.end, mention.sentenceEnd).slice(0, SAMPLE.context);
  return [id, before.join(" "), oneLine(textOf(mention)), after.join(" ")];
}

/** How the file names a chain. The mentions being corrected are no evidence of which chain is meant. */
function reference(chain, corrected = []) {
  const { references, makers } = work.replay;
  const apart = new Set(corrected),
    own = references.own(chain);
  const others = [own, chain.mentions]
    .map((all) => all.filter((m) => !apart.has(m)))
    .find((rest) => rest.length);
  const groups = [...groupBy(others ?? own, ({ article }) => article).values()]
    .sort((a, b) => b.length - a.length)
    .slice(0, SAMPLE.articles);
  const articles = new Set(groups.map(([first]) => first.article));
  return {
    name: chain.name,
    wordings: byWording(own)
      .slice(0, SAMPLE.wordings)
      .map(({ mentions }) => oneLine(textOf(mentions[0]))),
    size: own.filter(({ article }) => articles.has(article)).length,
    mentions: rowsOf(groups.flatMap((group) => byWording(group)[0].mentions.slice(0, SAMPLE.each))),
    ...(makers.has(chain) && { made_by: makers.get(chain) }),
  };
}

// What the user picks within a chain: its `mentions`, and a `wording` or `referent` that new uses follow.
const mentionPick = (...mentions) => ({ mentions, label: mentions[0].form.spelling });
const referentPick = ({ name, mentions }) => ({ mentions, label: name, referent: name });
const wordingPick = (mention) => ({
  mentions: mention.chain.mentions.filter(({ form }) => form.wording === mention.form.wording),
  label: mention.form.spelling,
  wording: oneLine(textOf(mention)),
});

function selectionOf({ mentions, wording, referent }) {
  if (!wording && !referent) return { mention: quote(typicalOf(mentions)), mentions: rowsOf(mentions) };
  const chosen = new Set(mentions),
    alike = wording ? worded(wording) : namedReferent(referent);
  return {
    ...(wording ? { wording } : { referent }),
    mentions: rowsOf(mentions),
    elsewhere: rowsOf(alike.filter((mention) => !chosen.has(mention))),
  };
}

function mergeRecord(chain, target) {
  // What an earlier correction brought is listed apart, so that switching that one off sends it home.
  const { references, placed } = work.replay;
  const isBrought = (mention) => references.guests.has(mention) && placed.has(mention);
  const brought = chain.mentions.every(isBrought) ? [] : chain.mentions.filter(isBrought);
  return {
    action: "merge",
    chain: reference(chain),
    into: reference(target),
    mentions: rowsOf(brought.length ? chain.mentions.filter((m) => !isBrought(m)) : chain.mentions),
    ...(brought.length > 0 && { brought: rowsOf(brought) }),
  };
}

/** A correction in words. */
function describe(record) {
  const name = (key) => quoted(titleOf(record[key]));
  const count = sum((record.mentions ?? []).map((row) => row[2].split(" ").length));
  const what = record.wording
    ? `every ${name("wording")}`
    : record.referent
      ? `the referent ${name("referent")}`
      : record.mention && name("mention") + (count > 1 ? ` and ${plural(count - 1, "more mention")}` : "");
  const from = record.from ? ` from ${name("from")}` : "";
  return {
    merge: () => `merge ${name("chain")} into ${name("into")}`,
    refuse: () => `keep ${name("chain")} out of ${name("into")}`,
    move: () => `move ${what}${from} to ${name("to")}`,
    split: () => `split ${what}${from}${record.name ? ` as ${name("name")}` : ""}`,
    remove: () => `remove ${what}${from}`,
    keep: () => `keep ${what} in ${name("chain")}`,
    rename: () => `rename ${name("chain")} to ${name("name")}`,
    check: () => `mark ${name("chain")} as checked`,
  }[record.action]();
}
