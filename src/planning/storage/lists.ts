import type { Meter } from "../meter.js";

/** An array of integers that grows. */
export class IntList {
  items: Int32Array;
  length = 0;

  constructor(private readonly meter: Meter) {
    this.items = meter.ints(16);
  }

  push(item: number): void {
    if (this.length === this.items.length) this.items = this.meter.grown(this.items, this.length + 1);
    this.items[this.length++] = item;
  }
}

/** Many lists in one array: list `i` is `items` from `start[i]` up to `start[i + 1]`. */
export interface Lists {
  readonly start: Int32Array;
  readonly items: Int32Array;
}

/** A view of one list, for code that is not hot. */
export function listAt({ start, items }: Lists, list: number): Int32Array {
  return items.subarray(start[list], start[list + 1]);
}

/** Builds `Lists` one list after the other. */
export class ListsBuilder {
  private readonly start: IntList;
  private readonly items: IntList;

  constructor(meter: Meter) {
    this.start = new IntList(meter);
    this.items = new IntList(meter);
    this.start.push(0);
  }

  get count(): number {
    return this.start.length - 1;
  }

  /** Whether the list under way has no item yet. */
  get empty(): boolean {
    return this.start.items[this.count] === this.items.length;
  }

  push(item: number): void {
    this.items.push(item);
  }

  endList(): void {
    this.start.push(this.items.length);
  }

  /** The lists so far, with spare room at the ends. Valid until the next change. */
  peek(): Lists {
    return { start: this.start.items, items: this.items.items };
  }

  build(): Lists {
    const { start, items } = this;
    return { start: start.items.subarray(0, start.length), items: items.items.subarray(0, items.length) };
  }
}

/** For each item below `range`, the lists that hold it, in rising order. */
export function inverted(lists: Lists, range: number, meter: Meter): Lists {
  const start = meter.ints(range + 1);
  const items = meter.ints(lists.items.length);
  for (let at = 0; at < items.length; at++) start[lists.items[at]]++;
  for (let item = 1; item <= range; item++) start[item] += start[item - 1];
  for (let list = lists.start.length - 2; list >= 0; list--) {
    for (let at = lists.start[list]; at < lists.start[list + 1]; at++) items[--start[lists.items[at]]] = list;
  }
  return { start, items };
}

export function lengths({ start }: Lists, meter: Meter): Int32Array {
  const result = meter.ints(start.length - 1);
  for (let list = 0; list < result.length; list++) result[list] = start[list + 1] - start[list];
  return result;
}
