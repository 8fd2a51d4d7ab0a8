// The edits of xcoref/corrections/drafts.py, made on the page's copy of the chains. A test compares the two.

const story = { chains: new Map(), ranked: [], userNames: new Set() };
const EARLIER = DATA.settings.corrections ?? []; // applied before this page was written

function resetChains() {
  story.chains = new Map();
  story.userNames = new Set(EARLIER.filter((c) => c.action === "rename").map((c) => oneLine(c.name)));
  for (const resolved of RESOLVED) {
    const chain = { ...resolved, merges: [...resolved.merges] };
    story.chains.set(chain.id, chain);
    for (const mention of chain.mentions) {
      mention.chain = chain;
      mention.confidence = mention.resolved;
    }
  }
}

function rankChains() {
  story.ranked = [...story.chains.values()];
  story.ranked.sort((a, b) => b.mentions.length - a.mentions.length || a.mentions[0].id - b.mentions[0].id);
}

/** Carries out an edit, which names chains and mentions by id. New chains take their ids from `newId`. */
function applyEdit(edit, newId) {
  const chain = story.chains.get(edit.chain),
    target = story.chains.get(edit.target);
  const mentions = (edit.mentions ?? []).map((id) => MENTIONS.get(id));
  for (const mention of mentions) mention.confidence = 1;
  if (edit.action === "merge") {
    link(
      target,
      "merge",
      typical(target).id,
      typical(chain).id,
      `You merged “${chain.name}” into “${target.name}”.`,
    );
    target.merges = target.merges.concat(chain.merges);
    target.page ||= chain.page;
    addMentions(target, chain.mentions);
    story.chains.delete(chain.id);
  } else if (edit.action === "move") {
    const anchor = typical(target).id;
    takeOut(chain, mentions);
    for (const mention of mentions) {
      link(
        target,
        "move",
        anchor,
        mention.id,
        `You moved “${oneLine(textOf(mention))}” to “${target.name}”.`,
      );
    }
    addMentions(target, mentions);
  } else if (edit.action === "split") {
    takeOut(chain, mentions);
    const own = newChain(newId, chain.type, mentions);
    for (const mention of mentions.slice(1)) {
      link(own, "split", mentions[0].id, mention.id, `You gave “${own.name}” a chain of its own.`);
    }
  } else if (edit.action === "remove") {
    takeOut(chain, mentions);
    mentions.forEach((mention, n) => newChain(`${newId}_${n + 1}`, chain.type, [mention]));
  } else if (edit.action === "rename") {
    Object.assign(chain, { name: edit.name, type: edit.type, corrected: true });
    story.userNames.add(edit.name);
  }
}

function link(chain, rule, left, right, reason, score = 1) {
  chain.merges.push({ sieve: "user", rule, score, left, right, reason });
}

const setMentions = (chain, mentions) => Object.assign(chain, { mentions, wordings: null, corrected: true });
const nameAfter = (chain, mention) =>
  Object.assign(chain, { name: oneLine(textOf(mention)), nameWording: mention.form.wording, page: "" });

function addMentions(chain, mentions) {
  setMentions(
    chain,
    chain.mentions.concat(mentions).sort((a, b) => a.id - b.id),
  );
  for (const mention of mentions) mention.chain = chain;
}

function newChain(id, type, mentions) {
  const chain = nameAfter({ id, type, mentions: [], merges: [] }, byWording(mentions)[0].mentions[0]);
  story.chains.set(id, chain);
  addMentions(chain, mentions);
  return chain;
}

function takeOut(chain, mentions) {
  const leaving = new Set(mentions.map((mention) => mention.id));
  setMentions(
    chain,
    chain.mentions.filter((mention) => !leaving.has(mention.id)),
  );
  bridge(chain, leaving);
  const named = (mention) => mention.form.wording === chain.nameWording;
  if (!chain.mentions.length) story.chains.delete(chain.id);
  else if (!story.userNames.has(chain.name) && mentions.some(named) && !chain.mentions.some(named)) {
    nameAfter(chain, typical(chain));
  }
}

/** Drops the merges of mentions that leave, and rejoins those that were joined through them. */
function bridge(chain, leaving) {
  const neighbours = new Map([...leaving].map((id) => [id, []]));
  for (const { left, right, score } of chain.merges) {
    neighbours.get(left)?.push([right, score]);
    neighbours.get(right)?.push([left, score]);
  }
  chain.merges = chain.merges.filter(({ left, right }) => !leaving.has(left) && !leaving.has(right));
  for (const start of [...leaving].sort((a, b) => a - b)) {
    const gap = new Set([start]),
      staying = [];
    for (const here of gap) {
      for (const [there, score] of neighbours.get(here) ?? []) {
        if (leaving.has(there)) gap.add(there);
        else staying.push([there, score]);
      }
      neighbours.delete(here);
    }
    staying.sort((a, b) => a[0] - b[0]);
    const reason = `They were joined through “${oneLine(textOf(MENTIONS.get(start)))}”, which you took out.`;
    for (const [there, score] of staying.slice(1)) {
      link(chain, "left-together", staying[0][0], there, reason, Math.min(score, staying[0][1]));
    }
  }
}
