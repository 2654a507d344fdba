/** How a judge's results stand to the labels. An item without a result is counted apart, as neither right nor wrong. */
import { grouped, type Share, shareWhere } from "../shares.js";
import { kendall, mean, pearson, spearman } from "../statistics/index.js";
import type { Label } from "./labels.js";
import type { Row } from "./rows.js";
import type { Choice } from "./tournament.js";

export interface Calibration {
  /** Labelled items with a result, and without. */
  readonly compared: number;
  readonly ungraded: number;
  /** Verdicts that are the label. With labels 0 and 1: scores above the middle of the scale for 1, and not for 0. */
  readonly accuracy?: Share;
  readonly groups?: readonly { readonly group: string; readonly accuracy: Share }[];
  /** Null where one side is constant. */
  readonly pearson?: number | null;
  readonly spearman?: number | null;
  readonly kendall?: number | null;
  /** With both 0 and 1: the chance that a good output scores above a bad one, a tie counting half. */
  readonly auc?: number;
  /** The score to accept from that is right most often on these items, and so flatters. Null: accept none. */
  readonly threshold?: { readonly from: number | null; readonly accuracy: number };
}

interface Pair {
  readonly result: number | "tie";
  readonly label: Label;
  readonly group?: string;
}

function accuracies(pairs: readonly Pair[], right: (pair: Pair) => boolean): Pick<Calibration, "accuracy" | "groups"> {
  const groups = grouped(pairs, ({ group }) => group).flatMap(([group, some]) =>
    group === undefined ? [] : { group, accuracy: shareWhere(some, right) },
  );
  return { accuracy: shareWhere(pairs, right), groups };
}

/** One sweep down the scores. */
function separation(pairs: readonly Pair[]): Pick<Calibration, "auc" | "threshold"> {
  const good = pairs.filter(({ label }) => label === 1).length;
  const bad = pairs.length - good;
  if (good === 0 || bad === 0) return {};
  let [goodAbove, badAbove, ordered] = [0, 0, 0];
  let threshold: Calibration["threshold"] = { from: null, accuracy: bad / pairs.length };
  for (const [from, level] of grouped(pairs, ({ result }) => Number(result)).sort(([a], [b]) => b - a)) {
    const goodHere = level.filter(({ label }) => label === 1).length;
    ordered += (level.length - goodHere) * (goodAbove + goodHere / 2);
    goodAbove += goodHere;
    badAbove += level.length - goodHere;
    const accuracy = (goodAbove + bad - badAbove) / pairs.length;
    if (accuracy > threshold.accuracy) threshold = { from, accuracy };
  }
  return { auc: ordered / (good * bad), threshold };
}

/** `scale` is given for scores, and not for verdicts. Undefined if no row has a label. */
export function calibrate(
  rows: readonly Row[],
  resultOf: (row: Row) => Choice | undefined,
  scale?: readonly number[],
): Calibration | undefined {
  const labelled = rows.flatMap((row) =>
    row.label === undefined ? [] : { result: resultOf(row) ?? null, label: row.label, group: row.group },
  );
  if (labelled.length === 0) return undefined;
  const pairs = labelled.flatMap(({ result, ...rest }): Pair[] => (result === null ? [] : [{ result, ...rest }]));
  const counts = { compared: pairs.length, ungraded: labelled.length - pairs.length };
  if (!scale) return { ...counts, ...accuracies(pairs, ({ result, label }) => [label].flat().includes(result)) };

  const [scores, labels] = [pairs.map(({ result }) => Number(result)), pairs.map(({ label }) => Number(label))];
  const of = (statistic: typeof pearson): number | null => {
    const value = statistic(scores, labels);
    return Number.isFinite(value) ? value : null;
  };
  const correlations = { pearson: of(pearson), spearman: of(spearman), kendall: of(kendall) };
  if (labelled.some(({ label }) => label !== 0 && label !== 1)) return { ...counts, ...correlations };
  const right = ({ result, label }: Pair): boolean => Number(result) > mean(scale) === (label === 1);
  return { ...counts, ...accuracies(pairs, right), ...correlations, ...separation(pairs) };
}
