import seedrandom from "seedrandom";

/** Uniform in [0, 1). All randomness comes from one of these, passed in. */
export type Random = () => number;

export function seeded(seed: number | string): Random {
  return seedrandom.alea(String(seed));
}

export function pick<T>(random: Random, items: readonly T[]): T {
  return items[Math.floor(random() * items.length)];
}

export function shuffled<T>(random: Random, items: Iterable<T>): T[] {
  const result = [...items];
  for (let last = result.length - 1; last > 0; last--) {
    const other = Math.floor(random() * (last + 1));
    [result[last], result[other]] = [result[other], result[last]];
  }
  return result;
}
