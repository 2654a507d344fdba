import type { Lists } from "./storage/lists.js";

/** Holds in every state. It is the precondition of operators that have no other, so that none is a special case. */
export const TRUE_FACT = 0;

/** The facts "d" and "not d" of some derived atoms, at the same positions. */
export interface Negations {
  readonly positive: Int32Array;
  readonly negative: Int32Array;
}

/**
 * A ground task without negation: "not p" is a fact of its own. A state is a bit set of the facts below `stateFacts`.
 * The other facts are derived atoms and the gates of compound conditions. There are three kinds of operator, in order:
 *
 * - Actions. One with conditional effects adds only a gate of its own, its trigger.
 * - Conditional effects, those that delete atoms first. The first precondition of each is its action's trigger.
 * - Rules, each of which adds one gate or derived atom.
 *
 * Only actions have a cost. Heuristics treat all three kinds alike, so they charge once for all effects of an action.
 */
export interface Task {
  readonly facts: number;
  readonly stateFacts: number;
  readonly operators: number;
  readonly actions: number;
  readonly firstRule: number;
  /** By operator. No precondition is empty, no list repeats a fact, and no operator deletes what it adds. */
  readonly preconditions: Lists;
  readonly adds: Lists;
  readonly deletes: Lists;
  readonly costs: Float64Array;
  /** By fact: the operators that require it, and those that add it. */
  readonly consumers: Lists;
  readonly achievers: Lists;
  /** By stratum. "Not d" holds if d cannot be derived. The rules that add it may do so too easily, and serve only the heuristics. */
  readonly negations: readonly Negations[];
  readonly initial: Int32Array;
  /** The gate of the whole goal. */
  readonly goal: number;
}

export function has(state: Int32Array, fact: number): boolean {
  return (state[fact >> 5] & (1 << fact)) !== 0;
}

/** Lists the facts of a state in `into`, and returns how many there are. */
export function unpack(state: Int32Array, into: Int32Array): number {
  let count = 0;
  for (let word = 0; word < state.length; word++) {
    for (let bits = state[word]; bits !== 0; bits &= bits - 1)
      into[count++] = word * 32 + 31 - Math.clz32(bits & -bits);
  }
  return count;
}
