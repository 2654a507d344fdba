import { objectOf } from "../../lifted/problem-instance.js";
import type { Meter } from "../meter.js";
import { IntList } from "../storage/lists.js";
import { RowTable } from "../storage/row-table.js";

/** The atoms of one predicate that have been reached, as rows of object numbers, with an index on each column. */
export class Relation {
  readonly rows: RowTable;
  /** Each row's number among the atoms of all relations or, in the table of a rule, among the instances. */
  readonly atoms: IntList;
  /** Joins see only this many rows. The others wait for their turn. */
  visible = 0;
  /** Whether an action changes it, or it is derived. */
  fluent = false;
  /** By `column * objects + object`: how many visible rows have it there, and the last of them. */
  readonly count: Int32Array;
  readonly last: Int32Array;
  /** By `row * arity + column`: the row before it with the same object there, or -1. */
  readonly previous: IntList;
  private readonly probe: Int32Array;

  constructor(
    readonly arity: number,
    readonly objects: number,
    meter: Meter,
  ) {
    this.rows = new RowTable(arity, meter);
    this.atoms = new IntList(meter);
    this.count = meter.ints(arity * objects);
    this.last = meter.ints(arity * objects).fill(-1);
    this.previous = new IntList(meter);
    this.probe = meter.ints(arity);
  }

  /** The objects that `binding` has at `slots`. The array is reused by the next call. */
  project(slots: readonly number[], binding: Int32Array): Int32Array {
    for (let column = 0; column < slots.length; column++) this.probe[column] = binding[slots[column]];
    return this.probe;
  }

  /** As `project`, for the terms of a lifted formula. */
  ground(terms: readonly number[], binding: ArrayLike<number>): Int32Array {
    for (let column = 0; column < terms.length; column++) this.probe[column] = objectOf(terms[column], binding);
    return this.probe;
  }

  /** The number of the atom with these arguments, or -1 if it has not been reached. */
  atomOf(args: Int32Array): number {
    const row = this.rows.find(args);
    return row < 0 ? -1 : this.atoms.items[row];
  }

  /** Makes the next row visible, and returns it. */
  reveal(): number {
    const row = this.visible++;
    for (let column = 0; column < this.arity; column++) {
      const key = column * this.objects + this.rows.cells[row * this.arity + column];
      this.previous.push(this.last[key]);
      this.last[key] = row;
      this.count[key]++;
    }
    return row;
  }
}
