/** The planner's heuristic searches, for counterexamples that lie too deep for a search of all states. */
import { RelaxedPlan } from "../heuristics/relaxed-plan.js";
import type { Meter, Work } from "../meter.js";
import { astar } from "../search/astar.js";
import { greedy } from "../search/greedy.js";
import { StateSpace } from "../search/state-space.js";
import { inverted, ListsBuilder, listAt } from "../storage/lists.js";
import type { Task } from "../task.js";
import type { Shape } from "./pattern.js";
import { TooManyStates } from "./state-graph.js";

/** How many operators the heuristics may still look at. It stands in for time, so that a result never varies. */
export interface Effort {
  left: number;
  readonly mostStates: number;
}

export interface Lead {
  readonly actions?: readonly number[];
  /** No plan with fewer steps than these, or than the bound, has the shape. */
  readonly complete: boolean;
}

/** LM-cut takes about this many times as long as a relaxed plan. */
const LANDMARK_EFFORT = 8;
/** To store and queue a state's successors takes about as long as looking at this many operators. */
const STATE_EFFORT = 400;

class RationedSpace extends StateSpace {
  constructor(
    task: Task,
    meter: Meter,
    private readonly effort: Effort,
    private readonly weight = 1,
  ) {
    super(task, meter);
  }

  override expand(): number {
    this.effort.left -= this.weight * this.task.operators + STATE_EFFORT;
    if (this.effort.left < 0 || this.size > this.effort.mostStates) throw new TooManyStates();
    return super.expand();
  }
}

/** Looks for a plan of the shape with fewer than `bound` steps. */
export function* guided(task: Task, shape: Shape<number>, bound: number, effort: Effort, meter: Meter): Work<Lead> {
  const { stages, meanwhile, lost } = shape;
  let found: number[] | undefined;
  try {
    if (lost !== undefined) return yield* nearDeadEnd(task, stages[0], lost, bound, effort, meter);
    const base = {
      ...restricted(task, meanwhile, meter),
      costs: meter.floats(task.operators).fill(1, 0, task.actions),
    };
    let [actions, initial]: [number[], Int32Array] = [[], task.initial];
    for (const [at, goal] of stages.entries()) {
      const space = new RationedSpace({ ...base, goal, initial }, meter, effort);
      const leg = yield* greedy(space, meter);
      // Another way to an earlier stage might have led on.
      if (!leg) return { complete: at === 0 };
      [actions, initial] = [[...actions, ...leg], space.state.slice()];
    }
    found = actions.length < bound ? actions : undefined;
    if (stages.length > 1) return { actions: found, complete: false };
    const space = new RationedSpace({ ...base, goal: stages[0] }, meter, effort, LANDMARK_EFFORT);
    return { actions: (yield* astar(space, Math.min(bound, actions.length), meter)) ?? found, complete: true };
  } catch (error) {
    if (!(error instanceof TooManyStates)) throw error;
    return { actions: found, complete: false };
  }
}

/** The task in which every action needs one more fact. */
function restricted(task: Task, fact: number | undefined, meter: Meter): Task {
  if (fact === undefined) return task;
  const builder = new ListsBuilder(meter);
  for (let operator = 0; operator < task.operators; operator++) {
    for (const needed of listAt(task.preconditions, operator)) builder.push(needed);
    if (operator < task.actions) builder.push(fact);
    builder.endList();
  }
  const preconditions = builder.build();
  return { ...task, preconditions, consumers: inverted(preconditions, task.facts, meter) };
}

/** The nearest state from which `goal` is out of reach even if nothing is deleted. A nearer one may be dead too. */
function* nearDeadEnd(
  task: Task,
  where: number,
  goal: number,
  bound: number,
  effort: Effort,
  meter: Meter,
): Work<Lead> {
  const space = new RationedSpace(task, meter, effort);
  const heuristic = new RelaxedPlan({ ...task, goal }, meter);
  for (let state = 0; state < space.size; state++) {
    space.load(state);
    if (space.meetsAny([where]) && heuristic.estimate(space.state) === Infinity) {
      const actions = space.pathTo(state);
      return { actions: actions.length < bound ? actions : undefined, complete: false };
    }
    for (const action of space.applicable.slice(0, space.expand())) space.generate(state, action);
    if (meter.due()) yield;
  }
  return { complete: false };
}
