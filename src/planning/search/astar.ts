import { rounded } from "../cost.js";
import { LandmarkCut } from "../heuristics/landmark-cut.js";
import type { Meter, Work } from "../meter.js";
import { Heap } from "../storage/heap.js";
import type { StateSpace } from "./state-space.js";

/**
 * A cheapest plan, or undefined if none costs less than `bound`. Ties go to the state nearest the goal.
 * LM-cut is admissible but not consistent, so a state is opened again when a cheaper way to it turns up.
 */
export function* astar(space: StateSpace, bound: number, meter: Meter): Work<number[] | undefined> {
  const heuristic = new LandmarkCut(space.task, meter);
  const { costs } = space.task;
  const open = new Heap(meter);
  let spent = meter.floats(16);
  let estimates = meter.floats(16);
  const enqueue = (id: number): void => {
    const total = spent[id] + estimates[id];
    if (rounded(total) < bound) open.push(total, estimates[id], id);
  };

  estimates[0] = yield* heuristic.estimate(space.task.initial);
  enqueue(0);
  while (open.size > 0) {
    const parent = open.pop();
    // An entry is stale if the state has since been reached more cheaply.
    if (open.key > spent[parent] + estimates[parent]) continue;
    space.load(parent);
    if (space.isGoal()) return space.pathTo(parent);
    const count = space.expand();
    for (let index = 0; index < count; index++) {
      const action = space.applicable[index];
      const cost = spent[parent] + costs[action];
      const fresh = space.size;
      const id = space.generate(parent, action);
      if (id === fresh) {
        if (id === spent.length) [spent, estimates] = [meter.grown(spent, id + 1), meter.grown(estimates, id + 1)];
        estimates[id] = yield* heuristic.estimate(space.successor);
      } else if (cost < spent[id]) space.redirect(id, parent, action);
      else continue;
      spent[id] = cost;
      enqueue(id);
    }
    if (meter.due()) yield;
  }
  return undefined;
}
