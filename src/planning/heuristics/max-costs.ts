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
  /** The facts that are as near as the one being settled. Most operators are free, so most facts skip the heap. */
  private readonly level: Int32Array;
  private height = 0;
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
    this.level = meter.ints(task.facts);
    this.queue = new Heap(meter);
  }

  /** Starts afresh from a state, with `costs` as they are. */
  explore(state: Int32Array): void {
    const { distance, supporter, waiting, level, costs } = this;
    const { start, items } = this.task.consumers;
    distance.fill(Infinity);
    supporter.fill(-1);
    waiting.set(this.arity);
    this.height = unpack(state, level);
    for (let index = 0; index < this.height; index++) distance[level[index]] = 0;
    for (let fact = this.next(); fact >= 0; fact = this.next()) {
      const settled = distance[fact];
      for (let at = start[fact], end = start[fact + 1]; at < end; at++) {
        const operator = items[at];
        if (--waiting[operator] > 0) continue;
        supporter[operator] = fact;
        this.relax(operator, settled + costs[operator], settled);
      }
    }
  }

  /** Takes `amount` off the first `count` of `operators`, and passes on the gains. */
  discount(operators: Int32Array, count: number, amount: number): void {
    const { distance, supporter, costs } = this;
    const { start, items } = this.task.consumers;
    for (let index = 0; index < count; index++) {
      costs[operators[index]] -= amount;
      this.reconsider(operators[index], -1);
    }
    for (let fact = this.next(); fact >= 0; fact = this.next()) {
      const settled = distance[fact];
      for (let at = start[fact], end = start[fact + 1]; at < end; at++) {
        if (supporter[items[at]] === fact) this.reconsider(items[at], settled);
      }
    }
  }

  /** The nearest fact that waits to be settled, or -1. Once the goal is free, no other distance matters. */
  private next(): number {
    const { queue, distance } = this;
    if (distance[this.task.goal] === 0) this.height = queue.size = 0;
    if (this.height > 0) return this.level[--this.height];
    while (queue.size > 0) {
      const fact = queue.pop();
      if (queue.key === distance[fact]) return fact;
    }
    return -1;
  }

  /** Another precondition may now be the farthest. */
  private reconsider(operator: number, settled: number): void {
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
    this.relax(operator, most + this.costs[operator], settled);
  }

  private relax(operator: number, total: number, settled: number): void {
    const { distance } = this;
    const { start, items } = this.task.adds;
    for (let at = start[operator], end = start[operator + 1]; at < end; at++) {
      const fact = items[at];
      if (total >= distance[fact]) continue;
      distance[fact] = total;
      if (total === settled) this.level[this.height++] = fact;
      else this.queue.push(total, fact, fact);
    }
  }
}
