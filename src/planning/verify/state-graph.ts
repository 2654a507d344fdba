import type { Meter } from "../meter.js";
import { StateSpace } from "../search/state-space.js";
import { IntList } from "../storage/lists.js";
import type { Task } from "../task.js";

export class TooManyStates extends Error {}

/** Records are kept in pages, since one array that grows would need its memory twice over. */
const PAGE_BITS = 16;

/**
 * The reachable states, each expanded when a search first asks for it, and then remembered for the other searches.
 * A _column_ is a list of facts, and holds in a state if one of them does.
 */
export class StateGraph {
  readonly space: StateSpace;
  /** Of the state opened last: its successors are in `cells`, from `first` up to `end`. An unsure one is `~id`. */
  cells: Int32Array;
  first = 0;
  end = 0;
  /** A record is a bit for each column, the number of successors, and the successors. */
  private record = 0;
  private readonly words: number;
  private readonly bits: number;
  private readonly pages: Int32Array[];
  private used = 0;
  private steps = 0;
  /** By state: its page and its place in that, or -1. */
  private readonly places: IntList;

  constructor(
    task: Task,
    private readonly columns: readonly (readonly number[])[],
    private readonly meter: Meter,
    private readonly settings: {
      readonly mostStates: number;
      /** How many successors may be generated in all. */
      readonly mostSteps: number;
      /** False if no state will be opened often enough to be worth its memory. */
      readonly remember: boolean;
      /** By action: 1 if a way back may not rely on it. */
      readonly unsure: Int32Array;
    },
  ) {
    this.space = new StateSpace(task, meter);
    this.words = Math.ceil(columns.length / 32);
    this.bits = Math.max(PAGE_BITS, Math.ceil(Math.log2(this.words + 1 + task.actions)));
    this.cells = meter.ints(1 << this.bits);
    this.pages = [this.cells];
    this.places = new IntList(meter);
  }

  open(id: number): void {
    const { places, bits } = this;
    const place = id < places.length ? places.items[id] : -1;
    if (place < 0) this.expand(id);
    else {
      this.cells = this.pages[place >>> bits];
      this.record = place & ((1 << bits) - 1);
    }
    this.first = this.record + this.words + 1;
    this.end = this.first + this.cells[this.first - 1];
  }

  /** In the state opened last. */
  holds(column: number): boolean {
    return (this.cells[this.record + (column >> 5)] & (1 << column)) !== 0;
  }

  /** In any state that has been met. It generates no successors. */
  holdsIn(id: number, column: number): boolean {
    this.space.load(id);
    return this.space.meetsAny(this.columns[column]);
  }

  /** The actions that lead through these states. */
  actionsAlong(states: readonly number[]): number[] {
    const { space } = this;
    return states.slice(1).map((next, at) => {
      space.load(states[at]);
      const actions = space.applicable.slice(0, space.expand()).sort();
      return actions.find((action) => space.generate(states[at], action) === next) as number;
    });
  }

  private expand(id: number): void {
    const { space, columns, words, pages, places } = this;
    const { mostStates, mostSteps, remember, unsure } = this.settings;
    if (space.size > mostStates || this.steps > mostSteps || pages.length >= 2 ** (31 - this.bits))
      throw new TooManyStates();
    space.load(id);
    const count = space.expand();
    this.steps += count;
    if (this.used + words + 1 + count > 1 << this.bits) {
      pages.push(this.meter.ints(1 << this.bits));
      this.used = 0;
    }
    const [cells, record] = [pages[pages.length - 1], this.used];
    for (let word = 0; word < words; word++) cells[record + word] = 0;
    for (let column = 0; column < columns.length; column++)
      if (space.meetsAny(columns[column])) cells[record + (column >> 5)] |= 1 << column;
    let end = record + words + 1;
    const first = end;
    space.generateAll(id, count, cells, first);
    for (let index = 0; index < count; index++) {
      const action = space.applicable[index];
      const next = cells[first + index];
      if (next !== id) cells[end++] = next ^ -unsure[action];
    }
    cells[record + words] = end - (record + words + 1);
    [this.cells, this.record] = [cells, record];
    if (!remember) return;
    while (places.length <= id) places.push(-1);
    places.items[id] = ((pages.length - 1) << this.bits) | record;
    this.used = end;
  }
}
