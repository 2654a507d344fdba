import { type Random, shuffled } from "../../../core/random.js";
import type { Bit } from "../../../lifted/candidates.js";
import { UNSEEN } from "./atoms.js";

/** Some positions, and a bit for each combination of their values that is still missing. */
interface Tuple {
  readonly positions: readonly number[];
  readonly missing: number;
}

/** The combinations of values, at any few positions of a list, that no step has had yet. */
export class Combinations {
  /** How many there are. */
  readonly count: number = 0;

  private constructor(private readonly tuples: readonly Tuple[]) {
    for (const { missing } of tuples) for (let bits = missing; bits > 0; bits >>= 1) this.count += bits & 1;
  }

  /** All those of `size` positions. `possible` has the values that each position can take. */
  static of(possible: readonly (readonly Bit[])[], size: number): Combinations {
    const tuples: Tuple[] = [];
    const extend = (positions: number[], from: number, combinations: number[]): void => {
      if (positions.length === Math.min(size, possible.length))
        tuples.push({ positions, missing: combinations.reduce((bits, one) => bits | (1 << one), 0) });
      else {
        for (let at = from; at < possible.length; at++) {
          const longer = combinations.flatMap((one) => possible[at].map((bit) => one | (bit << positions.length)));
          extend([...positions, at], at + 1, longer);
        }
      }
    };
    extend([], 0, [0]);
    return new Combinations(tuples);
  }

  /** How many missing combinations a step with these values has. */
  gain(values: Int8Array): number {
    let gain = 0;
    for (const { positions, missing } of this.tuples) if (missing & bitOf(positions, values)) gain++;
    return gain;
  }

  /** Sets the `free` positions for as many missing combinations as is easy. Those that add none stay unseen. */
  choose(values: Int8Array, free: readonly number[], random: Random): void {
    const { tuples } = this;
    for (const position of free) values[position] = Number(random() < 0.5);
    const first = Math.floor(random() * tuples.length);
    tuples.some((_, at) => meet(tuples[(first + at) % tuples.length], values, free));
    let most = this.gain(values);
    for (const position of most > 0 ? shuffled(random, free) : []) {
      values[position] ^= 1;
      const gain = this.gain(values);
      if (gain > most) most = gain;
      else values[position] ^= 1;
    }
    const used = new Set(
      tuples.flatMap(({ positions, missing }) => (missing & bitOf(positions, values) ? positions : [])),
    );
    for (const position of free) if (!used.has(position)) values[position] = UNSEEN;
  }

  /** What is still missing after a step with these values. */
  after(values: Int8Array): Combinations {
    const left = this.tuples.flatMap((tuple) => {
      const missing = tuple.missing & ~bitOf(tuple.positions, values);
      return missing === tuple.missing ? tuple : missing === 0 ? [] : { ...tuple, missing };
    });
    return new Combinations(left);
  }
}

function bitOf(positions: readonly number[], values: Int8Array): number {
  let combination = 0;
  for (let at = 0; at < positions.length; at++) {
    if (values[positions[at]] === UNSEEN) return 0;
    combination |= values[positions[at]] << at;
  }
  return 1 << combination;
}

function meet({ positions, missing }: Tuple, values: Int8Array, free: readonly number[]): boolean {
  for (let combination = 0; missing >> combination; combination++) {
    const fits = (position: number, at: number): boolean =>
      values[position] === ((combination >> at) & 1) || free.includes(position);
    if (!((missing >> combination) & 1) || !positions.every(fits)) continue;
    for (const [at, position] of positions.entries()) values[position] = (combination >> at) & 1;
    return true;
  }
  return false;
}
