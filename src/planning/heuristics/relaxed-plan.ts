import type { Meter } from "../meter.js";
import { Heap } from "../storage/heap.js";
import { lengths } from "../storage/lists.js";
import { type Task, unpack } from "../task.js";

/** Additive costs can double at each layer. The cap keeps a far fact apart from an unreachable one. */
const FARTHEST = 2 ** 50;

/**
 * The FF heuristic: the length of a plan that ignores deletes, made of each fact's cheapest achiever by the additive
 * heuristic. It counts steps and not costs, since free steps would leave the search without guidance.
 */
export class RelaxedPlan {
  private readonly distance: Float64Array;
  private readonly achiever: Int32Array;
  /** By operator: how many preconditions it has, how many are not yet reached, and the sum of those that are. */
  private readonly arity: Int32Array;
  private readonly waiting: Int32Array;
  private readonly sum: Float64Array;
  private readonly used: Int32Array;
  private readonly stack: Int32Array;
  private readonly queue: Heap;

  constructor(
    private readonly task: Task,
    meter: Meter,
  ) {
    this.distance = meter.floats(task.facts);
    this.achiever = meter.ints(task.facts);
    this.arity = lengths(task.preconditions, meter);
    this.waiting = meter.ints(task.operators);
    this.sum = meter.floats(task.operators);
    this.used = meter.ints(task.operators);
    this.stack = meter.ints(task.facts);
    this.queue = new Heap(meter);
  }

  /** Infinite only if the goal cannot be reached. */
  estimate(state: Int32Array): number {
    if (!this.explore(state)) return Infinity;
    const { achiever, stack } = this;
    const { preconditions, actions, goal } = this.task;
    const used = this.used.fill(0);
    let steps = 0;
    let height = 0;
    stack[height++] = achiever[goal];
    while (height > 0) {
      const operator = stack[--height];
      if (operator < actions) steps++;
      for (let at = preconditions.start[operator]; at < preconditions.start[operator + 1]; at++) {
        const earlier = achiever[preconditions.items[at]];
        if (earlier < 0 || used[earlier] === 1) continue;
        used[earlier] = 1;
        stack[height++] = earlier;
      }
    }
    return steps;
  }

  /** Whether the action is in the relaxed plan of the last estimate. */
  uses(action: number): boolean {
    return this.used[action] === 1;
  }

  /** Settles facts in order of distance. Returns whether the goal is among them. */
  private explore(state: Int32Array): boolean {
    const { distance, achiever, waiting, sum, queue, stack } = this;
    const { consumers, adds, actions, goal } = this.task;
    distance.fill(Infinity);
    waiting.set(this.arity);
    sum.fill(1, 0, actions).fill(0, actions);
    queue.size = 0;
    let given = unpack(state, stack);
    for (let index = 0; index < given; index++) {
      distance[stack[index]] = 0;
      achiever[stack[index]] = -1;
    }
    while (given > 0 || queue.size > 0) {
      const queued = given === 0;
      const fact = queued ? queue.pop() : stack[--given];
      const settled = distance[fact];
      if (queued && queue.key > settled) continue;
      if (fact === goal) return true;
      for (let at = consumers.start[fact], end = consumers.start[fact + 1]; at < end; at++) {
        const operator = consumers.items[at];
        sum[operator] += settled;
        if (--waiting[operator] > 0) continue;
        const total = Math.min(sum[operator], FARTHEST);
        for (let add = adds.start[operator]; add < adds.start[operator + 1]; add++) {
          const effect = adds.items[add];
          if (total >= distance[effect]) continue;
          distance[effect] = total;
          achiever[effect] = operator;
          queue.push(total, 0, effect);
        }
      }
    }
    return false;
  }
}
