// The result, unpacked from the layout that report_data.py writes. Every object is made anew after an edit.

const UNCERTAIN = 0.5; // a confidence below this is marked

// `mentions` and `chains` are maps by id, and `ranked` has the chains with the largest first.
const story = { articles: [], forms: [], mentions: new Map(), chains: new Map(), ranked: [] };

const fraction = (thousandths) => (thousandths == null ? null : thousandths / 1000);

function unpack(layout) {
  story.articles = DATA.articles.map((article, index) => ({ ...article, index, mentions: [] }));
  story.forms = DATA.forms.map(([pronoun, ...words]) => {
    const [spelling, wording, label, noun, ...modifiers] = words.map((n) => DATA.words[n]);
    return { pronoun: Boolean(pronoun), spelling, wording, label, noun, modifiers };
  });
  story.mentions = unpackMentions();
  story.all = [...story.mentions.values()];
  story.ranked = layout.chains.map(unpackChain);
  story.chains = new Map(story.ranked.map((chain) => [chain.id, chain]));
  for (const [left, right, score, kind] of layout.merges) {
    const [sieve, rule, reason] = DATA.rules[kind];
    mentionWith(left).chain.merges.push({ left, right, score: fraction(score), sieve, rule, reason });
  }
  story.placed = new Set(DATA.placed);
  story.checked = new Map(DATA.checked); // for each chain that the user checked, how many mentions are new
  story.has = {
    quotations: story.all.some(({ voice }) => voice === "quoted"),
    reported: story.all.some(({ reported, probability }) => reported || probability.reported !== null),
    tone: story.all.some(hasTone),
    portrayal: story.all.some(({ portrayal }) => portrayal),
  };
}

/** Offsets count code points, but JavaScript counts an emoji twice. */
function offsetConverter(text) {
  if (!/[\ud800-\udbff]/.test(text)) return (offset) => offset;
  const positions = [0];
  for (const character of text) positions.push(positions.at(-1) + character.length);
  return (offset) => positions[offset];
}

function unpackMentions() {
  const converters = story.articles.map((article) => offsetConverter(article.text)),
    mentions = new Map();
  for (const [id, doc, start, length, before, after, form, fact, ...measured] of DATA.mentions) {
    const [voice, quoted, scareQuoted, reported, speaker, applied, tone, portrayal] = DATA.facts[fact];
    const at = converters[doc],
      article = story.articles[doc];
    const mention = {
      ...{ id, article, form: story.forms[form], start: at(start), end: at(start + length) },
      ...{ sentenceStart: at(start - before), sentenceEnd: at(start + length + after) },
      ...{ voice, quoted, scareQuoted, reported, speaker, applied, tone, portrayal },
      probability: {
        reported: fraction(measured[0]),
        tone: fraction(measured[1]),
        portrayal: fraction(measured[2]),
      },
    };
    article.mentions.push(mention);
    mentions.set(id, mention);
  }
  return mentions;
}

function unpackChain([id, name, type, page, corrected, members, several]) {
  const chain = { id, name, type, page, corrected: Boolean(corrected), mentions: [], merges: [] };
  chain.referents = several.map(([id, name]) => ({ id, name, mentions: [] }));
  for (let n = 0; n < members.length; n += 3) {
    const [mention, referent] = [mentionWith(members[n]), chain.referents[members[n + 2]]];
    Object.assign(mention, { chain, confidence: fraction(members[n + 1]), referent });
    chain.mentions.push(mention);
    referent?.mentions.push(mention);
  }
  chain.referents.sort((a, b) => b.mentions.length - a.mentions.length);
  return chain;
}

const mentionWith = (id) => story.mentions.get(id);
const textOf = (mention) => oneLine(mention.article.text.slice(mention.start, mention.end));
const typeOf = (chain) => DATA.types[chain.type];
const hasTone = (mention) => mention.probability.tone !== null;
const articleCount = (mentions) => articlesOf(mentions).length;
const withoutPronouns = (mentions) => mentions.filter((mention) => !mention.form.pronoun);

/** Mentions by wording, pronouns last. A group's `filter` chooses its mentions again. */
function byWording(mentions) {
  const groups = groupBy(mentions, ({ form }) => `${form.pronoun} ${form.wording}`);
  return inOrderOfUse(
    [...groups.values()].map((own) => {
      const { wording, pronoun } = own[0].form,
        spellings = [...groupBy(own, ({ form }) => form.spelling)];
      const [name] = spellings.reduce((best, one) => (one[1].length > best[1].length ? one : best));
      return { name, mentions: own, pronoun, filter: { wording, ...(pronoun && { pronoun: "yes" }) } };
    }),
  );
}

/** The wordings that praise or blame. One wording may do so in one sentence and not in another. */
const byLoadedWording = (mentions) =>
  inOrderOfUse(
    TONES.flatMap((tone) =>
      byWording(mentions.filter((m) => m.tone === tone)).map((group) => ({
        ...group,
        tone,
        filter: { ...group.filter, tone },
      })),
    ).sort((a, b) => a.mentions[0].id - b.mentions[0].id),
  );

const TERMS = {
  label: ({ label }) => [label],
  noun: ({ noun }) => [noun],
  modifier: ({ modifiers }) => modifiers,
};

const byTerm = (mentions, kind) =>
  inOrderOfUse(
    [...groupBy(mentions, ({ form }) => unique(TERMS[kind](form)).filter(Boolean))].map(([name, own]) => ({
      name,
      mentions: own,
      filter: { [kind]: name },
    })),
  );

const wordingsOf = (chain) => (chain.wordings ??= byWording(chain.mentions));
const typicalOf = (mentions) => byWording(mentions)[0].mentions[0];
const typical = (chain) => wordingsOf(chain)[0].mentions[0];
const sameWording = (mention) =>
  mention.chain.mentions.filter(({ form }) => form.wording === mention.form.wording);
