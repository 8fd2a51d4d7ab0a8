// Referents: the single people, bodies and events within a concept. As xcoref/corrections/referents.py.

/** A chain's referents, largest first. */
const referentsOf = (chain) =>
  [...groupBy(chain.mentions, (mention) => mention.referent.id).values()]
    .sort((a, b) => b.length - a.length || a[0].id - b[0].id)
    .map((mentions) => ({ ...mentions[0].referent, mentions }));

/** A referent that corrections have divided keeps its id in one chain. */
function mendReferents() {
  const changed = story.ranked.filter((chain) => chain.corrected).flatMap((chain) => chain.mentions);
  const keepers = new Map(),
    touched = new Set();
  for (const [id, mentions] of groupBy(changed, (mention) => mention.referent.id)) {
    const parts = [...groupBy(mentions, (mention) => mention.chain).values()];
    if (!id || parts.length < 2) continue;
    const away = ([first]) => first.home !== first.chain;
    parts.sort((a, b) => away(a) - away(b) || b.length - a.length || a[0].id - b[0].id);
    keepers.set(id, parts[0][0].chain);
    for (const [first] of parts) touched.add(first.chain);
  }
  for (const chain of touched) mendChain(chain, keepers);
}

function mendChain(chain, keepers) {
  const isStray = ({ id }) => (keepers.get(id) ?? chain) !== chain,
    nounless = ({ mentions }) => mentions.every(({ form }) => form.pronoun);
  const byKey = new Map();
  for (const referent of referentsOf(chain).sort(
    (a, b) => isStray(a) - isStray(b) || nounless(a) - nounless(b),
  )) {
    const main = typicalOf(referent.mentions),
      key = wordingOf(referent.name);
    const keepsName = !keepers.has(referent.id) || referent.mentions.some(({ form }) => form.wording === key);
    let label = { id: referent.id, name: keepsName ? referent.name : oneLine(textOf(main)) };
    if (isStray(referent)) {
      const kin = main.form.pronoun ? byKey.values().next().value : byKey.get(main.form.wording);
      label = kin ?? { ...label, id: `${referent.id}_${chain.id}` };
    }
    for (const mention of referent.mentions) {
      mention.referent = label;
      if (!byKey.has(mention.form.wording)) byKey.set(mention.form.wording, label);
    }
  }
}
