// Intervals from resampling articles, for the words that a reader types into a page that cannot ask Python.
// These are the steps and the draws of study/intervals.py, which explains them. A test holds the two equal.

const RESAMPLES = 1000;
const FEWEST_ARTICLES = 10;

function random(counter) {
  let x = Math.imul(2 * counter + 1, 0x9e3779b9);
  x = Math.imul(x ^ (x >>> 16), 0x85ebca6b);
  x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
  return ((x ^ (x >>> 16)) >>> 0) / 2 ** 32;
}

const HALVES = [0, 1].map((half) =>
  Float64Array.from({ length: RESAMPLES }, (_, r) => {
    const [u, v] = [half, half + 2].map((part) => random(2 ** 30 + part * RESAMPLES + r));
    return -Math.log(u) * Math.cos(2 * Math.PI * v) ** 2;
  }),
);

const weightCache = new Map();

/** How often each article is drawn in each resample. */
function weightsOf(articles) {
  if (!weightCache.has(articles)) {
    if (weightCache.size > 60) weightCache.clear();
    const weights = new Uint8Array(RESAMPLES * articles);
    for (let n = 0; n < weights.length; n++)
      weights[Math.floor(random(n) * articles) * RESAMPLES + Math.floor(n / articles)]++;
    weightCache.set(articles, weights);
  }
  return weightCache.get(articles);
}

/** The number of some of a cell's mentions in each resample, with those of the unseen half articles. */
function resampledCounts(cell, mentions, halves) {
  const weights = weightsOf(cell.articles),
    counts = new Float64Array(RESAMPLES);
  for (const [n, own] of groupBy(mentions, ({ article }) => cell.places.get(article))) {
    for (let r = 0; r < RESAMPLES; r++) counts[r] += own.length * weights[n * RESAMPLES + r];
  }
  for (const half of halves)
    for (let r = 0; r < RESAMPLES; r++) counts[r] += (half[r] * cell.mentions.length) / cell.articles;
  return counts;
}

function resampledShares(cell, mentions, unseen = 0) {
  cell.resampled ??= resampledCounts(cell, cell.mentions, HALVES);
  return resampledCounts(cell, mentions, [HALVES[unseen]]).map((count, r) => count / cell.resampled[r]);
}

/** A value, null if nothing was counted, and its 95% interval if every cell has `enough` articles. */
function estimate(cells, value, draws) {
  const enough = cells.every(({ articles }) => articles >= FEWEST_ARTICLES),
    ordered = enough && draws().sort();
  const range = enough
    ? [Math.min(ordered[RESAMPLES / 40], value), Math.max(ordered.at(-1 - RESAMPLES / 40), value)]
    : null;
  return { value: Number.isNaN(value) ? null : value, range, enough };
}

const shareOf = (cell, mentions) => ({
  mentions,
  ...estimate([cell], mentions.length / cell.mentions.length, () => resampledShares(cell, mentions)),
});

function balanceOf(cell) {
  const [plus, minus] = ["positive", "negative"].map((side) =>
    cell.mentions.filter((m) => m.portrayal === side),
  );
  return estimate([cell], (plus.length - minus.length) / cell.mentions.length, () => {
    const others = resampledShares(cell, minus, 1);
    return resampledShares(cell, plus).map((share, r) => share - others[r]);
  });
}

function differenceOf(first, inFirst, second, inSecond) {
  const value = inFirst.length / first.mentions.length - inSecond.length / second.mentions.length;
  return estimate([first, second], value, () => {
    const others = resampledShares(second, inSecond);
    return resampledShares(first, inFirst).map((share, r) => share - others[(r + RESAMPLES / 2) % RESAMPLES]);
  });
}
