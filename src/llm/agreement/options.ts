import type { DecimalMark } from "../table/index.js";

export type Kind = "scores" | "categories" | "pairwise";

export interface AgreementOptions {
  /** CSV, TSV or JSON Lines. */
  readonly file: string;
  /** The judge's column. `p*` stands for the probabilities `p1`, `p2`, ..., and gives their expected score. */
  readonly a: string;
  /** The reference's column. */
  readonly b: string;
  /** A second table, and the columns that match its rows to those of `file`. */
  readonly join?: { readonly file: string; readonly on: readonly string[] };
  /** Keeps the rows that have these values. A column given twice may have either. */
  readonly where?: readonly (readonly [column: string, value: string])[];
  /** Also measures each value of this column apart. */
  readonly by?: string;
  /** Default: what the values look like. */
  readonly kind?: Kind;
  /** Named categories, from lowest to highest. */
  readonly order?: readonly string[];
  /** The judge's verdict when the two answers changed places. Like `a`, it names an answer and not a place. */
  readonly swapped?: string;
  /** The columns with the two answers' lengths, or with their texts. */
  readonly lengths?: readonly [string, string];
  readonly decimal?: DecimalMark;
  /** Default: 1000. With 0 there are no intervals. */
  readonly resamples?: number;
  /** Default: 0.95. */
  readonly confidence?: number;
  /** Default: 0. */
  readonly seed?: number;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: { readonly done: number; readonly total: number }) => void;
}
