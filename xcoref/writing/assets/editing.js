// The edits of xcoref/corrections/drafts.py, made on the page's copy of the chains. A test compares the two.

// `chains` keeps those that were merged away or emptied, so that a link to one can be followed.
const story = { chains: new Map(), ranked: [], userNames: new Set() };

/** Starts again from one of the layouts that xcoref wrote. */
function resetChains(layout) {
  const referents = layout.referents.map(([id, name]) => ({ id, name }));
  Object.assign(story, { chains: new Map(), userNames: new Set() });
  for (const [id, name, type, page, corrected, packed] of layout.chains) {
    const chain = { id, name, type, page, corrected: Boolean(corrected), mentions: [], merges: [] };
    story.chains.set(id, chain);
    for (let i = 0; i < packed.length; i += 3) {
      const mention = MENTIONS.get(packed[i]);
      mention.chain = mention.home = chain;
      mention.confidence = packed[i + 1];
      mention.referent = mention.homeReferent = referents[packed[i + 2]];
      chain.mentions.push(mention);
    }
  }
  const packed = layout.merges;
  for (let i = 0; i < packed.length; i += 4) {
    const [sieve, rule, reason] = DATA.rules[packed[i + 3]];
    const merge = { left: packed[i], right: packed[i + 1], score: packed[i + 2], sieve, rule, reason };
    MENTIONS.get(merge.left).chain.merges.push(merge);
  }
}

/** Largest first. */
const currentChains = () =>
  [...story.chains.values()]
    .filter((chain) => chain.mentions.length)
    .sort((a, b) => b.mentions.length - a.mentions.length || a.mentions[0].id - b.mentions[0].id);

function survivor(chain) {
  while (chain.successor) chain = chain.successor;
  return chain;
}

function joinChains(source, target) {
  const reason = `You merged “${source.name}” into “${target.name}”.`;
  link(target, "merge", typical(target).id, typical(source).id, reason);
  target.merges = target.merges.concat(source.merges);
  target.page ||= source.page;
  addMentions(target, source.mentions);
  Object.assign(setMentions(source, []), { merges: [], successor: target });
}

/** Mentions that are in `target` already only become certain. */
function moveMentions(mentions, target) {
  for (const mention of mentions) mention.confidence = 1;
  const moved = mentions.filter((mention) => mention.chain !== target);
  if (!moved.length) return;
  const anchor = typical(target).id;
  takeOut(moved);
  for (const m of moved)
    link(target, "move", anchor, m.id, `You moved “${oneLine(textOf(m))}” to “${target.name}”.`);
  addMentions(target, moved);
}

function splitMentions(mentions, id, name = "") {
  const [first, ...rest] = mentions,
    { type } = first.chain;
  takeOut(mentions);
  const own = newChain(id, name || oneLine(textOf(typicalOf(mentions))), type, mentions);
  for (const m of rest) link(own, "split", first.id, m.id, `You gave “${own.name}” a chain of its own.`);
  return own;
}

function scatterMentions(mentions, id) {
  const { type } = mentions[0].chain;
  takeOut(mentions);
  mentions.forEach((mention, n) => newChain(`${id}_${n + 1}`, oneLine(textOf(mention)), type, [mention]));
}

function link(chain, rule, left, right, reason, score = 1) {
  chain.merges.push({ sieve: "user", rule, score, left, right, reason });
}

const setMentions = (chain, mentions) => Object.assign(chain, { mentions, wordings: null, corrected: true });

function addMentions(chain, mentions) {
  setMentions(chain, inOrder(chain.mentions.concat(mentions)));
  for (const mention of mentions) mention.chain = chain;
}

function newChain(id, name, type, mentions) {
  const chain = { id, name, type, page: "", mentions: [], merges: [] };
  story.chains.set(id, chain);
  addMentions(chain, mentions);
  for (const mention of mentions) mention.confidence = 1;
  return chain;
}

function takeOut(mentions) {
  for (const [chain, own] of groupBy(mentions, (mention) => mention.chain)) {
    const leaving = new Set(own.map((mention) => mention.id));
    setMentions(
      chain,
      chain.mentions.filter((mention) => !leaving.has(mention.id)),
    );
    bridge(chain, leaving);
    const key = wordingOf(chain.name),
      bearsName = (mention) => mention.form.wording === key;
    const lost = own.some(bearsName) && !chain.mentions.some(bearsName);
    if (lost && chain.mentions.length && !story.userNames.has(chain.name))
      Object.assign(chain, { name: oneLine(textOf(typical(chain))), page: "" });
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
