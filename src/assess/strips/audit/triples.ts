import type { Random } from "../../../core/random.js";
import type { Bit } from "../../../lifted/candidates.js";

/** Three candidates, and a bit for each of their eight combinations that is still missing. */
interface Triple {
  readonly members: readonly number[];
  combinations: number;
}

/**
 * The combinations of values of any three of some candidates that no step has had yet. Three are enough to show
 * an effect with two conditions, or a disjunction of three literals.
 */
export class Triples {
  private constructor(private missing: Triple[]) {}

  static of(candidates: readonly number[]): Triples {
    const missing: Triple[] = [];
    const size = Math.min(3, candidates.length);
    const extend = (members: number[], from: number): void => {
      if (members.length === size) missing.push({ members, combinations: 2 ** (2 ** size) - 1 });
      else for (let at = from; at < candidates.length; at++) extend([...members, candidates[at]], at + 1);
    };
    if (size > 0) extend([], 0);
    return new Triples(missing);
  }

  copy(): Triples {
    return new Triples(this.missing.map((triple) => ({ ...triple })));
  }

  get complete(): boolean {
    return this.missing.length === 0;
  }

  /** The values of one missing combination. */
  wish(random: Random): Map<number, Bit> {
    if (this.complete) return new Map();
    const { members, combinations } = this.missing[Math.floor(random() * this.missing.length)];
    let combination = Math.floor(random() * 8);
    while (!((combinations >> combination) & 1)) combination = (combination + 1) % 8;
    return new Map(members.map((candidate, at) => [candidate, ((combination >> at) & 1) as Bit]));
  }

  /** How many missing combinations a step with these values has. */
  gain(value: (candidate: number) => number): number {
    let gain = 0;
    for (const { members, combinations } of this.missing) gain += (combinations >> combinationOf(members, value)) & 1;
    return gain;
  }

  cover(value: (candidate: number) => number): void {
    for (const triple of this.missing) triple.combinations &= ~(1 << combinationOf(triple.members, value));
    this.missing = this.missing.filter(({ combinations }) => combinations !== 0);
  }
}

function combinationOf(members: readonly number[], value: (candidate: number) => number): number {
  let combination = 0;
  for (let at = 0; at < members.length; at++) combination |= value(members[at]) << at;
  return combination;
}
