// The result, unpacked from the layout that report_data.py writes.

const DATA = JSON.parse(byId("data").textContent);
const UNCERTAIN = 0.5; // a confidence below this is marked

const ARTICLES = DATA.articles.map((article, index) => ({ ...article, index, mentions: [] }));
const FORMS = DATA.forms.map(([wording, spelling, head, modifiers, pronoun, event]) => ({
  wording: DATA.wordings[wording],
  spelling,
  head,
  modifiers,
  pronoun: Boolean(pronoun),
  event: Boolean(event),
}));

const plainMarks = (text) =>
  text
    .replace(/[‘’‚ʼ]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/[‐-―]/g, "-")
    .replace(/[\u00ad\u200b\ufeff]/g, "");

/** The key under which mentions are counted together, as in records/wording.py. */
function wordingOf(text) {
  const bare = oneLine(plainMarks(text))
    .replace(/^(the|an?) (?=\S)/i, "")
    .replace(/(?<=\S) ?'s$|(?<=s)'$/, "");
  return ["US", "U.S"].includes(bare) ? "u.s." : bare.toLowerCase();
}

/** Offsets count code points, but JavaScript counts an emoji twice. */
function offsetConverter(text) {
  if (!/[\ud800-\udbff]/.test(text)) return (offset) => offset;
  const positions = [0];
  for (const character of text) positions.push(positions.at(-1) + character.length);
  return (offset) => positions[offset];
}

function unpackMentions() {
  const converters = ARTICLES.map((article) => offsetConverter(article.text)),
    mentions = new Map();
  for (let i = 0; i < DATA.mentions.length; i += 9) {
    const [id, doc, start, length, before, after, form, flags, speaker] = DATA.mentions.slice(i, i + 9);
    const at = converters[doc],
      article = ARTICLES[doc];
    const mention = {
      id,
      article,
      position: article.mentions.length,
      start: at(start),
      end: at(start + length),
      sentenceStart: at(start - before),
      sentenceEnd: at(start + length + after),
      form: FORMS[form],
      quoted: Boolean(flags & 3),
      scareQuoted: Boolean(flags & 2),
      applied: Boolean(flags & 4),
      speaker: DATA.speakers[speaker],
      // editing.js sets these: first as xcoref left them, then as the corrections do.
      home: null,
      homeReferent: null,
      chain: null,
      referent: null,
      confidence: 1,
    };
    article.mentions.push(mention);
    mentions.set(id, mention);
  }
  return mentions;
}

const MENTIONS = unpackMentions();
const WORDED = groupBy(MENTIONS.values(), ({ form }) => form.wording);
const HAS_QUOTATIONS = [...MENTIONS.values()].some((mention) => mention.quoted);

const textOf = (mention) => mention.article.text.slice(mention.start, mention.end);
const typeOf = (chain) => DATA.types[chain.type];
const articleCount = (mentions) => new Set(mentions.map((mention) => mention.article)).size;
const withoutPronouns = (mentions) => mentions.filter((mention) => !mention.form.pronoun);

/** Mentions by wording: the most frequent first, pronouns last. */
function byWording(mentions) {
  const groups = [
    ...groupBy(mentions, ({ form }) => (form.pronoun ? ` ${form.wording}` : form.wording)).values(),
  ];
  groups.sort((a, b) => a[0].form.pronoun - b[0].form.pronoun || b.length - a.length || a[0].id - b[0].id);
  return groups.map((group) => ({
    mentions: group,
    key: group[0].form.wording,
    pronoun: group[0].form.pronoun,
    label: commonest(group.map((mention) => mention.form.spelling)),
  }));
}

const wordingsOf = (chain) => (chain.wordings ??= byWording(chain.mentions));
const typicalOf = (mentions) => byWording(mentions)[0].mentions[0];
const typical = (chain) => wordingsOf(chain)[0].mentions[0];
const nounsOr = (mentions) =>
  mentions.some(({ form }) => !form.pronoun) ? withoutPronouns(mentions) : mentions;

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
