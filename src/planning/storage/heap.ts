import type { Meter } from "../meter.js";

/** A binary heap of integers that gives the least key first, and among equal keys the least tie. */
export class Heap {
  size = 0;
  /** The key of the value that was popped last. */
  key = 0;
  private keys: Float64Array;
  private ties: Float64Array;
  private values: Int32Array;

  constructor(private readonly meter: Meter) {
    this.keys = meter.floats(16);
    this.ties = meter.floats(16);
    this.values = meter.ints(16);
  }

  push(key: number, tie: number, value: number): void {
    if (this.size === this.keys.length) this.grow();
    const { keys, ties, values } = this;
    let at = this.size++;
    while (at > 0) {
      const parent = (at - 1) >> 1;
      if (keys[parent] < key || (keys[parent] === key && ties[parent] <= tie)) break;
      keys[at] = keys[parent];
      ties[at] = ties[parent];
      values[at] = values[parent];
      at = parent;
    }
    keys[at] = key;
    ties[at] = tie;
    values[at] = value;
  }

  pop(): number {
    const { keys, ties, values } = this;
    const least = values[0];
    this.key = keys[0];
    const last = --this.size;
    const key = keys[last];
    const tie = ties[last];
    let at = 0;
    for (let child = 1; child < last; child = 2 * at + 1) {
      const right = child + 1;
      if (right < last && (keys[right] < keys[child] || (keys[right] === keys[child] && ties[right] < ties[child]))) {
        child = right;
      }
      if (key < keys[child] || (key === keys[child] && tie <= ties[child])) break;
      keys[at] = keys[child];
      ties[at] = ties[child];
      values[at] = values[child];
      at = child;
    }
    keys[at] = key;
    ties[at] = tie;
    values[at] = values[last];
    return least;
  }

  private grow(): void {
    this.keys = this.meter.grown(this.keys, this.size + 1);
    this.ties = this.meter.grown(this.ties, this.size + 1);
    this.values = this.meter.grown(this.values, this.size + 1);
  }
}
