/** The lower level of planning: turns an abstract plan into actions, by sampling subgoals and backtracking. */
import { setImmediate } from "node:timers/promises";
import type { Atom, Step } from "../../core/atom.js";
import type { Random } from "../../core/random.js";
import type { Skill } from "../../formats/skills.js";
import type { FeatureState, ObjectTypes, Situation } from "../environment.js";
import { actionFor } from "../policy.js";
import { subgoalFor } from "../sampler.js";
import { type Simulator, sameAtoms } from "../simulator.js";
import { predicts } from "./operator.js";

/** One run of a skill's policy. */
export interface Rollout {
  readonly step: Step;
  readonly actions: readonly (readonly number[])[];
  /** After each action. */
  readonly states: readonly FeatureState[];
  /** The abstract states in which it began and ended. */
  readonly before: readonly Atom[];
  readonly after: readonly Atom[];
  /** It ended in the abstract state that the operator predicts. */
  readonly worked: boolean;
}

export interface Refinement {
  /** One for each step of the plan. Or else the first attempt that got furthest, whose last rollout did not work. */
  readonly rollouts: readonly Rollout[];
  readonly tried: number;
  /** The step that failed was tried more than once, and always ended in the same abstract state. */
  readonly consistent: boolean;
}

export interface RefinerSettings {
  readonly samples: number;
  readonly random: Random;
  /** On the clock of `performance.now`. */
  readonly deadline: number;
  readonly signal?: AbortSignal;
}

export async function refine(
  simulator: Simulator,
  skills: readonly Skill[],
  { objects, state: start }: Situation,
  plan: readonly Step[],
  { samples, random, deadline, signal }: RefinerSettings,
): Promise<Refinement> {
  const chosen = plan.map(([name]) => skills.find(({ operator }) => operator.name === name) as Skill);
  const path: Rollout[] = [];
  /** For each step, since the one before it last changed. */
  const drawn = plan.map(() => 0);
  let furthest: Rollout[] = [];
  let tried = 0;
  /** The abstract state after each failure of the furthest step. */
  let endings: (readonly Atom[])[] = [];
  /** Failures since a step was first reached. */
  let stalled = 0;
  // A step that no subgoal can achieve would otherwise be tried after every combination of earlier ones.
  while (path.length < plan.length && stalled < samples ** 2 && performance.now() < deadline) {
    const at = path.length;
    if (drawn[at]++ === (chosen[at].sampler ? samples : 1)) {
      drawn[at] = 0;
      if (path.pop()) continue;
      break;
    }
    // Only between tasks of the event loop can Ctrl-C be heard.
    await setImmediate();
    signal?.throwIfAborted();
    const state = path.at(-1)?.states.at(-1) ?? start;
    const rollout = run(simulator, chosen[at], plan[at], objects, state, random);
    tried++;
    if (rollout.worked) path.push(rollout);
    else if (at < furthest.length) stalled++;
    else [furthest, stalled, endings] = [[...path, rollout], 1, []];
    if (!rollout.worked && at === furthest.length - 1) endings.push(rollout.after);
  }
  const consistent = endings.length > 1 && endings.every((atoms) => sameAtoms(atoms, endings[0]));
  return { rollouts: path.length === plan.length ? path : furthest, tried, consistent };
}

/** The policy acts until the abstract state changes, or its horizon is reached. */
function run(
  simulator: Simulator,
  { operator, policy, sampler, horizon }: Skill,
  step: Step,
  objects: ObjectTypes,
  start: FeatureState,
  random: Random,
): Rollout {
  const args = step.slice(1);
  const subgoal = sampler && subgoalFor(sampler, simulator.features(start, objects, args), random);
  const before = simulator.atoms(start, objects);
  const [actions, states]: [number[][], FeatureState[]] = [[], []];
  let [state, after] = [start, before];
  while (actions.length < horizon && sameAtoms(before, after)) {
    const action = actionFor(policy, simulator.features(state, objects, args), subgoal);
    state = simulator.step(state, action, objects);
    after = simulator.atoms(state, objects);
    actions.push(action);
    states.push(state);
  }
  return { step, actions, states, before, after, worked: predicts(operator, args, before, after) };
}
