import { type Exchange, failedStep } from "../agents/exchange.js";
import { type Atom, atomKey, type Step } from "../core/atom.js";
import type { Citation } from "./proof.js";

/** The type of every object. */
export type ObjectTypes = Readonly<Record<string, string>>;

interface Circumstances {
  readonly objects: ObjectTypes;
  /** Whether it was asked in order to test a finished model of rules. */
  readonly test?: boolean;
}

/** Steps that were carried out one after the other. */
export interface Success extends Circumstances {
  readonly before: readonly Atom[];
  readonly steps: readonly Step[];
  /** Left out if the state after the last step cannot be trusted. */
  readonly after?: readonly Atom[];
  /** The first step. The others follow it in the same source. */
  readonly source: Citation;
}

/** A step that could not be carried out. */
export interface Failure extends Circumstances {
  readonly state: readonly Atom[];
  readonly step: Step;
  /** The state before the attempt, where an answer shows it. It should be the same. */
  readonly before?: readonly Atom[];
  readonly source: Citation;
}

export type Observation = Success | Failure;

/** What an answer shows: the steps that ran, one by one if it has a trace, and then the step that failed. */
export function observationsOf({ id, purpose, query, answer }: Exchange): Observation[] {
  if (!answer) return [];
  const shared = { objects: query.objects, test: purpose === "test" };
  const { executed, state, trace } = answer;
  const steps = query.plan.slice(0, executed);
  const states = trace && [query.state, ...trace];
  const observations: Observation[] = states
    ? steps.map((step, at) => ({
        ...shared,
        before: states[at],
        steps: [step],
        after: states[at + 1],
        source: { query: id, step: at },
      }))
    : [{ ...shared, before: query.state, steps, after: state, source: { query: id, step: 0 } }].filter(
        () => executed > 0,
      );
  const step = failedStep(query, answer);
  if (step) {
    const before = executed === 0 ? query.state : states?.[executed];
    observations.push({ ...shared, state, step, before, source: { query: id, step: executed } });
  }
  return observations;
}

export function isFailure(observation: Observation): observation is Failure {
  return "step" in observation;
}

/** The steps that an observation is about. */
export function stepsOf(observation: Observation): readonly Step[] {
  return isFailure(observation) ? [observation.step] : observation.steps;
}

/** Whether an observation is about one step, so that what it shows does not depend on any other action. */
export function isDirect(observation: Observation): boolean {
  return isFailure(observation) || observation.steps.length === 1;
}

/** The part of an observation that says nothing about the `excluded` actions, and cannot have been altered by them. */
export function without(observation: Observation, excluded: (action: string) => boolean): Observation | undefined {
  if (isFailure(observation)) return excluded(observation.step[0]) ? undefined : observation;
  const first = observation.steps.findIndex(([action]) => excluded(action));
  if (first < 0) return observation;
  const prefix: Success = { ...observation, steps: observation.steps.slice(0, first), after: undefined };
  return first > 0 ? prefix : undefined;
}

/** Whether a failed step changed the state, which no failure by chance does. */
export function leftItsMark({ step, before, state }: Failure): boolean {
  return before !== undefined && before !== state && attemptKey(step, before) !== attemptKey(step, state);
}

/** The same for one step in one state, however the atoms are ordered. */
export function attemptKey(step: Step, state: readonly Atom[]): string {
  return [atomKey(step), ...state.map(atomKey).sort()].join("\n");
}
