import { percent, wilson } from "../core/statistics.js";

export interface Share {
  readonly count: number;
  readonly of: number;
  /** Null if there was nothing to count. */
  readonly value: number | null;
  /** Wilson's 95% interval. */
  readonly interval: readonly [low: number, high: number] | null;
}

export function shareOf(count: number, of: number): Share {
  if (of === 0) return { count, of, value: null, interval: null };
  return { count, of, value: count / of, interval: wilson(count, of) };
}

export const shareWhere = <T>(items: readonly T[], test: (item: T) => boolean): Share =>
  shareOf(items.filter(test).length, items.length);

/** As in "70% (7 of 10; 40% to 89%)". */
export function shareText({ count, of, value, interval }: Share): string {
  return interval
    ? `${percent(value)} (${count} of ${of}; ${interval.map((end) => percent(end)).join(" to ")})`
    : "n/a";
}

/** In order of first appearance. */
export function grouped<T, Key>(items: readonly T[], keyOf: (item: T) => Key): [Key, T[]][] {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups];
}
