/** What a user writes to have skills learned: a world of typed objects with numeric features. */
import type { Evaluator, Facts } from "../agents/evaluators.js";
import type { Atom } from "../core/atom.js";
import type { Random } from "../core/random.js";
import type { Scene } from "../formats/scene.js";

/** The value of each feature of each object, as in `state.gripper.x`. */
export type FeatureState = Record<string, Record<string, number>>;

/** The type of each object. */
export type ObjectTypes = Readonly<Record<string, string>>;

export interface Situation {
  readonly objects: ObjectTypes;
  readonly state: FeatureState;
}

export interface Task extends Situation {
  /** The atoms to make true, such as `["covers", "block", "target"]`. */
  readonly goal: readonly Atom[];
}

export interface Demonstration {
  readonly objects: ObjectTypes;
  /** One more than there are actions. */
  readonly states: readonly FeatureState[];
  readonly actions: readonly (readonly number[])[];
}

export interface Environment {
  readonly name: string;
  /** The features of each type of object. */
  readonly types: Readonly<Record<string, readonly string[]>>;
  /** The name of each number in an action. */
  readonly actions: readonly string[];
  readonly predicates: Readonly<Record<string, Evaluator<FeatureState>>>;
  /** The next state, which must depend on the arguments alone. `state` is a copy, so it may be changed and returned. */
  step(state: FeatureState, action: readonly number[], objects: ObjectTypes): FeatureState;
  /** Makes up a task. A `test` task may be harder than those that are demonstrated, as by having more objects. */
  task?(random: Random, purpose: "demonstration" | "test"): Task;
  /** Yields actions that solve a task. Each `yield` returns the state that its action led to. */
  demonstrate?(task: Task, random: Random): Generator<readonly number[], void, FeatureState>;
  /** For `discover`: a state of which exactly `facts` are true, or undefined if there is none. */
  sample?(facts: Facts, random: Random): Situation | undefined;
  /** For the report of `discover`. */
  draw?(state: FeatureState, objects: ObjectTypes): Scene;
}
