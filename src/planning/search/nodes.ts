import type { Meter } from "../meter.js";

/** In place of a `step`. */
export const EVALUATED = -1;

/** What A* knows of each state, by its number. */
export class Nodes {
  /** The cost of the best way to it, and a lower bound on the cost from there. */
  spent: Float64Array;
  estimate: Float64Array;
  /** The heuristic's record of it. Until it is evaluated, that of the state which gave it its estimate by `step`. */
  record: Int32Array;
  step: Int32Array;
  /** 1 if it has been expanded since `spent` last fell. */
  closed: Int32Array;

  constructor(private readonly meter: Meter) {
    [this.spent, this.estimate] = [meter.floats(16), meter.floats(16)];
    [this.record, this.step, this.closed] = [meter.ints(16), meter.ints(16), meter.ints(16)];
  }

  add(id: number): void {
    const { meter } = this;
    if (id === this.spent.length) {
      for (const column of ["spent", "estimate"] as const) this[column] = meter.grown(this[column], id + 1);
      for (const column of ["record", "step", "closed"] as const) this[column] = meter.grown(this[column], id + 1);
    }
    this.spent[id] = Infinity;
    this.estimate[id] = -1;
  }
}
