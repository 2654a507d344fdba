import { RelaxedPlan } from "../heuristics/relaxed-plan.js";
import type { Meter, Work } from "../meter.js";
import { Heap } from "../storage/heap.js";
import { IntList } from "../storage/lists.js";
import type { StateSpace } from "./state-space.js";

/** The extra turns that the queue of helpful steps earns with each new best estimate. */
const BOOST = 1000;

/**
 * Any plan, or undefined if there is none. Greedy best-first search with deferred evaluation: a step waits under its
 * parent's estimate, and its result is generated only when its turn comes. A queue of all steps, which keeps the
 * search complete, alternates with a queue of those in the relaxed plan.
 */
export function* greedy(space: StateSpace, meter: Meter): Work<number[] | undefined> {
  const heuristic = new RelaxedPlan(space.task, meter);
  const [all, helpful] = [new Heap(meter), new Heap(meter)];
  const [parents, actions] = [new IntList(meter), new IntList(meter)];
  let best = Infinity;
  let credit = 0;

  /** Queues the steps from a new state. Returns true instead if it meets the goal. */
  const visit = (id: number): boolean => {
    space.load(id);
    if (space.isGoal()) return true;
    const estimate = heuristic.estimate(space.state);
    if (estimate === Infinity) return false;
    if (estimate < best) {
      best = estimate;
      credit += BOOST;
    }
    const count = space.expand();
    for (let index = 0; index < count; index++) {
      const action = space.applicable[index];
      const entry = actions.length;
      parents.push(id);
      actions.push(action);
      all.push(estimate, entry, entry);
      if (heuristic.uses(action)) helpful.push(estimate, entry, entry);
    }
    return false;
  };

  if (visit(0)) return [];
  while (all.size > 0) {
    const preferred = helpful.size > 0 && credit > 0;
    credit += preferred ? -1 : 1;
    const entry = (preferred ? helpful : all).pop();
    const fresh = space.size;
    const id = space.generate(parents.items[entry], actions.items[entry]);
    if (id === fresh && visit(id)) return space.pathTo(id);
    if (id === fresh ? meter.due() : meter.tick()) yield;
  }
  return undefined;
}
