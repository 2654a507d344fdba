/** Agreement between two lists of scores. A statistic that is undefined, as for a constant list, is NaN. */
export type Values = ArrayLike<number>;

export function mean(values: Values): number {
  let sum = 0;
  for (let index = 0; index < values.length; index++) sum += values[index];
  return sum / values.length;
}

export function rmse(a: Values, b: Values): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += (a[index] - b[index]) ** 2;
  return Math.sqrt(sum / a.length);
}

export function pearson(a: Values, b: Values): number {
  const [meanA, meanB] = [mean(a), mean(b)];
  let [product, squaresA, squaresB, variesA, variesB] = [0, 0, 0, false, false];
  for (let index = 0; index < a.length; index++) {
    const x = a[index] - meanA;
    const y = b[index] - meanB;
    product += x * y;
    squaresA += x * x;
    squaresB += y * y;
    // The mean of equal values may be rounded, so their squares need not be zero.
    variesA ||= a[index] !== a[0];
    variesB ||= b[index] !== b[0];
  }
  if (!variesA || !variesB) return Number.NaN;
  return Math.max(-1, Math.min(1, product / Math.sqrt(squaresA * squaresB)));
}

/** Values replaced by their place among the distinct ones. Ranks of any resample then need no sorting. */
export interface Levels {
  readonly codes: Int32Array;
  readonly count: number;
}

export function levelsOf(values: Values): Levels {
  const place = new Map<number, number>();
  for (const value of Float64Array.from(values).sort()) if (!place.has(value)) place.set(value, place.size);
  return { codes: Int32Array.from(values, (value) => place.get(value) as number), count: place.size };
}

function tally({ codes, count }: Levels): Int32Array {
  const sizes = new Int32Array(count);
  for (let index = 0; index < codes.length; index++) sizes[codes[index]]++;
  return sizes;
}

/** Ties share the mean of their ranks. */
function ranks(levels: Levels): Float64Array {
  const sizes = tally(levels);
  const rankOf = new Float64Array(levels.count);
  for (let level = 0, below = 0; level < levels.count; below += sizes[level++]) {
    rankOf[level] = below + (sizes[level] + 1) / 2;
  }
  const result = new Float64Array(levels.codes.length);
  for (let index = 0; index < result.length; index++) result[index] = rankOf[levels.codes[index]];
  return result;
}

export const spearmanOfLevels = (a: Levels, b: Levels): number => pearson(ranks(a), ranks(b));

/** Goes through the rows in order of `a`, while a Fenwick tree counts the earlier rows on each side of `b`. */
export function kendallOfLevels(a: Levels, b: Levels): number {
  const size = a.codes.length;
  const [sizesA, sizesB] = [tally(a), tally(b)];
  const next = new Int32Array(a.count);
  for (let level = 1; level < a.count; level++) next[level] = next[level - 1] + sizesA[level - 1];
  const sorted = new Int32Array(size);
  for (let index = 0; index < size; index++) sorted[next[a.codes[index]]++] = b.codes[index];

  const tree = new Int32Array(b.count + 1);
  const equal = new Int32Array(b.count);
  let balance = 0;
  for (let level = 0, start = 0; level < a.count; start = next[level++]) {
    for (let index = start; index < next[level]; index++) {
      let lower = 0;
      for (let node = sorted[index]; node > 0; node -= node & -node) lower += tree[node];
      balance += lower - (start - lower - equal[sorted[index]]);
    }
    for (let index = start; index < next[level]; index++) {
      equal[sorted[index]]++;
      for (let node = sorted[index] + 1; node <= b.count; node += node & -node) tree[node]++;
    }
  }
  const pairs = (count: number): number => (count * (count - 1)) / 2;
  const untied = (sizes: Int32Array): number => sizes.reduce((left, tied) => left - pairs(tied), pairs(size));
  return balance / Math.sqrt(untied(sizesA) * untied(sizesB));
}

export const spearman = (a: Values, b: Values): number => spearmanOfLevels(levelsOf(a), levelsOf(b));

/** Kendall's tau-b, in n log n. */
export const kendall = (a: Values, b: Values): number => kendallOfLevels(levelsOf(a), levelsOf(b));
