import type { Meter, Work } from "../meter.js";
import type { Task } from "../task.js";
import { MaxCosts } from "./max-costs.js";

/**
 * LM-cut, a lower bound on the cost to the goal. Each round finds a cut: a set of operators of which every plan uses
 * one. The least cost in it is added to the bound and taken off all of them, until the goal is free.
 *
 * The cut is every operator that enters the goal zone. The original keeps only those that the state reaches without
 * passing through the zone, which takes a sweep of the whole task in each round and seldom changes the bound.
 */
export class LandmarkCut {
  private readonly max: MaxCosts;
  private readonly zone: Int32Array;
  private readonly inZone: Int32Array;
  private readonly cut: Int32Array;
  private readonly inCut: Int32Array;

  constructor(
    private readonly task: Task,
    private readonly meter: Meter,
  ) {
    this.max = new MaxCosts(task, meter);
    this.zone = meter.ints(task.facts);
    this.inZone = meter.ints(task.facts);
    this.cut = meter.ints(task.operators);
    this.inCut = meter.ints(task.operators);
  }

  /** Infinite only if the goal cannot be reached. On a large task one estimate takes long enough to need pauses. */
  *estimate(state: Int32Array): Work<number> {
    const { max, meter } = this;
    const { goal } = this.task;
    max.explore(state);
    if (meter.due()) yield;
    if (max.distance[goal] === Infinity) return Infinity;
    let bound = 0;
    for (let round = 1; max.distance[goal] > 0; round++) {
      bound += this.takeCut();
      if (round % 16 === 0 && meter.due()) yield;
    }
    return bound;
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
    this.max.discount(cut, size, least);
    return least;
  }
}
