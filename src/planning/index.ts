/**
 * The planner grounds a problem to a `Task` of numbers, then searches its packed states: greedily with the FF
 * heuristic, or by A* with LM-cut. Both stages are generators, which a `Meter` pauses, times and allots memory to.
 */
import type { Atom, Step } from "../core/atom.js";
import type { Domain, Problem } from "../core/domain.js";
import { checked, type Given } from "../core/options.js";
import { rounded } from "./cost.js";
import { ground } from "./grounding/ground.js";
import { type Limit, LimitReached, Meter, type Work } from "./meter.js";
import { searchOptions } from "./options.js";
import { astar } from "./search/astar.js";
import { greedy } from "./search/greedy.js";
import { StateSpace } from "./search/state-space.js";

export { checkPlan, type PlanCheck, statesAlong } from "./check.js";

export interface SearchProgress {
  readonly phase: "grounding" | "search";
  /** How many states have had their steps listed. */
  readonly expanded: number;
}

export interface SearchOptions extends Given<typeof searchOptions> {
  /** Look only for plans that cost less, so that `unsolvable` means that there is no such plan. Implies `optimal`. */
  readonly costBelow?: number;
  /** Makes `findPlan` throw the signal's reason. */
  readonly signal?: AbortSignal;
  /** Called when the search starts, and some tens of times a second. */
  readonly onProgress?: (progress: SearchProgress) => void;
}

type Outcome =
  | { readonly status: "solved"; readonly plan: readonly Step[]; readonly cost: number }
  /** Proved. `missingValue` is a function term without a value, if steps were ruled out by one. */
  | { readonly status: "unsolvable"; readonly missingValue?: Atom }
  | { readonly status: "gave-up"; readonly limit: Limit };

export type SearchResult = Outcome & { readonly expanded: number };

/** Takes all of ADL, and derived predicates. Without a time limit, the same input always gives the same result. */
export async function findPlan(domain: Domain, problem: Problem, options: SearchOptions = {}): Promise<SearchResult> {
  const { optimal, costBelow, timeLimit, memoryLimit, signal, onProgress } = checked(searchOptions, options);
  const meter = new Meter(timeLimit, memoryLimit);
  let space: StateSpace | undefined;
  const expanded = (): number => space?.expanded ?? 0;
  const report = (): void => {
    onProgress?.({ phase: space ? "search" : "grounding", expanded: expanded() });
    signal?.throwIfAborted();
  };

  function* solve(): Work<Outcome> {
    const { task, stepOf, missingValue } = yield* ground(domain, problem, meter);
    space = new StateSpace(task, meter);
    report();
    const cheapest = optimal || costBelow !== undefined;
    const actions = yield* cheapest ? astar(space, costBelow ?? Infinity, meter) : greedy(space, meter);
    if (!actions) return { status: "unsolvable", ...(missingValue && { missingValue }) };
    const cost = rounded(actions.reduce((sum, action) => sum + task.costs[action], 0));
    return { status: "solved", plan: actions.map(stepOf), cost };
  }

  signal?.throwIfAborted();
  try {
    return { ...(await meter.run(solve(), report)), expanded: expanded() };
  } catch (error) {
    if (!(error instanceof LimitReached)) throw error;
    return { status: "gave-up", limit: error.limit, expanded: expanded() };
  }
}
