/** Steps for measuring how often a capability works: any that it allows in a state seen, at random and never twice. */
import { type Random, shuffled } from "../../../core/random.js";
import { changesOf } from "../../../lifted/action.js";
import type { Finding } from "../describe/theory.js";
import type { Attempt, Move, Transitions } from "../transitions.js";
import { sampled } from "./predictions.js";

/** The `reach` queries for a step that the capability allows, less those that were refused. */
export function trialsOf({ hypothesis }: Finding, { attempts }: Transitions): Attempt[] {
  return attempts.filter(({ move, outcome }) => outcome !== "refused" && hypothesis.matcher.explain(move));
}

/** As many as bring its trials to `wanted`, if there are so many. */
export function trials(finding: Finding, wanted: number, transitions: Transitions, random: Random): Move[] {
  const missing = wanted - trialsOf(finding, transitions).length;
  if (missing <= 0) return [];
  const asked = new Set(transitions.attempts.map(({ move }) => move));
  const moves = sampled(finding, shuffled(random, transitions.seen), random).map(({ state, args }) =>
    transitions.move(state, state.with(changesOf(finding.hypothesis.effect, state, args))),
  );
  return [...new Set(moves)].filter((move) => !asked.has(move)).slice(0, missing);
}
