import type { Meter } from "../meter.js";
import { IntList, inverted, type Lists, ListsBuilder } from "../storage/lists.js";
import { RowTable } from "../storage/row-table.js";
import { has, type Task, unpack } from "../task.js";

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
  private readonly trueFacts: Int32Array;
  private readonly gates: Int32Array;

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
    this.trueFacts = meter.ints(task.stateFacts);
    this.gates = meter.ints(task.facts - task.stateFacts);
    this.register(-1, -1);
  }

  get size(): number {
    return this.states.size;
  }

  load(id: number): void {
    this.states.read(id, this.state);
  }

  /** Whether the loaded state meets the goal. */
  isGoal(): boolean {
    const { preconditions, adds, actions, operators, stateFacts, goal } = this.task;
    const { start, items } = preconditions;
    const gates = this.gates.fill(0);
    for (let rule = actions; rule < operators; rule++) {
      let at = start[rule];
      for (; at < start[rule + 1]; at++) {
        const fact = items[at];
        if (fact < stateFacts ? !has(this.state, fact) : gates[fact - stateFacts] === 0) break;
      }
      if (at === start[rule + 1]) gates[adds.items[adds.start[rule]] - stateFacts] = 1;
    }
    return gates[goal - stateFacts] === 1;
  }

  /** Lists the actions that apply in the loaded state, and returns how many there are. */
  expand(): number {
    const { state, watchers, trueFacts } = this;
    const { start, items } = this.task.preconditions;
    let count = 0;
    for (let index = unpack(state, trueFacts) - 1; index >= 0; index--) {
      const fact = trueFacts[index];
      for (let watcher = watchers.start[fact]; watcher < watchers.start[fact + 1]; watcher++) {
        const action = watchers.items[watcher];
        const end = start[action + 1];
        let at = start[action];
        while (at < end && has(state, items[at])) at++;
        if (at === end) this.applicable[count++] = action;
      }
    }
    this.expanded++;
    return count;
  }

  /** The number of the state that `action` leads to from `parent`. A new state gets the former `size`. */
  generate(parent: number, action: number): number {
    const { successor } = this;
    const { adds, deletes } = this.task;
    this.states.read(parent, successor);
    for (let at = deletes.start[action]; at < deletes.start[action + 1]; at++) {
      successor[deletes.items[at] >> 5] &= ~(1 << deletes.items[at]);
    }
    for (let at = adds.start[action]; at < adds.start[action + 1]; at++) {
      successor[adds.items[at] >> 5] |= 1 << adds.items[at];
    }
    return this.register(parent, action);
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

  private register(parent: number, action: number): number {
    const id = this.states.intern(this.successor);
    if (id === this.parents.length) {
      this.parents.push(parent);
      this.creators.push(action);
    }
    return id;
  }
}

/** Each action watches its precondition that the fewest operators share, as that one tends to be true least often. */
function watchersOf({ preconditions, consumers, actions, stateFacts }: Task, meter: Meter): Lists {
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
  return inverted(watched.build(), stateFacts, meter);
}
