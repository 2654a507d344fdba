import type { HypothesisSpace } from "./hypothesis-space.js";
import { isFailure, type Observation, stepsOf } from "./observation.js";

/** Bounds the memory of the steps that are kept: the atoms of their states, and as much again for each step. */
const ROOM = { atoms: 1_000_000, step: 50 };

/** The steps of the traces that showed nothing new. The first are kept, in case others come to be distrusted. */
export class Repeats {
  readonly kept: Observation[] = [];
  private room = ROOM.atoms;
  /** For each action, the successes and the failures that were only counted. */
  private readonly counts = new Map<string, [number, number]>();

  /** Returns whether it is kept. */
  add(observation: Observation): boolean {
    this.room -= (observation.before?.length ?? 0) + ROOM.step;
    if (this.room >= 0) return this.kept.push(observation) > 0;
    const [[action]] = stepsOf(observation);
    const counts = this.counts.get(action) ?? [0, 0];
    counts[Number(isFailure(observation))]++;
    this.counts.set(action, counts);
    return false;
  }

  /** Counts them in a new space, with those that are `kept` or without. */
  countIn(space: HypothesisSpace, kept: boolean): void {
    const count = (action: string, successes: number, failures: number): void => {
      if (space.covers(action)) space.countRepeats(action, successes, failures);
    };
    for (const [action, [successes, failures]] of this.counts) count(action, successes, failures);
    for (const one of kept ? this.kept : []) count(stepsOf(one)[0][0], Number(!isFailure(one)), Number(isFailure(one)));
  }
}
