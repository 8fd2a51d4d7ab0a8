// A mention in its sentence, and why it is in its chain.

function passage(mention, reach = 260) {
  const { text } = mention.article;
  let before = text.slice(mention.sentenceStart, mention.start),
    after = text.slice(mention.end, mention.sentenceEnd);
  if (before.length > reach) before = `…${before.slice(-reach).replace(/^\S*/, "")}`;
  if (after.length > reach) after = `${after.slice(0, reach).replace(/\S*$/, "")}…`;
  return h("p.passage", before, h("mark", textOf(mention)), after);
}

/** Never rounded up to the limit, which would show an uncertain mention with a certain one's figure. */
const confidenceText = ({ confidence }) =>
  (confidence < UNCERTAIN ? Math.min(confidence, UNCERTAIN - 0.01) : confidence).toFixed(2);

const isUncertain = (mention) => mention.confidence < UNCERTAIN && mention.chain.mentions.length > 1;
const confidenceBadge = (mention) =>
  h(
    isUncertain(mention) ? "span.badge.warn" : "span.badge",
    `${isUncertain(mention) ? "uncertain" : "confidence"} ${confidenceText(mention)}`,
  );
const leastCertainFirst = (mentions) =>
  [...mentions].sort((a, b) => a.confidence - b.confidence || a.id - b.id);
const whyButton = (mention) => button("Why?", () => explain(mention), ".link", `why ${mention.id}`);

function sentenceRow(mention, ...rest) {
  const { outlet, id, date } = mention.article;
  const source = h("div.source", h("b", outlet), h("small", date.slice(0, 10) || (id !== outlet && id)));
  return h("li", source, passage(mention), rest);
}

function explain(mention) {
  const { chain } = mention,
    same = sameWording(mention).length,
    anchor = typical(chain);
  const stop = (m, reach) =>
    h("div.stop", passage(m, reach), h("small", `${m.article.outlet} · mention ${m.id}`));
  // A mention with the main wording is traced to the first of them; any other, to the nearest of them.
  const main = (m) => m.form.wording === anchor.form.wording;
  const steps = pathFrom(mention, main(mention) ? (m) => m === anchor : main);
  const alone = chain.mentions.length === 1;
  const read = () => {
    Object.assign(view, { sought: mention });
    go(address("articles", chain));
  };
  openDialog(
    ".sheet",
    `“${oneLine(textOf(mention))}”`,
    h(
      "p",
      "In ",
      dot(chain),
      h("a", { href: address("concept", chain), onclick: closeDialogs }, chain.name),
      " ",
      !alone && confidenceBadge(mention),
    ),
    stop(mention),
    h(
      "div.tools",
      button("Read in the article", closing(read)),
      button("Move or remove…", () => askMove(mention, false)),
      same > 1 && button(`Move all ${number(same)} with this wording…`, () => askMove(mention, true)),
    ),
    h("h3", "Why it is here"),
    alone && h("p", "Nothing joins it to another mention."),
    !alone &&
      !steps.length &&
      h("p", "This is the first mention with the concept’s main wording. The others are traced back to it."),
    steps.length > 0 &&
      h(
        "ol.path",
        h("li", stop(mention, 50)),
        steps.map(({ merge, to }) =>
          h(
            "li",
            h(
              "div.step",
              capitalised(merge.reason || merge.rule),
              h(
                "small",
                merge.sieve === "user"
                  ? `Your correction · ${merge.rule}`
                  : `${capitalised(merge.sieve)} · rule ${merge.rule} · score ${merge.score.toFixed(2)}`,
              ),
            ),
            stop(to, 50),
          ),
        ),
      ),
  );
}
