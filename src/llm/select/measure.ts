/** How well a set of assertions fits the grades. An unknown verdict counts against it, so the figures are safe bounds. */
import type { Bit, Matrix } from "../../formats/llm/matrix.js";

export interface Fit {
  readonly bad: number;
  readonly good: number;
  /** Bad outputs that some assertion of the set fails. */
  readonly caught: number;
  /** Good outputs that not every assertion of the set passes. */
  readonly falseFailures: number;
  /** Null without a bad output. */
  readonly coverage: number | null;
  /** Null without a good output. */
  readonly falseFailureRate: number | null;
  /** EvalGen's harmonic mean of coverage and 1 − false failure rate. */
  readonly alignment: number | null;
}

export const flags = (label: Bit, verdict: Bit): boolean => (label === 1 ? verdict !== 1 : verdict === 0);

export function fitOf({ labels, passes }: Matrix, set: readonly number[]): Fit {
  const [total, flagged] = [
    [0, 0],
    [0, 0],
  ];
  for (const [output, label] of labels.entries()) {
    if (label === null) continue;
    total[label]++;
    if (set.some((assertion) => flags(label, passes[output][assertion]))) flagged[label]++;
  }
  const [coverage, falseFailureRate] = total.map((count, label) => (count > 0 ? flagged[label] / count : null));
  const alignment =
    coverage === null || falseFailureRate === null ? null : harmonicMean(coverage, 1 - falseFailureRate);
  return {
    bad: total[0],
    good: total[1],
    caught: flagged[0],
    falseFailures: flagged[1],
    coverage,
    falseFailureRate,
    alignment,
  };
}

const harmonicMean = (a: number, b: number): number => (a + b === 0 ? 0 : (2 * a * b) / (a + b));

export const assertionsOf = ({ passes }: Matrix): number[] => passes[0].map((_, assertion) => assertion);

/** The assertions neither in the set nor subsumed by one that is. */
export function unsubsumedBy(matrix: Matrix, set: readonly number[]): number[] {
  const chosen = new Set(set);
  const subsumed = new Set(matrix.subsumes?.filter(([strong]) => chosen.has(strong)).map(([, weak]) => weak));
  return assertionsOf(matrix).filter((assertion) => !chosen.has(assertion) && !subsumed.has(assertion));
}

/** Whether some output shows that `strong` does not subsume `weak`. */
export const refutes = (passes: Matrix["passes"], strong: number, weak: number): boolean =>
  passes.some((row) => row[strong] === 1 && row[weak] === 0);
