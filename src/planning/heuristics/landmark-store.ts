import type { Meter } from "../meter.js";
import { IntList, ListsBuilder } from "../storage/lists.js";

/**
 * The landmarks of every evaluated state, each with its share of the costs. A landmark of a state is also one of its
 * successor, unless the step between them is in it. So a record keeps only its own finds, and names its donor.
 */
export class LandmarkStore {
  /** The landmarks of the record that was recalled or built last. */
  readonly current: IntList;
  private readonly members: ListsBuilder;
  private shares: Float64Array;
  /** By record: its first landmark, the record that it inherits from or -1, and the step from there. */
  private readonly first: IntList;
  private readonly donors: IntList;
  private readonly steps: IntList;
  /** By operator: the last recall that found it on the path. */
  private readonly taken: Float64Array;
  private recalls = 0;

  constructor(
    operators: number,
    private readonly meter: Meter,
  ) {
    this.current = new IntList(meter);
    this.members = new ListsBuilder(meter);
    this.shares = meter.floats(16);
    this.first = new IntList(meter);
    this.donors = new IntList(meter);
    this.steps = new IntList(meter);
    this.taken = meter.floats(operators);
  }

  /** Starts a record with what it inherits, and returns its number. */
  open(donor: number, step: number): number {
    this.first.push(this.members.count);
    this.donors.push(donor);
    this.steps.push(step);
    this.recall(this.first.length - 1);
    return this.first.length - 1;
  }

  /** Adds to the record that was opened last. */
  add(operators: Int32Array, count: number, share: number): void {
    const landmark = this.members.count;
    if (landmark === this.shares.length) this.shares = this.meter.grown(this.shares, landmark + 1);
    this.shares[landmark] = share;
    for (let index = 0; index < count; index++) this.members.push(operators[index]);
    this.members.endList();
    this.current.push(landmark);
  }

  recall(record: number): void {
    const { current, first, taken } = this;
    const { start, items } = this.members.peek();
    const mark = ++this.recalls;
    current.length = 0;
    for (let at = record; at >= 0; at = this.donors.items[at]) {
      const end = at + 1 < first.length ? first.items[at + 1] : this.members.count;
      for (let landmark = first.items[at]; landmark < end; landmark++) {
        const last = start[landmark + 1];
        let member = start[landmark];
        while (member < last && taken[items[member]] !== mark) member++;
        if (member === last) current.push(landmark);
      }
      if (this.donors.items[at] >= 0) taken[this.steps.items[at]] = mark;
    }
  }

  /** Takes the shares of the current landmarks off their members' costs, and returns their sum. */
  charge(costs: Float64Array): number {
    const { current, shares } = this;
    const { start, items } = this.members.peek();
    let sum = 0;
    for (let index = 0; index < current.length; index++) {
      const landmark = current.items[index];
      const share = shares[landmark];
      sum += share;
      for (let at = start[landmark], end = start[landmark + 1]; at < end; at++) {
        // Fractions that are subtracted in another order may overshoot.
        costs[items[at]] = costs[items[at]] > share ? costs[items[at]] - share : 0;
      }
    }
    return sum;
  }
}
