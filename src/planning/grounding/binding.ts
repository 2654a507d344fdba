import { type Pattern, type Schema, UNBOUND } from "./schema.js";

/** Objects for some of a schema's variables. They always suit its types, inequalities and static negations. */
export class Binding {
  readonly objects: Int32Array;
  /** How many parameters are bound. */
  size = 0;
  /** The bound slots, in the order of their binding. */
  private readonly boundSlots: Int32Array;
  /** The forbidden atoms that no action changes: all of them, and those of each parameter. */
  private readonly barred: readonly Pattern[];
  private readonly barredAt: readonly (readonly Pattern[])[];

  constructor(private readonly schema: Schema) {
    this.objects = schema.blank.slice();
    this.boundSlots = new Int32Array(schema.admits.length);
    this.barred = schema.forbidden.filter(({ relation }) => !relation.fluent);
    this.barredAt = schema.admits.map((_, slot) => this.barred.filter(({ slots }) => slots.includes(slot)));
  }

  /** False only for a schema that is barred whatever its arguments. */
  get possible(): boolean {
    return this.avoids(this.barred);
  }

  /** Binds parameters so that the pattern is that row. After a failure, some may be left bound. */
  match({ relation, slots }: Pattern, row: number): boolean {
    const { objects } = this;
    const { cells } = relation.rows;
    for (let column = 0; column < slots.length; column++) {
      const slot = slots[column];
      const object = cells[row * slots.length + column];
      if (objects[slot] === object) continue;
      if (objects[slot] !== UNBOUND || this.schema.admits[slot][object] === 0) return false;
      objects[slot] = object;
      this.boundSlots[this.size++] = slot;
      if (!this.avoids(this.barredAt[slot])) return false;
    }
    return true;
  }

  /** Unbinds all but the first `size` parameters that were bound. */
  undo(size: number): void {
    while (this.size > size) this.objects[this.boundSlots[--this.size]] = UNBOUND;
  }

  private avoids(patterns: readonly Pattern[]): boolean {
    // No row holds UNBOUND, so a pattern that is not yet ground is not found.
    for (const { relation, slots } of patterns) {
      if (relation.rows.find(relation.project(slots, this.objects)) >= 0) return false;
    }
    return true;
  }
}
