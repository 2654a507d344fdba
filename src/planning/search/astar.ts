import { rounded } from "../cost.js";
import { LandmarkCut } from "../heuristics/landmark-cut.js";
import type { Meter, Work } from "../meter.js";
import { Heap } from "../storage/heap.js";
import { EVALUATED, Nodes } from "./nodes.js";
import type { StateSpace } from "./state-space.js";

/**
 * A cheapest plan, or undefined if none costs less than `bound`. Ties go to the state nearest the goal.
 * A state waits under the landmarks that it inherits and is evaluated only when its turn comes, if ever.
 * LM-cut is admissible but not consistent, so a state is opened again when a cheaper way to it turns up.
 */
export function* astar(space: StateSpace, bound: number, meter: Meter): Work<number[] | undefined> {
  const heuristic = new LandmarkCut(space.task, meter);
  const { costs } = space.task;
  const open = new Heap(meter);
  const nodes = new Nodes(meter);
  const enqueue = (id: number): void => {
    const total = nodes.spent[id] + nodes.estimate[id];
    if (rounded(total) < bound) open.push(total, nodes.estimate[id], id);
  };
  const expand = (parent: number): void => {
    heuristic.recall(nodes.record[parent]);
    nodes.closed[parent] = 1;
    for (let index = 0, count = space.expand(); index < count; index++) {
      const action = space.applicable[index];
      const fresh = space.size;
      const id = space.generate(parent, action);
      if (id === fresh) nodes.add(id);
      const inherited = heuristic.after(action);
      if (inherited > nodes.estimate[id]) {
        nodes.estimate[id] = inherited;
        if (nodes.step[id] !== EVALUATED) {
          nodes.record[id] = nodes.record[parent];
          nodes.step[id] = action;
        }
      }
      const cost = nodes.spent[parent] + costs[action];
      if (cost >= nodes.spent[id]) continue;
      space.redirect(id, parent, action);
      nodes.spent[id] = cost;
      nodes.closed[id] = 0;
      enqueue(id);
    }
  };

  nodes.record[0] = -1;
  enqueue(0);
  while (open.size > 0) {
    if (meter.due()) yield;
    const id = open.pop();
    if (nodes.closed[id] === 1) continue;
    // The estimate may have risen since the state was queued.
    const overtaken = (): boolean => open.key < nodes.spent[id] + nodes.estimate[id];
    space.load(id);
    if (nodes.step[id] !== EVALUATED && !overtaken()) {
      const estimate = yield* heuristic.evaluate(space.state, nodes.record[id], nodes.step[id]);
      nodes.estimate[id] = Math.max(estimate, nodes.estimate[id]);
      nodes.record[id] = heuristic.record;
      nodes.step[id] = EVALUATED;
    }
    if (overtaken()) enqueue(id);
    else if (space.isGoal()) return space.pathTo(id);
    else expand(id);
  }
  return undefined;
}
