import type { Meter } from "../meter.js";

/** Numbers distinct rows of `width` integers from 0: the arguments of atoms, or packed states. */
export class RowTable {
  /** Row `id` starts at `id * width`. */
  cells: Int32Array;
  size = 0;
  /** Open addressing. A slot is a pair: the row's id plus 1, or 0 if free, and its hash. */
  private slots: Int32Array;

  constructor(
    readonly width: number,
    private readonly meter: Meter,
  ) {
    this.cells = meter.ints(width);
    this.slots = meter.ints(16);
  }

  /** The id of the row made of the first `width` items, or -1. */
  find(row: Int32Array): number {
    return this.slots[this.slotOf(row, this.hash(row))] - 1;
  }

  /** The row's id, which for a new row is the former `size`. */
  intern(row: Int32Array): number {
    const hash = this.hash(row);
    const slot = this.slotOf(row, hash);
    if (this.slots[slot] !== 0) return this.slots[slot] - 1;
    const { width } = this;
    const offset = this.size * width;
    if (offset + width > this.cells.length) this.cells = this.meter.grown(this.cells, offset + width);
    for (let column = 0; column < width; column++) this.cells[offset + column] = row[column];
    this.slots[slot] = ++this.size;
    this.slots[slot + 1] = hash;
    if (this.size * 3 > this.slots.length) this.rehash();
    return this.size - 1;
  }

  /**
   * Reads where the first `count` of some rows would be, so that `intern` finds that in the processor's cache.
   * These reads do not wait for each other, as those of `intern` do. The result means nothing, but keeps them from being dropped.
   */
  prefetch(rows: readonly Int32Array[], count: number, scratch: Int32Array): number {
    const { slots, cells, width } = this;
    const mask = slots.length - 2;
    let sum = 0;
    for (let at = 0; at < count; at++) scratch[at] = this.hash(rows[at]) & mask;
    for (let at = 0; at < count; at++) scratch[at] = slots[scratch[at]];
    for (let at = 0; at < count; at++) if (scratch[at] > 0) sum ^= cells[(scratch[at] - 1) * width];
    return sum;
  }

  read(id: number, into: Int32Array): void {
    const { width, cells } = this;
    for (let column = 0; column < width; column++) into[column] = cells[id * width + column];
  }

  private hash(row: Int32Array): number {
    let hash = 0;
    for (let column = 0; column < this.width; column++) {
      hash = Math.imul(hash ^ row[column], 0x9e3779b1);
      hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
      hash ^= hash >>> 13;
    }
    return hash;
  }

  /** The slot that holds the row, or else the free one where it belongs. */
  private slotOf(row: Int32Array, hash: number): number {
    const { slots, cells, width } = this;
    const mask = slots.length - 2;
    for (let slot = hash & mask; ; slot = (slot + 2) & mask) {
      if (slots[slot] === 0) return slot;
      if (slots[slot + 1] !== hash) continue;
      const offset = (slots[slot] - 1) * width;
      let column = 0;
      while (column < width && cells[offset + column] === row[column]) column++;
      if (column === width) return slot;
    }
  }

  private rehash(): void {
    const old = this.slots;
    const slots = this.meter.ints(old.length * 2);
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from] === 0) continue;
      let slot = old[from + 1] & mask;
      while (slots[slot] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
    this.meter.release(old);
    this.slots = slots;
  }
}
