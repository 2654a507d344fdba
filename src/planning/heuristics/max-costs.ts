import type { Meter } from "../meter.js";
import { Heap } from "../storage/heap.js";
import { lengths } from "../storage/lists.js";
import { type Task, unpack } from "../task.js";

/** The h-max distance of every fact from a state, kept up to date as operators get cheaper. */
export class MaxCosts {
  readonly distance: Float64Array;
  /** By operator: what is left of its cost, and its farthest precondition, or -1 if it cannot be reached. */
  readonly costs: Float64Array;
  readonly supporter: Int32Array;
  private readonly arity: Int32Array;
  private readonly waiting: Int32Array;
  private readonly given: Int32Array;
  private readonly queue: Heap;

  constructor(
    private readonly task: Task,
    meter: Meter,
  ) {
    this.distance = meter.floats(task.facts);
    this.costs = meter.floats(task.operators);
    this.supporter = meter.ints(task.operators);
    this.arity = lengths(task.preconditions, meter);
    this.waiting = meter.ints(task.operators);
    this.given = meter.ints(task.stateFacts);
    this.queue = new Heap(meter);
  }

  /** Starts afresh from a state, with the full costs. */
  explore(state: Int32Array): void {
    const { distance, supporter, waiting, given, queue, costs } = this;
    const { start, items } = this.task.consumers;
    distance.fill(Infinity);
    supporter.fill(-1);
    waiting.set(this.arity);
    costs.set(this.task.costs);
    let left = unpack(state, given);
    for (let index = 0; index < left; index++) distance[given[index]] = 0;
    while (left > 0 || queue.size > 0) {
      const queued = left === 0;
      const fact = queued ? queue.pop() : given[--left];
      const settled = distance[fact];
      if (queued && queue.key > settled) continue;
      for (let at = start[fact], end = start[fact + 1]; at < end; at++) {
        const operator = items[at];
        if (--waiting[operator] > 0) continue;
        supporter[operator] = fact;
        this.offer(operator, settled + costs[operator]);
      }
    }
  }

  /** Takes `amount` off the first `count` of `operators`, and passes on the gains. */
  discount(operators: Int32Array, count: number, amount: number): void {
    const { distance, supporter, queue, costs } = this;
    const { start, items } = this.task.consumers;
    for (let index = 0; index < count; index++) {
      costs[operators[index]] -= amount;
      this.reconsider(operators[index]);
    }
    while (queue.size > 0) {
      const fact = queue.pop();
      if (queue.key > distance[fact]) continue;
      for (let at = start[fact], end = start[fact + 1]; at < end; at++) {
        if (supporter[items[at]] === fact) this.reconsider(items[at]);
      }
    }
  }

  /** Another precondition may now be the farthest. */
  private reconsider(operator: number): void {
    const { distance } = this;
    const { start, items } = this.task.preconditions;
    let farthest = this.supporter[operator];
    let most = distance[farthest];
    for (let at = start[operator], end = start[operator + 1]; at < end; at++) {
      if (distance[items[at]] <= most) continue;
      farthest = items[at];
      most = distance[farthest];
    }
    this.supporter[operator] = farthest;
    this.offer(operator, most + this.costs[operator]);
  }

  private offer(operator: number, total: number): void {
    const { distance } = this;
    const { start, items } = this.task.adds;
    for (let at = start[operator], end = start[operator + 1]; at < end; at++) {
      const fact = items[at];
      if (total >= distance[fact]) continue;
      distance[fact] = total;
      this.queue.push(total, fact, fact);
    }
  }
}
