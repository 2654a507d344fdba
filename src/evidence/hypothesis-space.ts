import type { Atom, Step } from "../core/atom.js";
import type { Action } from "../core/domain.js";
import type { ActionModel } from "../core/model.js";
import type { Vocabulary } from "../core/vocabulary.js";
import type { AssessmentRecord, Assumption, Capability, ModelClassName } from "../formats/assessment.js";
import type { ObjectTypes, Observation } from "./observation.js";
import type { PartialTraces } from "./partial-traces.js";
import type { Conflict } from "./proof.js";

/** What the user says of the agent, beyond its model class. */
export interface Assumptions {
  /** No precondition needs an atom to be false. Inequalities are still tested. */
  readonly positivePreconditions?: boolean;
}

/** How the observations came about. It decides why a claim is open, and which guess is best. */
export interface Situation extends Pick<AssessmentRecord, "ending" | "agent" | "start"> {
  /** Whether every action could be used to explore. */
  readonly whole: boolean;
  /** If failures cannot be trusted, why not. */
  readonly doubt: string | undefined;
  /** Whether another action has been seen to work by chance. */
  readonly chance: boolean;
  /** Whether a very large result may count most claims instead of listing them. */
  readonly mayAbridge?: boolean;
}

/** How far a space may go with partial traces. */
export interface PartialUse {
  /** If not, it uses neither their failures nor any precondition that a failure proved. */
  readonly failuresProve: boolean;
  /** Carry no value from a step of one action to a step of another. */
  readonly apart: boolean;
}

/** What is known of one action. */
export interface Description {
  readonly capability: Capability;
  /** The most likely model, in a class whose models are conjunctions. */
  readonly likely?: ActionModel;
  /** The most likely model, in any other class. */
  readonly action?: Action;
  /** Allows only steps that are sure to work. */
  readonly safe?: ActionModel;
}

/**
 * The models of one class that fit some observations. Nothing outside a space and its own strategies knows how it
 * represents them. It holds only consequences of its observations, so it can be rebuilt from any part of a log.
 */
export interface HypothesisSpace {
  readonly modelClass: ModelClassName;
  /** With only the actions that the space covers. */
  readonly vocabulary: Vocabulary;
  readonly assumptions: Assumptions;
  /** What every claim of this space takes for granted about preconditions and effects. */
  readonly premises: readonly Assumption[];
  /** Grows whenever an observation shows something new. */
  readonly revision: number;
  /** A measure of progress, from 0 to 1. */
  readonly settled: number;
  /** Observations that no model of the class fits. */
  readonly conflicts: readonly Conflict[];
  /** Grows whenever an observation goes against the others, even if its action has a conflict already. */
  readonly misfits: number;

  covers(action: string): boolean;
  /** Returns whether the observation showed anything new. If not, a log need only count it. */
  record(observation: Observation): boolean;
  /** For a class that can learn from partial states. It is called at most once. */
  recordPartial?(traces: PartialTraces, use: PartialUse): void;
  /** Counts steps that showed nothing new, and so were not kept. */
  countRepeats(action: string, successes: number, failures: number): void;

  /** Whether a step is known to run in a state, or known to fail. Undefined if that is open. */
  runs(step: Step, state: readonly Atom[], objects: ObjectTypes): boolean | undefined;
  /** The state after steps that run. Atoms whose value is open keep it. */
  successor(state: readonly Atom[], steps: readonly Step[], objects: ObjectTypes): Atom[];

  describe(action: string, situation: Situation): Description;
  /** The last guess at an action that has a conflict. None of its claims is proved. */
  guess(action: string): Description;
}
