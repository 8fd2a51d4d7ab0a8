// The words that a reader compares. Which labels hold a word is decided by study/families.py, never here.

const MOST_SERIES = 6;
const WHOLE_LABEL = /^["“](.*)["”]$/s;
const spellings = new Map(Object.entries(DATA.spellings ?? {}));

/** The labels that typed words count, or null if that is not known. A bar joins alternatives. */
function familyOf(text) {
  const asked = !study.words.has(text) && answerTo("family", { words: text });
  if (asked.value) return new Set(asked.value);
  const parts = text.split("|").map((part) => knownLabels(part.trim().toLowerCase().replaceAll("’", "'")));
  return parts.includes(null) ? null : new Set(parts.flat());
}

const holdersOf = (word) => study.words.get(spellings.get(word) ?? word);

/** From the labels that Python has listed for each word. */
function knownLabels(part) {
  const whole = part.match(WHOLE_LABEL)?.[1].trim(),
    words = (whole ?? part).split(/\s+/);
  const lists = words.map(holdersOf),
    closed = (words.length > 1 && holdersOf(words.join(""))) || [];
  if (lists.includes(undefined)) return whole && DATA.texts.includes(whole) ? [whole] : null;
  const labels = [...lists.reduce((kept, list) => kept.filter((label) => list.includes(label))), ...closed];
  const isWhole = (label) => {
    const own = label.split(" ");
    return own.length === words.length && own.every((word, n) => holdersOf(word)?.join() === lists[n].join());
  };
  return whole ? labels.filter((label) => label === whole || isWhole(label)) : labels;
}

const seriesText = (unit) => (view.unit === "word" ? unit : `"${unit}"`);

/** What the charts compare: the typed words, or else the chosen wording and the commonest. */
function seriesOf(mentions) {
  if (view.compare) {
    const texts = (view.compare.match(/(?:["“][^"”]*["”]|[^,])+/g) ?? []).map((text) => text.trim());
    return unique(texts.filter(Boolean))
      .slice(0, MOST_SERIES)
      .map((text) => ({
        text,
        name: text.replace(WHOLE_LABEL, "“$1”"),
        pick: { words: text },
        isKnown: Boolean(familyOf(text)),
      }));
  }
  const commonest = ranked(groupBy(mentions, unitsOf)).map(([unit]) => unit);
  return unique([view.label, ...commonest].filter(Boolean))
    .slice(0, 3)
    .map((unit) => ({ text: seriesText(unit), name: unit, pick: unitPick(unit), isKnown: true }));
}

/** The field for the words, and a notice of each that counts nothing. */
function compareField(series, mentions) {
  const notice = ({ name, text, pick, isKnown }) => {
    if (isKnown) return !mentions.some(fits(pick)) && h("p.notice", `No label here matches ${name}.`);
    if (app) return awaited(answerTo("family", { words: text }), `Looking for ${name}`);
    return h(
      "p.notice",
      `No label has ${name} in this spelling, so it is left out. “xcoref open” also tries other spellings and wildcards.`,
    );
  };
  const typed = series.map(({ text }) => text).join(", ");
  return [
    h(
      "div.tools.choices",
      field(
        "Words to compare",
        textField("Words to compare", typed, (compare) => change({ compare })),
      ),
    ),
    h(
      "p.note.screen-only",
      `Type up to ${MOST_SERIES} words with commas between them, and press Enter. A word counts every label that holds it. `,
      "Put a whole label in quotation marks, and join alternatives with a vertical bar.",
    ),
    series.map(notice),
  ];
}
