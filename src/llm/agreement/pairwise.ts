/**
 * Position and length bias. Each is how much more often than the reference the judge prefers the answer shown first, or
 * the longer one. A verdict is 0 for the first answer, 1 for the second, and a tie is half of each.
 */
import { mean } from "../statistics/index.js";
import type { Ratings } from "./ratings.js";

/** Counts of rows that have a reference. A missing verdict is never correct. */
export interface BothOrders {
  readonly labelled: number;
  readonly correctOriginal: number;
  readonly correctSwapped: number;
  readonly correctBoth: number;
  /** The same verdict in both orders. */
  readonly consistent: number;
  /** The answer shown first, or second, won both times. */
  readonly alwaysFirst: number;
  readonly alwaysSecond: number;
  readonly neitherAnswered: number;
}

export function bothOrders({ a, b, swapped }: Ratings, rows: readonly number[]): BothOrders | undefined {
  if (!swapped) return undefined;
  const labelled = rows.filter((row) => !Number.isNaN(b.values[row]));
  const count = (test: (original: number, other: number, label: number) => boolean): number =>
    labelled.filter((row) => test(a.values[row], swapped.values[row], b.values[row])).length;
  return {
    labelled: labelled.length,
    correctOriginal: count((original, _, label) => original === label),
    correctSwapped: count((_, other, label) => other === label),
    correctBoth: count((original, other, label) => original === label && other === label),
    consistent: count((original, other) => original === other),
    alwaysFirst: count((original, other) => original === 0 && other === 1),
    alwaysSecond: count((original, other) => original === 1 && other === 0),
    neitherAnswered: count((original, other) => Number.isNaN(original) && Number.isNaN(other)),
  };
}

/** Each statistic is the mean of a value a row, which is NaN where the row says nothing about it. */
export function biasTerms({ a, b, swapped, lengths }: Ratings, rows: readonly number[]): Record<string, Float64Array> {
  const each = (term: (row: number) => number): Float64Array => Float64Array.from(rows, term);
  // Over both orders, any reference prefers the answer shown first exactly half of the time.
  const terms: Record<string, Float64Array> = swapped
    ? {
        positionBias: each((row) => (swapped.values[row] - a.values[row]) / 2),
        consistency: each((row) => 1 - Math.sign(Math.abs(swapped.values[row] - a.values[row]))),
      }
    : { positionBias: each((row) => b.values[row] - a.values[row]) };
  if (!lengths) return terms;
  const judge = (row: number): number => (swapped ? (a.values[row] + swapped.values[row]) / 2 : a.values[row]);
  const forLonger = (row: number, verdict: number): number => {
    const excess = lengths[1].values[row] - lengths[0].values[row];
    if (!excess || Number.isNaN(judge(row))) return Number.NaN;
    return excess > 0 ? verdict : 1 - verdict;
  };
  return {
    ...terms,
    judgePrefersLonger: each((row) => forLonger(row, judge(row))),
    referencePrefersLonger: each((row) => forLonger(row, b.values[row])),
    lengthBias: each((row) => forLonger(row, judge(row)) - forLonger(row, b.values[row])),
  };
}

export const meanOfKnown = (values: Float64Array): number => mean(values.filter((value) => !Number.isNaN(value)));
