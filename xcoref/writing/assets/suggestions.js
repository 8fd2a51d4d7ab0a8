// The chains that may belong to the open concept, to accept or refuse.

const SUGGESTIONS = 5;
const MOST_SUGGESTIONS = 200;

/** Chains that the user has refused for this concept, or has taken out of it, are not offered. */
function suggestionsFor(chain) {
  const { refusals, makers, named } = work.replay;
  const refused = new Set(
    refusals.flatMap(({ target, mentions }) =>
      survivor(target) === chain
        ? mentions.map(chainOf)
        : mentions[0]?.chain === chain
          ? [survivor(target)]
          : [],
    ),
  );
  const partedFrom = (a, b) => makers.has(a) && a.mentions.some(({ home }) => survivor(home) === b);
  const isSettled = (other) =>
    refused.has(other) ||
    named.has(other) ||
    other.checked ||
    partedFrom(other, chain) ||
    partedFrom(chain, other);
  chain.relatives ??= likelyParts(chain);
  return chain.relatives.filter(
    ({ chain: other, score }) => score > 0 && !isSettled(other) && heard(other.mentions).length,
  );
}

function suggestionsCard(chain) {
  const candidates = () =>
    suggestionsFor(chain)
      .slice(0, MOST_SUGGESTIONS)
      .map(({ chain: other }) => {
        const anchor = typical(other); // chains are made anew after each correction, and mentions are not
        return {
          key: anchor.id,
          mention: typicalOf(heard(other.mentions)),
          name: other.name,
          size: other.mentions.length,
          wordings: wordingsOf(other).filter(({ pronoun }) => !pronoun),
          yes: () => mergeChains([anchor.chain], view.chain),
          no: () => refuseChain(anchor.chain, view.chain),
        };
      });
  const waiting = view.shown.suggestions ?? SUGGESTIONS;
  const [questions, rest] = questionsFor(`${chain.id} ${view.voice} ${view.judged}`, waiting, candidates);
  const lead = ({ mention, name, size, wordings }) => [
    h("a", { href: address("concept", mention.chain, mention) }, h("b", named(name))),
    ` · ${plural(size, "mention")}`,
    wordings.length > 1 &&
      `: ${wordings
        .slice(0, 5)
        .map(({ label }) => named(label, 30))
        .join(", ")}`,
    wordings.length > 5 && ` and ${plural(wordings.length - 5, "more wording")}`,
  ];
  const more = () => set({ shown: { ...view.shown, suggestions: waiting + 10 } });
  const section = card(
    "Do these belong here too?",
    keysNote("merges", "refuses"),
    h(
      "ul.sentences",
      questions.map((question) => questionRow(question, lead(question), ["Yes, merge", "No"])),
    ),
    rest > 0 && button("Show more chains", more, ".more"),
  );
  section.classList.add("suggestions", "screen-only");
  return questions.length > 0 && section;
}
