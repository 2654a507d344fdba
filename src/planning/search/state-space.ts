import type { Meter } from "../meter.js";
import { IntList, inverted, type Lists, ListsBuilder } from "../storage/lists.js";
import { RowTable } from "../storage/row-table.js";
import { has, type Task } from "../task.js";
import { Valuation } from "./valuation.js";

const BATCH = 32;

/** The states met so far, numbered from 0 for the initial one, each with the step that leads to it. */
export class StateSpace {
  /** The state that was loaded last, and the successor that was generated last. */
  readonly state: Int32Array;
  readonly successor: Int32Array;
  /** Filled by `expand`. */
  readonly applicable: Int32Array;
  expanded = 0;
  private readonly states: RowTable;
  private readonly parents: IntList;
  private readonly creators: IntList;
  /** By fact: the actions that are looked at only when it holds. */
  private readonly watchers: Lists;
  private readonly valuation: Valuation;
  private readonly batch: readonly Int32Array[];
  private readonly scratch = new Int32Array(BATCH);
  private loaded = -1;

  constructor(
    readonly task: Task,
    meter: Meter,
  ) {
    this.state = task.initial.slice();
    this.successor = task.initial.slice();
    this.applicable = meter.ints(task.actions);
    this.states = new RowTable(task.initial.length, meter);
    this.parents = new IntList(meter);
    this.creators = new IntList(meter);
    this.watchers = watchersOf(task, meter);
    this.valuation = new Valuation(task, meter);
    this.batch = Array.from({ length: BATCH }, () => task.initial.slice());
    this.register(-1, -1, this.successor);
  }

  get size(): number {
    return this.states.size;
  }

  load(id: number): void {
    if (id === this.loaded) return;
    this.loaded = id;
    this.states.read(id, this.state);
    this.valuation.evaluate(this.state);
  }

  /** Whether the loaded state meets the goal. */
  isGoal(): boolean {
    return has(this.valuation.bits, this.task.goal);
  }

  /** Whether one of these facts holds in the loaded state. */
  meetsAny(facts: readonly number[]): boolean {
    for (let at = 0; at < facts.length; at++) if (has(this.valuation.bits, facts[at])) return true;
    return false;
  }

  /** Lists the actions that apply in the loaded state, and returns how many there are. */
  expand(): number {
    const { watchers, valuation } = this;
    let count = 0;
    for (let index = valuation.count - 1; index >= 0; index--) {
      const fact = valuation.facts[index];
      for (let watcher = watchers.start[fact]; watcher < watchers.start[fact + 1]; watcher++) {
        if (this.applies(watchers.items[watcher], 0)) this.applicable[count++] = watchers.items[watcher];
      }
    }
    this.expanded++;
    return count;
  }

  /** The number of the state that `action` leads to from `parent`, which it may load. A new state gets the former `size`. */
  generate(parent: number, action: number): number {
    this.apply(parent, action, this.successor);
    return this.register(parent, action, this.successor);
  }

  /** As `generate` for the first `count` applicable actions, and faster where the states outgrow the processor's cache. */
  generateAll(parent: number, count: number, into: Int32Array, offset: number): void {
    const { applicable, batch } = this;
    for (let from = 0; from < count; from += BATCH) {
      const size = Math.min(BATCH, count - from);
      for (let at = 0; at < size; at++) this.apply(parent, applicable[from + at], batch[at]);
      this.scratch[0] = this.states.prefetch(batch, size, this.scratch);
      for (let at = 0; at < size; at++)
        into[offset + from + at] = this.register(parent, applicable[from + at], batch[at]);
    }
  }

  private apply(parent: number, action: number, successor: Int32Array): void {
    const { adds, consumers, stateFacts } = this.task;
    this.states.read(parent, successor);
    const first = adds.items[adds.start[action]];
    if (first < stateFacts) this.change(action, successor);
    else {
      this.load(parent);
      for (let at = consumers.start[first]; at < consumers.start[first + 1]; at++) {
        if (this.applies(consumers.items[at], 1)) this.change(consumers.items[at], successor);
      }
    }
  }

  /** Records a better way to a known state. */
  redirect(id: number, parent: number, action: number): void {
    this.parents.items[id] = parent;
    this.creators.items[id] = action;
  }

  pathTo(id: number): number[] {
    const actions: number[] = [];
    for (let at = id; at !== 0; at = this.parents.items[at]) actions.push(this.creators.items[at]);
    return actions.reverse();
  }

  /** Whether the loaded state meets an operator's preconditions, but for the first `skipped`. */
  private applies(operator: number, skipped: number): boolean {
    const { start, items } = this.task.preconditions;
    const { bits } = this.valuation;
    const end = start[operator + 1];
    let at = start[operator] + skipped;
    while (at < end && has(bits, items[at])) at++;
    return at === end;
  }

  private change(operator: number, successor: Int32Array): void {
    const { adds, deletes } = this.task;
    for (let at = deletes.start[operator]; at < deletes.start[operator + 1]; at++) {
      successor[deletes.items[at] >> 5] &= ~(1 << deletes.items[at]);
    }
    for (let at = adds.start[operator]; at < adds.start[operator + 1]; at++) {
      successor[adds.items[at] >> 5] |= 1 << adds.items[at];
    }
  }

  private register(parent: number, action: number, successor: Int32Array): number {
    const id = this.states.intern(successor);
    if (id === this.parents.length) {
      this.parents.push(parent);
      this.creators.push(action);
    }
    return id;
  }
}

/** Each action watches its precondition that the fewest operators share, as that one tends to be true least often. */
function watchersOf({ preconditions, consumers, actions, facts }: Task, meter: Meter): Lists {
  const sharing = (fact: number): number => consumers.start[fact + 1] - consumers.start[fact];
  const watched = new ListsBuilder(meter);
  for (let action = 0; action < actions; action++) {
    let rarest = preconditions.items[preconditions.start[action]];
    for (let at = preconditions.start[action] + 1; at < preconditions.start[action + 1]; at++) {
      if (sharing(preconditions.items[at]) < sharing(rarest)) rarest = preconditions.items[at];
    }
    watched.push(rarest);
    watched.endList();
  }
  return inverted(watched.build(), facts, meter);
}
