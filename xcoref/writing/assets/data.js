// The result, unpacked from the layout that report_data.py writes.

const DATA = JSON.parse(byId("data").textContent);
const UNCERTAIN = 0.5; // a confidence below this is marked

const ARTICLES = DATA.articles.map((article, index) => ({ ...article, index, mentions: [] }));
const FORMS = DATA.forms.map(([wording, spelling, head, modifiers, pronoun]) => ({
  wording,
  spelling,
  head,
  modifiers,
  pronoun: Boolean(pronoun),
  search: spelling.toLowerCase(),
}));
const MENTIONS = new Map();

/** Offsets count code points, but JavaScript counts an emoji twice. */
function offsetConverter(text) {
  if (!/[\ud800-\udbff]/.test(text)) return (offset) => offset;
  const positions = [0];
  for (const character of text) positions.push(positions.at(-1) + character.length);
  return (offset) => positions[offset];
}

function unpackChains() {
  const converters = ARTICLES.map((article) => offsetConverter(article.text));
  const chains = DATA.chains.map(([id, name, nameWording, type, page, corrected, packed]) => {
    const chain = {
      id,
      name,
      nameWording,
      type,
      page,
      corrected: Boolean(corrected),
      mentions: [],
      merges: [],
    };
    for (let i = 0; i < packed.length; i += 8) {
      const at = converters[packed[i + 1]],
        start = packed[i + 2],
        end = start + packed[i + 3];
      const mention = {
        id: packed[i],
        article: ARTICLES[packed[i + 1]],
        start: at(start),
        end: at(end),
        sentenceStart: at(start - packed[i + 4]),
        sentenceEnd: at(end + packed[i + 5]),
        form: FORMS[packed[i + 6]],
        resolved: packed[i + 7],
        confidence: packed[i + 7],
        chain,
      };
      chain.mentions.push(mention);
      mention.article.mentions.push(mention);
      MENTIONS.set(mention.id, mention);
    }
    return chain;
  });
  const packed = DATA.merges;
  for (let i = 0; i < packed.length; i += 4) {
    const [sieve, rule, reason] = DATA.rules[packed[i + 3]];
    const merge = { left: packed[i], right: packed[i + 1], score: packed[i + 2], sieve, rule, reason };
    MENTIONS.get(merge.left).chain.merges.push(merge);
  }
  return chains;
}

const RESOLVED = unpackChains(); // as xcoref left them; editing.js works on copies

const textOf = (mention) => mention.article.text.slice(mention.start, mention.end);
const typeOf = (chain) => DATA.types[chain.type];
const articleCount = (mentions) => new Set(mentions.map((mention) => mention.article)).size;
const withoutPronouns = (mentions) => mentions.filter((mention) => !mention.form.pronoun);

/** Mentions by wording: the most frequent first, pronouns last. */
function byWording(mentions) {
  const groups = [...groupBy(mentions, ({ form }) => form.wording * 2 + form.pronoun).values()];
  groups.sort((a, b) => a[0].form.pronoun - b[0].form.pronoun || b.length - a.length || a[0].id - b[0].id);
  return groups.map((group) => ({
    mentions: group,
    key: group[0].form.wording,
    pronoun: group[0].form.pronoun,
    label: commonest(group.map((mention) => mention.form.spelling)),
  }));
}

const wordingsOf = (chain) => (chain.wordings ??= byWording(chain.mentions));
const typical = (chain) => wordingsOf(chain)[0].mentions[0];

/** The merges from one mention to the nearest that passes a test, each with the mention it leads to. */
function pathFrom(start, isGoal) {
  const links = new Map(start.chain.mentions.map((mention) => [mention.id, []]));
  for (const merge of start.chain.merges) {
    links.get(merge.left).push([merge.right, merge]);
    links.get(merge.right).push([merge.left, merge]);
  }
  const reached = new Map([[start.id, null]]);
  for (const id of reached.keys()) {
    if (isGoal(MENTIONS.get(id))) {
      const steps = [];
      for (let here = id; reached.get(here); here = reached.get(here).from) {
        steps.push({ merge: reached.get(here).merge, to: MENTIONS.get(here) });
      }
      return steps.reverse();
    }
    for (const [there, merge] of links.get(id)) {
      if (!reached.has(there)) reached.set(there, { from: id, merge });
    }
  }
  return [];
}
