import { Binding } from "./binding.js";
import { type Schema, UNBOUND } from "./schema.js";

/** Where a frame gets its rows from, if not from the index of a column. */
const ALL_ROWS = -1;
const ONE_ROW = -2;

/** One frame of the backtracking: a required pattern, and the rows still to try for it. */
interface Frame {
  pattern: number;
  row: number;
  column: number;
  /** How many parameters the frames above have bound. */
  bound: number;
}

/**
 * Enumerates the bindings under which a schema's required atoms are all visible. It backtracks, and always matches
 * next the pattern with the fewest candidate rows, which keeps actions with dozens of parameters tractable.
 * The stack is explicit so that the caller can pause between any two steps.
 */
export class Join {
  readonly binding: Binding;
  private readonly frames: Frame[];
  private depth = -1;
  private seedPattern = -1;
  private seedRow = -1;

  constructor(readonly schema: Schema) {
    this.binding = new Binding(schema);
    this.frames = schema.required.map((_, pattern) => ({ pattern, row: -1, column: ALL_ROWS, bound: 0 }));
  }

  get finished(): boolean {
    return this.depth < 0;
  }

  /** Starts on all bindings. Returns true if there is nothing to match, so that the blank binding is the only one. */
  startAll(): boolean {
    this.seedPattern = -1;
    return this.descend();
  }

  /** Starts on the bindings in which `pattern` is the first to use `row`, so that none is ever found twice. */
  startFrom(pattern: number, row: number): void {
    this.seedPattern = pattern;
    this.seedRow = row;
    this.depth = 0;
    let position = 0;
    while (this.frames[position].pattern !== pattern) position++;
    this.open(position, row, ONE_ROW);
  }

  /** Tries one row. Returns whether the binding is now complete. */
  step(): boolean {
    const frame = this.frames[this.depth];
    const { row, column } = frame;
    this.binding.undo(frame.bound);
    if (row < 0) {
      this.depth--;
      return false;
    }
    const { required } = this.schema;
    const pattern = required[frame.pattern];
    const { relation } = pattern;
    if (column >= 0) frame.row = relation.previous.items[row * relation.arity + column];
    else frame.row = column === ALL_ROWS ? row - 1 : -1;
    const repeatsSeed =
      frame.pattern < this.seedPattern && row === this.seedRow && relation === required[this.seedPattern].relation;
    return !repeatsSeed && this.binding.match(pattern, row) && this.descend();
  }

  /** Opens a frame for the most selective pattern that is left. Returns true if none is left. */
  private descend(): boolean {
    const { frames } = this;
    if (this.depth + 1 === frames.length) return true;
    const { objects } = this.binding;
    let fewest = Infinity;
    let best = 0;
    let bestRow = -1;
    let bestColumn = ALL_ROWS;
    for (let position = this.depth + 1; position < frames.length && fewest > 1; position++) {
      const { relation, slots } = this.schema.required[frames[position].pattern];
      let count = relation.visible;
      let row = count - 1;
      let source = ALL_ROWS;
      let ground = true;
      for (let column = 0; column < slots.length; column++) {
        const object = objects[slots[column]];
        const key = column * relation.objects + object;
        if (object === UNBOUND) ground = false;
        else if (relation.count[key] < count) {
          count = relation.count[key];
          row = relation.last[key];
          source = column;
        }
      }
      if (ground && count > 1) {
        row = relation.rows.find(relation.project(slots, objects));
        count = row >= 0 && row < relation.visible ? 1 : 0;
        source = ONE_ROW;
      }
      if (count === 0) return false;
      if (count >= fewest) continue;
      fewest = count;
      best = position;
      bestRow = row;
      bestColumn = source;
    }
    this.depth++;
    this.open(best, bestRow, bestColumn);
    return false;
  }

  /** Moves the pattern at `position` to the current depth. */
  private open(position: number, row: number, column: number): void {
    const frame = this.frames[position];
    this.frames[position] = this.frames[this.depth];
    this.frames[this.depth] = frame;
    frame.row = row;
    frame.column = column;
    frame.bound = this.binding.size;
  }
}
