/**
 * Model rollouts: states that the capabilities found so far lead to. Demonstrations keep to sensible routes, and never
 * stand at the door without the key; the experiments that prove a precondition need just such states. They cost no
 * query, and unlike states made by flipping atoms, they can occur.
 */

import { pick, type Random, shuffled } from "../../../core/random.js";
import { changesOf } from "../../../lifted/action.js";
import type { Binding } from "../../../lifted/problem-instance.js";
import type { State } from "../../../lifted/state.js";
import type { Finding } from "../describe/theory.js";
import type { Transitions } from "../transitions.js";

const STEPS = 6000;
const WALK = 60;
/** So many steps with no new state show that a small state space has been covered. */
const STALE = 400;
const MAX_CHOICES = 64;

/** Walks that avoid the states already known, and favour no capability for having more arguments. */
export function rollouts(
  findings: readonly Finding[],
  transitions: Transitions,
  random: Random,
  starts: readonly State[] = [...transitions.seen],
  steps = STEPS,
): State[] {
  const { seen } = transitions;
  const found = new Set<State>();
  const sound = findings.filter(({ clash }) => !clash);
  const step = (state: State): State | undefined => {
    let known: State | undefined;
    for (const { hypothesis, reduced } of shuffled(random, sound)) {
      const choices: Binding[] = [];
      reduced.matcher.each(state, [], (args) => choices.push(args.slice(0, hypothesis.core)) === MAX_CHOICES);
      for (const args of shuffled(random, choices).slice(0, 4)) {
        if (!hypothesis.matcher.first(state, args)) continue;
        const next = transitions.intern(state.with(changesOf(hypothesis.effect, state, args)));
        if (!seen.has(next) && !found.has(next)) return next;
        if (next !== state) known ??= next;
      }
    }
    return known;
  };
  let state: State | undefined;
  for (let [count, stale] = [0, 0]; count < steps && stale < STALE && starts.length > 0; count++) {
    state = step(count % WALK === 0 || !state ? pick(random, starts) : state);
    if (state && !seen.has(state) && !found.has(state)) {
      found.add(state);
      stale = 0;
    } else stale++;
  }
  return [...found];
}
