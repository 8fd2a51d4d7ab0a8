// What each action does. As xcoref/corrections/replay.py, which gives the reasons; a test compares the two.

class Replay {
  references = new References();
  remarks = new Map(); // by the correction's number
  makers = new Map(); // the id of the split or removal that made a chain
  placed = new Set(); // mentions that the user has seen and decided on
  barred = new Map();
  landmarks = new Set();
  named = new Map();
  checks = [];
  refusals = []; // only the page needs these two:
  news = new Map(); // mentions that the user has not seen, with the chain to ask about and the cause

  apply(correction, number) {
    Object.assign(this, { id: correction.id, number });
    if (DATA.fixedIds.includes(correction.id)) {
      if (correction.off) this.remark("stays on until the story is run again");
      if (correction.action === "rename") story.userNames.add(oneLine(correction.name));
    } else if (!correction.off) {
      try {
        this[correction.action](correction);
        this.references.applied.add(correction.id);
      } catch (reason) {
        if (!(reason instanceof NoMatch)) throw reason;
        this.remarks.set(number, [`no longer matches and was not applied: ${reason.message}`]);
        for (const mention of listedMentions(correction.mentions)) this.placed.add(mention);
      }
    }
  }

  audit() {
    for (const [mention, { source, number }] of this.barred)
      if (mention.chain === survivor(source)) scatterMentions([mention], `u${number}_m${mention.id}`);
    const checked = new Set(this.checks.flatMap(({ seen }) => seen));
    for (const mention of checked) this.news.delete(mention);
    for (const [chain, { number, seen }] of new Map(this.checks.map((one) => [survivor(one.chain), one]))) {
      const joined = chain.mentions.filter((m) => !checked.has(m) && !this.placed.has(m)),
        left = seen.filter((m) => m.chain !== chain && !this.placed.has(m));
      this.note(joined, chain, "New in a concept that you checked");
      this.note(left, chain, "No longer in a concept that you checked");
      chain.checked = { news: joined.length + left.length };
      if (chain.checked.news)
        this.remark(
          `is out of date: ${plural(joined.length, "mention")} joined and ${NUMBER.format(left.length)} left`,
          number,
        );
    }
    for (const mention of this.placed) this.news.delete(mention);
  }

  merge(correction) {
    const { references } = this,
      reference = correction.chain;
    const source = references.chain(reference),
      target = this.target(correction.into);
    let listed = source.mentions,
      whole = [source];
    if (correction.mentions) {
      const brought = listedMentions(correction.brought).filter((mention) => this.placed.has(mention));
      listed = this.listed(correction).concat(brought);
      const holders = tally(listed.map(chainOf)).map(([chain]) => chain);
      if (reference.made_by !== undefined) holders.unshift(source);
      whole = unique(holders).filter((chain) => this.isWhole(reference, chain, listed));
    } else if (references.swallowed(reference, source)) {
      const seen = new Set([...reference.wordings.flatMap(worded), ...quotedMentions(reference.examples)]);
      [listed, whole] = [source.mentions.filter((mention) => seen.has(mention)), []];
    }
    if (source !== target && !whole.includes(source))
      this.remark(
        `matches in part: that chain is now inside “${source.name}”, so only its listed mentions were moved`,
      );
    this.decided(listed);
    for (const mention of listed) references.guests.add(mention);
    for (const chain of whole.filter((one) => one !== target)) {
      this.loseName(chain, reference);
      this.note(chain.mentions, target, "New in a chain that you merged");
      for (const mention of chain.mentions) references.guests.add(mention);
      joinChains(chain, target);
    }
    moveMentions(
      listed.filter((mention) => mention.chain !== target),
      target,
    );
  }

  isWhole(reference, chain, listed) {
    if (this.references.made.get(reference.made_by) === chain) return true;
    const seen = new Set(listed),
      articles = new Set(listed.map(({ article }) => article));
    const strangers = this.references.own(chain).filter((mention) => !seen.has(mention));
    if (!strangers.length) return true;
    const known = chain.mentions.filter((mention) => seen.has(mention)).length;
    const nearby = strangers.filter(({ article }) => articles.has(article)).length;
    return known >= nearby && !this.references.swallowed(reference, chain);
  }

  move(correction) {
    const target = this.target(correction.to),
      source = this.source(correction);
    const mentions = this.selected(correction, source, target);
    if (source === target) this.remark("matches in part: its two chains are now one");
    this.bring(mentions, target);
    this.noteUses(correction, mentions, target);
  }

  keep(correction) {
    const target = this.target(correction.chain);
    this.bring(this.selected(correction, null), target);
  }

  split(correction) {
    const source = this.source(correction);
    let mentions = this.selected(correction, source);
    if (!correction.mentions) mentions = mentions.filter((mention) => mention.chain === source);
    if (!mentions.length) return;
    const name = oneLine(correction.name ?? "");
    let [[made, count]] = tally(mentions.map(chainOf));
    if (made !== source && 2 * count > made.mentions.length && !this.makers.has(made)) {
      moveMentions(mentions, made);
      if (name) Object.assign(made, { name, corrected: true });
    } else made = splitMentions(mentions, `u${this.number}`, name);
    for (const mention of mentions) this.references.guests.delete(mention);
    this.references.made.set(this.id, made);
    this.makers.set(made, this.id);
    this.noteUses(correction, mentions, made);
  }

  remove(correction) {
    const source = this.references.chain(correction.from, true);
    this.admitGuess(correction.from);
    const mentions = this.selected(correction, source),
      inside = mentions.filter((mention) => mention.chain === source);
    for (const mention of correction.mentions ? mentions : [])
      if (mention.chain !== source) this.barred.set(mention, { source, number: this.number });
    if (!inside.length) return;
    this.note(inside, source, "A new use of a wording that you removed");
    scatterMentions(inside, `u${this.number}`);
    for (const mention of inside) {
      this.references.guests.delete(mention);
      this.makers.set(mention.chain, this.id);
    }
  }

  rename(correction) {
    const name = oneLine(correction.name),
      chain = this.references.chain(correction.chain, true);
    if (this.references.swallowed(correction.chain, chain))
      throw new NoMatch(`that chain is now a small part of “${chain.name}”`);
    this.loseName(chain, correction.chain);
    this.named.set(chain, this.number);
    story.userNames.add(name);
    Object.assign(chain, { name, type: correction.type ?? chain.type, corrected: true });
  }

  refuse(correction) {
    const target = this.references.chain(correction.into),
      mentions = listedMentions(correction.mentions);
    const inside = mentions.filter((mention) => mention.chain === target && !this.placed.has(mention));
    if (inside.length) splitMentions(inside, `u${this.number}`);
    this.decided(inside);
    this.refusals.push({ target, mentions });
  }

  check(correction) {
    const chain = this.references.chain(correction.chain, true);
    this.checks.push({ number: this.number, chain, seen: listedMentions(correction.mentions) });
  }

  source(correction) {
    try {
      return correction.from ? this.references.chain(correction.from) : null;
    } catch (reason) {
      if (correction.mentions && reason instanceof NoMatch) return null;
      throw reason;
    }
  }

  target(reference) {
    const chain = this.references.chain(reference, true),
      name = titleOf(reference);
    if (!this.admitGuess(reference) && this.references.swallowed(reference, chain))
      this.remark(`matches in part: “${name}” is now a small part of “${chain.name}”`);
    for (const mention of listedMentions(reference.mentions)) {
      this.barred.delete(mention);
      this.landmarks.add(mention);
    }
    return chain;
  }

  admitGuess(reference) {
    const guessed = this.references.isGuessed(reference);
    if (guessed) this.remark(`matches in part: “${titleOf(reference)}” was found only by its wordings`);
    return guessed;
  }

  selected(correction, source, target) {
    let [alike, what] = correction.wording
      ? [worded(correction.wording), "that wording is"]
      : correction.referent
        ? [namedReferent(correction.referent), "that referent is"]
        : [correction.mentions ? [] : quotedMentions([correction.mention]), "the quoted mention is"];
    if (correction.mentions) {
      const listed = this.listed(correction),
        holders = new Set([source, ...listed.map(chainOf)]);
      const elsewhere = new Set(listedMentions(correction.elsewhere)),
        spared = (m) => this.placed.has(m) || this.landmarks.has(m) || elsewhere.has(m);
      const fresh = alike.filter((mention) => holders.has(mention.chain) && !spared(mention));
      if (!listed.length && !fresh.length) throw new NoMatch(`${what} not found`);
      this.decided(listed);
      return inOrder(new Set([...listed, ...fresh]));
    }
    if (!alike.length) throw new NoMatch(`${what} not found`);
    if (source && target && !correction.mention) {
      const holders = new Set([source, ...quotedMentions(correction.examples).map(chainOf)]);
      if (!alike.some(({ chain }) => holders.has(chain) || chain === target))
        throw new NoMatch(`“${source.name}” does not have that wording`);
      alike = alike.filter(({ chain }) => holders.has(chain));
    }
    this.decided(alike.filter(({ chain }) => target || !source || chain === source));
    return alike;
  }

  listed(correction) {
    const found = listedMentions(correction.mentions),
      total = sum(correction.mentions.map((row) => row[2].split(SPACE).filter(Boolean).length));
    if (found.length < total)
      this.remark(
        `matches in part: ${number(total - found.length)} of its ${plural(total, "mention")} not found`,
      );
    return found;
  }

  bring(mentions, target) {
    for (const mention of mentions) if (mention.chain !== target) this.references.guests.add(mention);
    moveMentions(mentions, target);
  }

  decided(mentions) {
    for (const mention of mentions) {
      this.placed.add(mention);
      this.barred.delete(mention);
    }
  }

  loseName(chain, reference) {
    const number = this.named.get(chain);
    this.named.delete(chain);
    if (number && typeof reference !== "string" && titleOf(reference) !== chain.name)
      this.remark(`was overruled by correction ${this.number}, which names the same chain`, number);
  }

  remark(text, number = this.number) {
    this.remarks.set(number, [...(this.remarks.get(number) ?? []), text]);
  }

  note(mentions, chain, cause) {
    for (const mention of mentions) this.news.set(mention, { chain, cause });
  }

  /** New uses of a placed wording: those that followed it, and those that xcoref put in other chains. */
  noteUses(correction, mentions, target) {
    const elsewhere = new Set(listedMentions(correction.elsewhere));
    const others =
      correction.wording && correction.elsewhere ? withoutPronouns(worded(correction.wording)) : [];
    const cause = `A new use of a ${correction.referent ? "referent" : "wording"} that you placed`;
    this.note([...mentions, ...others.filter((mention) => !elsewhere.has(mention))], target, cause);
  }
}
