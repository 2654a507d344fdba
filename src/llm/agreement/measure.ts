import { kendallOfLevels, type Levels, levelsOf, spearmanOfLevels } from "../statistics/correlation.js";
import {
  accuracy,
  type BootstrapOptions,
  bootstrap,
  type Confusion,
  confusion,
  drawn,
  type Interval,
  kappa,
  pearson,
  quadraticKappa,
  rmse,
} from "../statistics/index.js";
import { type Unusable, unusable } from "./column.js";
import { type BothOrders, biasTerms, bothOrders, meanOfKnown } from "./pairwise.js";
import type { Ratings } from "./ratings.js";

export type Statistic =
  | "pearson"
  | "spearman"
  | "kendall"
  | "rmse"
  | "accuracy"
  | "kappa"
  | "quadraticKappa"
  | "consistency"
  | "positionBias"
  | "lengthBias"
  | "judgePrefersLonger"
  | "referencePrefersLonger";

/** A statistic is absent if it does not apply, and null if it is undefined on these rows. */
export interface Measures extends Readonly<Partial<Record<Statistic, number | null>>> {
  readonly rows: number;
  /** The rows with a value in both columns. */
  readonly n: number;
  readonly intervals: Partial<Record<Statistic, Interval>>;
  /** A row for each of the judge's categories, and a column for each of the reference's. */
  readonly confusion?: { readonly categories: readonly string[]; readonly matrix: Confusion };
  readonly bothOrders?: BothOrders;
  readonly unusable: readonly Unusable[];
}

export async function measure(
  ratings: Ratings,
  rows: readonly number[],
  resampling: BootstrapOptions,
): Promise<Measures> {
  const { kind, a, b, categories = [], ordered, swapped, lengths = [] } = ratings;
  const paired = rows.filter((row) => !Number.isNaN(a.values[row]) && !Number.isNaN(b.values[row]));
  const [x, y] = [a, b].map(({ values }) => Float64Array.from(paired, (row) => values[row]));
  const [levelsX, levelsY] = [x, y].map(levelsOf);
  const positions = categories.map(({ value }) => value);
  const [codesX, codesY] = [x, y].map((values) => Int32Array.from(values, (value) => positions.indexOf(value)));
  const terms = Object.entries(kind === "pairwise" ? biasTerms(ratings, paired) : {});

  const statistics = (draw: Int32Array): Record<string, number> => {
    const found: Record<string, number> = {};
    if (kind === "scores") {
      const redrawn = ({ codes, count }: Levels): Levels => ({ codes: drawn(codes, draw), count });
      const [first, second, ranksX, ranksY] = [drawn(x, draw), drawn(y, draw), redrawn(levelsX), redrawn(levelsY)];
      found.pearson = pearson(first, second);
      found.spearman = spearmanOfLevels(ranksX, ranksY);
      found.kendall = kendallOfLevels(ranksX, ranksY);
      found.rmse = rmse(first, second);
    }
    if (categories.length > 0) {
      const matrix = confusion(drawn(codesX, draw), drawn(codesY, draw), categories.length);
      found.accuracy = accuracy(matrix);
      found.kappa = kappa(matrix);
      if (ordered) found.quadraticKappa = quadraticKappa(matrix, positions);
    }
    for (const [name, values] of terms) found[name] = meanOfKnown(drawn(values, draw));
    return found;
  };

  const estimates = Object.entries(statistics(Int32Array.from(paired.keys())));
  return {
    rows: rows.length,
    n: paired.length,
    ...Object.fromEntries(estimates.map(([name, value]) => [name, Number.isFinite(value) ? value : null])),
    intervals: await bootstrap(paired.length, statistics, resampling),
    confusion: ratings.categories && {
      categories: categories.map(({ name }) => name),
      matrix: confusion(codesX, codesY, categories.length),
    },
    bothOrders: bothOrders(ratings, rows),
    unusable: [a, b, ...(swapped ? [swapped] : []), ...lengths].flatMap((column) => unusable(column, rows)),
  };
}
