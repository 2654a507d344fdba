import type { Meter, Work } from "../meter.js";
import type { Task } from "../task.js";
import { LandmarkStore } from "./landmark-store.js";
import { MaxCosts } from "./max-costs.js";

/**
 * LM-cut, a lower bound on the cost to the goal. Each round finds a cut: a set of operators of which every plan uses
 * one. The least cost in it is added to the bound and taken off all of them, until the goal is free.
 *
 * It is incremental: a state starts with the landmarks that it inherits from a predecessor, so a round or two are left.
 *
 * The cut is every operator that enters the goal zone. The original keeps only those that the state reaches without
 * passing through the zone, which takes a sweep of the whole task in each round and seldom changes the bound.
 */
export class LandmarkCut {
  /** The number under which the current state's landmarks are stored. */
  record = -1;
  private bound = 0;
  private readonly store: LandmarkStore;
  private readonly max: MaxCosts;
  private readonly zone: Int32Array;
  private readonly inZone: Int32Array;
  private readonly cut: Int32Array;
  private readonly inCut: Int32Array;

  constructor(
    private readonly task: Task,
    private readonly meter: Meter,
  ) {
    this.store = new LandmarkStore(task.operators, meter);
    this.max = new MaxCosts(task, meter);
    this.zone = meter.ints(task.facts);
    this.inZone = meter.ints(task.facts);
    this.cut = meter.ints(task.operators);
    this.inCut = meter.ints(task.operators);
  }

  /**
   * The bound of a state that `step` leads to from the one of record `donor`, which is -1 for the initial state.
   * Infinite only if the goal cannot be reached. On a large task it takes long enough to need pauses.
   */
  *evaluate(state: Int32Array, donor: number, step: number): Work<number> {
    const { max, meter, store } = this;
    const { goal, costs } = this.task;
    this.record = store.open(donor, step);
    max.costs.set(costs);
    this.bound = store.charge(max.costs);
    max.explore(state);
    if (max.distance[goal] === Infinity) return Infinity;
    for (let round = 1; max.distance[goal] > 0; round++) {
      this.bound += this.takeCut();
      if (round % 16 === 0 && meter.due()) yield;
    }
    return this.bound;
  }

  /** Makes an evaluated state the current one again. */
  recall(record: number): void {
    if (record === this.record) return;
    this.record = record;
    this.store.recall(record);
    this.max.costs.set(this.task.costs);
    this.bound = this.store.charge(this.max.costs);
  }

  /** A bound for the current state's successor, at no cost: the shares of the landmarks that `action` is not in. */
  after(action: number): number {
    return Math.max(0, this.bound - (this.task.costs[action] - this.max.costs[action]));
  }

  /** Returns the cut's cost. The goal zone is the facts that lead to the goal as supporters of free operators. */
  private takeCut(): number {
    const { zone, inZone, cut, inCut } = this;
    const { costs, supporter } = this.max;
    const { start, items } = this.task.achievers;
    let facts = 0;
    let candidates = 0;
    zone[facts++] = this.task.goal;
    inZone[this.task.goal] = 1;
    for (let index = 0; index < facts; index++) {
      for (let at = start[zone[index]], end = start[zone[index] + 1]; at < end; at++) {
        const operator = items[at];
        const source = supporter[operator];
        if (source < 0 || inZone[source] === 1) continue;
        if (costs[operator] === 0) {
          inZone[source] = 1;
          zone[facts++] = source;
        } else if (inCut[operator] === 0) {
          inCut[operator] = 1;
          cut[candidates++] = operator;
        }
      }
    }
    let size = 0;
    let least = Infinity;
    for (let index = 0; index < candidates; index++) {
      const operator = cut[index];
      inCut[operator] = 0;
      // The zone may have grown to include its supporter.
      if (inZone[supporter[operator]] === 1) continue;
      cut[size++] = operator;
      if (costs[operator] < least) least = costs[operator];
    }
    for (let index = 0; index < facts; index++) inZone[zone[index]] = 0;
    this.store.add(cut, size, least);
    this.max.discount(cut, size, least);
    return least;
  }
}
