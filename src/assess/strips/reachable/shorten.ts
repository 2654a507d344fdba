import { flipped, type State } from "../../../lifted/instance.js";
import type { VisitedState } from "../../strategy/visited-states.js";
import { judge, type Move } from "./knowledge.js";

/**
 * Greedy action elimination (Nakhost and Müller): drops a step, with the later ones that then no longer run for
 * certain, whenever the attempt at the end stays as promising.
 */
export function shorten({ instance, state: start }: VisitedState, path: readonly Move[], attempt: Move): Move[] {
  const run = (from: State, moves: readonly Move[]): { kept: Move[]; state: State } => {
    let state = from;
    instance.load(state);
    const kept = moves.filter((move) => {
      const { hazard, unknown, changes } = judge(move);
      if (hazard > 0 || unknown > 0 || changes.length === 0) return false;
      state = flipped(state, changes);
      instance.load(state);
      return true;
    });
    return { kept, state };
  };
  let moves = run(start, path).kept;
  const wanted = judge(attempt);
  const teaches = (): boolean => {
    const { hazard, unknown } = judge(attempt);
    const untried = attempt.schema.matcher.binder.space.successes === 0;
    return untried ? hazard <= wanted.hazard : hazard === wanted.hazard && unknown >= wanted.unknown;
  };
  for (let length = Infinity; moves.length < length; ) {
    length = moves.length;
    for (let [at, state] = [0, start]; at < moves.length; ) {
      const { kept } = run(state, moves.slice(at + 1));
      if (teaches()) moves = [...moves.slice(0, at), ...kept];
      else state = run(state, [moves[at++]]).state;
    }
  }
  return moves;
}
