/** Percentile bootstrap intervals. Rows are drawn with replacement, and all statistics share each draw. */
import { setImmediate } from "node:timers/promises";
import type { Random } from "../../core/random.js";
import type { Values } from "./correlation.js";

export type Interval = readonly [low: number, high: number];

export interface BootstrapOptions {
  readonly random: Random;
  /** Default: 1000. */
  readonly resamples?: number;
  /** Default: 0.95. */
  readonly confidence?: number;
  readonly signal?: AbortSignal;
  readonly onProgress?: (done: number, total: number) => void;
}

/** A long run lets signals in after about this many drawn rows. */
const ROWS_A_TURN = 200_000;
/** With more undefined draws than this, the rest no longer stand for the whole. */
const MOST_UNDEFINED = 0.1;

/** Interpolates between neighbours. */
export function quantile(sorted: Values, share: number): number {
  const at = share * (sorted.length - 1);
  const low = sorted[Math.floor(at)];
  return low + (at - Math.floor(at)) * (sorted[Math.ceil(at)] - low);
}

/** `measure` gets the indices of the drawn rows. A statistic that is too often NaN has no interval. */
export async function bootstrap<Name extends string>(
  size: number,
  measure: (rows: Int32Array) => Readonly<Record<Name, number>>,
  { random, resamples = 1000, confidence = 0.95, signal, onProgress }: BootstrapOptions,
): Promise<Partial<Record<Name, Interval>>> {
  const draws = new Map<Name, number[]>();
  const rows = new Int32Array(size);
  for (let done = 0; size > 1 && done < resamples; done++) {
    if (done % Math.ceil(ROWS_A_TURN / size) === 0) {
      onProgress?.(done, resamples);
      await setImmediate();
      signal?.throwIfAborted();
    }
    for (let index = 0; index < size; index++) rows[index] = random() * size;
    for (const [name, value] of Object.entries(measure(rows)) as [Name, number][]) {
      if (!draws.has(name)) draws.set(name, []);
      if (Number.isFinite(value)) draws.get(name)?.push(value);
    }
  }
  const intervals: Partial<Record<Name, Interval>> = {};
  for (const [name, values] of draws) {
    if (values.length < resamples * (1 - MOST_UNDEFINED)) continue;
    const sorted = Float64Array.from(values).sort();
    intervals[name] = [quantile(sorted, (1 - confidence) / 2), quantile(sorted, (1 + confidence) / 2)];
  }
  return intervals;
}

/** The values of the drawn rows. */
export function drawn<List extends Float64Array | Int32Array>(values: List, rows: Int32Array): List {
  const result = values.slice(0, rows.length) as List;
  for (let index = 0; index < rows.length; index++) result[index] = values[rows[index]];
  return result;
}
