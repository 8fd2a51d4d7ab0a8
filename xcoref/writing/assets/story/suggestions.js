// The chains that the trained model kept apart, but that may be one concept.

/** Each pair once, the likeliest first: {key, probability, home, other}. `home` is a mention of the larger chain. */
function suggestedPairs() {
  const pairOf = (a, b) => JSON.stringify([a, b].sort());
  const settled = new Set(DATA.refused.map(([a, b]) => pairOf(a, b)));
  return DATA.suggestions.flatMap(([left, right, probability]) => {
    const [home, other] = [left, right]
      .map(mentionWith)
      .sort((a, b) => b.chain.mentions.length - a.chain.mentions.length);
    const pair = pairOf(home.chain.id, other.chain.id);
    // The user has said where a placed mention belongs.
    const isPlaced = ({ id, chain }) => story.placed.has(id) && chain.mentions.length === 1;
    if (home.chain === other.chain || settled.has(pair) || isPlaced(home) || isPlaced(other)) return [];
    settled.add(pair);
    return [{ key: `${left} ${right}`, probability: fraction(probability), home, other }];
  });
}

/** The pairs that hold a chain, each with that chain as its `home`. */
const suggestionsFor = (chain) =>
  suggestedPairs()
    .map((pair) => (pair.other.chain === chain ? { ...pair, home: pair.other, other: pair.home } : pair))
    .filter(({ home }) => home.chain === chain);

const isHeardPair = ({ other }) => other.chain.mentions.some(isHeard);

function suggestionQuestion({ probability, home, other }) {
  const { name, mentions } = other.chain,
    wordings = wordingsOf(other.chain).filter(({ pronoun }) => !pronoun);
  const lead = () => [
    h("a", { href: address("concept", mentionWith(other.id).chain, other) }, h("b", named(name))),
    view.name === "review" && [" may belong to ", chainLink(mentionWith(home.id).chain)],
    ` · ${plural(withoutPronouns(mentions).length, "mention")}`,
    wordings.length > 1 &&
      `: ${wordings
        .slice(0, 5)
        .map(({ name }) => named(name, 30))
        .join(", ")}`,
    wordings.length > 5 && ` and ${plural(wordings.length - 5, "more wording")}`,
    " ",
    h("span.badge", `probability ${twoPlaces(probability)}`),
  ];
  const chains = { chain: chainHolding(other), into: chainHolding(home) };
  const edits = { yes: { action: "merge", ...chains }, no: { action: "refuse", ...chains } };
  return { mention: other.id, lead, labels: ["Yes, merge", "No"], edits };
}

function suggestionsCard(chain) {
  const list = questionList("suggestions", 5, suggestionsFor(chain).filter(isHeardPair), suggestionQuestion);
  if (!list) return false;
  const section = card("Do these belong here too?", keysNote("merges", "refuses"), list);
  section.classList.add("suggestions", "screen-only");
  return section;
}
