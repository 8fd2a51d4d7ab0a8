// Finding the mentions and chains that a correction names. As corrections/anchors.py and references.py.

class NoMatch extends Error {}

const KEY_LENGTH = 8;
const ARTICLE_BY_ID = new Map(ARTICLES.map((article) => [article.id, article]));
const ARTICLE_BY_KEY = new Map([...ARTICLES].reverse().map((article) => [article.key, article]));

const squeeze = (text) => text.replace(SPACE, "").replaceAll("\ufeff", "");
const keyOf = ({ article, position }) => article.keys.substr(position * KEY_LENGTH, KEY_LENGTH);
const titleOf = (value) => oneLine(typeof value === "string" ? value : (value.name ?? value[2]));
const worded = (text) => WORDED.get(wordingOf(text)) ?? [];
const chainOf = (mention) => mention.chain;

function namedReferent(name) {
  const key = wordingOf(name),
    all = [...MENTIONS.values()];
  const namesakes = new Set(unique(all.map((m) => m.homeReferent)).filter((r) => wordingOf(r.name) === key));
  return all.filter((mention) => namesakes.has(mention.homeReferent));
}

/** The mentions that are still found, from rows of [document, the key of its text, keys of mentions]. */
function listedMentions(rows = []) {
  const found = rows.flatMap(([doc, key, keys]) => {
    const same = ARTICLE_BY_ID.get(doc),
      article = same?.key === key ? same : (ARTICLE_BY_KEY.get(key) ?? same);
    if (!article) return [];
    article.keyed ??= new Map(article.mentions.map((mention) => [keyOf(mention), mention]));
    return keys.split(SPACE).flatMap((one) => article.keyed.get(one) ?? []);
  });
  return inOrder(new Set(found));
}

const QUOTED = new WeakMap(); // every edit replays all corrections, so each quote is sought once

function quotedMentions(quotes = []) {
  for (const quote of quotes) if (!QUOTED.has(quote)) QUOTED.set(quote, findQuote(quote));
  return quotes.flatMap((quote) => QUOTED.get(quote) ?? []);
}

function findQuote([doc, ...parts]) {
  const [before, own, after] = parts.map(squeeze);
  for (const article of unique([ARTICLE_BY_ID.get(doc) ?? [], ARTICLES].flat())) {
    if (!(article.squeezed ??= squeeze(article.text)).includes(before + own + after)) continue;
    const fits = (m) =>
      squeeze(textOf(m)) === own &&
      squeeze(article.text.slice(0, m.start)).endsWith(before) &&
      squeeze(article.text.slice(m.end)).startsWith(after);
    const found = article.mentions.find(fits);
    if (found) return found;
  }
}

class References {
  applied = new Set(); // the ids of the corrections so far
  made = new Map(); // the chains that splits made, by the split's id
  guests = new Set(); // mentions that the user brought into their chain

  chain(reference, byWordings = false) {
    const name = titleOf(reference),
      made = this.madeChain(reference);
    if (made) return made;
    if (!isAnchored(reference)) {
      const chain = currentChains().find((one) => one.name === name);
      if (!chain && !worded(name).length) throw new NoMatch(`no chain has the name or wording “${name}”`);
      return chain ?? commonest(worded(name).map(chainOf));
    }
    let found = seenMentions(reference);
    if (!found.length && byWordings) found = (reference.wordings ?? []).flatMap(worded);
    if (!found.length) throw new NoMatch(`none of the mentions quoted for “${name}” is found`);
    return commonest(found.map(chainOf));
  }

  isGuessed(reference) {
    return isAnchored(reference) && !this.madeChain(reference) && !seenMentions(reference).length;
  }

  /** What makes a chain the one it is: its nouns, without those that the user brought in. */
  own(chain) {
    const natives = chain.mentions.filter((mention) => !this.guests.has(mention));
    return nounsOr(natives.length ? natives : chain.mentions);
  }

  /** Whether the chain that the user saw is now a lesser part of `chain`. */
  swallowed(reference, chain) {
    if (!reference.wordings?.length || this.madeChain(reference)) return false;
    const nouns = "size" in reference ? this.own(chain) : nounsOr(chain.mentions);
    const articles = new Set(seenMentions(reference).map(({ article }) => article));
    if (nouns.filter(({ article }) => articles.has(article)).length > 3 * reference.size + 2) return true;
    const counts = new Map(tally(nouns.map(({ form }) => form.wording)));
    const known = unique(reference.wordings.map(wordingOf)).map((key) => counts.get(key) ?? 0),
      [most] = counts.values();
    return 2 * largest(known) < most || (largest(known) < most && 2 * sum(known) < nouns.length);
  }

  madeChain(reference) {
    if (reference.made_by === undefined) return null;
    if (!this.applied.has(reference.made_by))
      throw new NoMatch(`“${titleOf(reference)}” came from a correction that is missing, off or not applied`);
    const made = this.made.get(reference.made_by);
    return made && survivor(made).mentions.length ? survivor(made) : null;
  }
}

const isAnchored = (reference) => Boolean(reference.mentions?.length || reference.examples?.length);
const seenMentions = (reference) =>
  reference.mentions ? listedMentions(reference.mentions) : quotedMentions(reference.examples);
