// What the environments with continuous states share.
export type Random = () => number;
export type Objects = Readonly<Record<string, string>>;

export const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));

export const between = (random: Random, low: number, high: number): number => low + (high - low) * random();

export function shuffled<Item>(random: Random, items: readonly Item[]): Item[] {
  return items
    .map((item) => ({ item, key: random() }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}

export function named(objects: Objects, type: string): string[] {
  return Object.keys(objects).filter((name) => objects[name] === type);
}

/** A move towards a place `distance` away. It is a little unsteady, so that demonstrations also show how to recover. */
export function towards(distance: number, speed: number, random: Random): number {
  const move = clamp(0.8 * distance, -speed, speed);
  return move + between(random, -0.1, 0.1) * Math.abs(move);
}
