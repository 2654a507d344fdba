import type { State } from "../../../lifted/state.js";
import type { Move } from "./knowledge.js";

/**
 * Greedy action elimination (Nakhost and Müller): drops a step, with the later ones that then no longer run for
 * certain, whenever the attempt at the end stays as promising.
 */
export function shorten(start: State, path: readonly Move[], attempt: Move, endsAt: (state: State) => boolean): Move[] {
  const run = (from: State, moves: readonly Move[]): { kept: Move[]; state: State } => {
    let state = from;
    const kept = moves.filter((move) => {
      const next = certainSuccessor(move, state);
      if (!next || endsAt(next)) return false;
      state = next;
      return true;
    });
    return { kept, state };
  };
  const whole = run(start, path);
  let moves = whole.kept;
  const wanted = judge(attempt, whole.state);
  const teaches = (end: State): boolean => {
    const { hazard, unknown } = judge(attempt, end);
    const untried = attempt.schema.space.successes === 0;
    return untried ? hazard <= wanted.hazard : hazard === wanted.hazard && unknown >= wanted.unknown;
  };
  for (let length = Infinity; moves.length < length; ) {
    length = moves.length;
    for (let [at, state] = [0, start]; at < moves.length; ) {
      const { kept, state: end } = run(state, moves.slice(at + 1));
      if (teaches(end)) moves = [...moves.slice(0, at), ...kept];
      else state = run(state, [moves[at++]]).state;
    }
  }
  return moves;
}

/** Undefined unless the move is certain to run, and to change the state in a known way. */
export function certainSuccessor(move: Move, state: State): State | undefined {
  const { hazard, unknown } = judge(move, state);
  const { forecast } = move.schema;
  return hazard > 0 || unknown > 0 || forecast.count === 0 ? undefined : forecast.successor(state, move.args);
}

/** A move's hazard, and how many of its effects are unknown. */
function judge({ schema: { search, forecast }, args }: Move, state: State): { hazard: number; unknown: number } {
  const hazard = search.hazard(state, args);
  return { hazard, unknown: hazard === Infinity ? 0 : forecast.run(state, args) };
}
