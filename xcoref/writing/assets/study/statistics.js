// Intervals from resampling articles. study/intervals.py draws the same articles, so the exports agree.

const RESAMPLES = 1000;
const FEWEST_ARTICLES = 10;

function random(counter) {
  let x = Math.imul(2 * counter + 1, 0x9e3779b9);
  x = Math.imul(x ^ (x >>> 16), 0x85ebca6b);
  x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
  return ((x ^ (x >>> 16)) >>> 0) / 2 ** 32;
}

const weightCache = new Map();
/** How often each resample draws each article, article by article. */
function weightsOf(articles) {
  if (!weightCache.has(articles)) {
    if (weightCache.size > 60) weightCache.clear();
    const weights = new Uint8Array(RESAMPLES * articles);
    for (let r = 0; r < RESAMPLES; r++) {
      for (let n = 0; n < articles; n++) weights[Math.floor(random(r * articles + n) * articles) * RESAMPLES + r]++;
    }
    weightCache.set(articles, weights);
  }
  return weightCache.get(articles);
}

/** The sum in each resample of `counts`, which are pairs of an article's position and its count. */
function resampledSums(articles, counts) {
  const [weights, sums] = [weightsOf(articles), new Float64Array(RESAMPLES)];
  for (const [n, count] of counts) for (let r = 0; r < RESAMPLES; r++) sums[r] += count * weights[n * RESAMPLES + r];
  return sums;
}

function resampledShares(cell, mentions) {
  cell.resampled ??= resampledSums(cell.articles, cell.totals.entries());
  const counts = [...groupBy(mentions, (m) => cell.places.get(m.article.place))].map(([n, own]) => [n, own.length]);
  return resampledSums(cell.articles, counts).map((count, r) => count / cell.resampled[r]);
}

/** The middle 95%, or null where the resamples show no spread. */
function middle(values) {
  values.sort();
  const [low, high] = [values[RESAMPLES / 40], values[RESAMPLES - 1 - RESAMPLES / 40]];
  return low < high ? [low, high] : null;
}

/** The share of a cell that `mentions` make up. */
function shareOf(cell, mentions = []) {
  const enough = cell.articles >= FEWEST_ARTICLES;
  const range = enough && mentions.length ? middle(resampledShares(cell, mentions)) : null;
  return { mentions, value: mentions.length / (cell.mentions.length || 1), range, enough };
}

/** One cell's share less another's. The second takes other resamples, so that the two are independent. */
function differenceOf(first, inFirst, second, inSecond) {
  const value = inFirst.length / first.mentions.length - inSecond.length / second.mentions.length;
  if (Math.min(first.articles, second.articles) < FEWEST_ARTICLES) return { value, range: null };
  const others = resampledShares(second, inSecond);
  const differences = resampledShares(first, inFirst).map((x, r) => x - others[(r + RESAMPLES / 2) % RESAMPLES]);
  return { value, range: middle(differences) };
}

const rangeText = (range) => (range ? `${percent(range[0]).slice(0, -1)}–${percent(range[1])}` : "");
const points = (value) => `${value < 0 ? "−" : "+"}${Math.abs(100 * value).toFixed(1)}`;
