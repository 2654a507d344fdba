/**
 * Which facts, and which pairs of them, may hold in a reachable state: Haslum and Geffner's h². A pair that it never
 * reaches is an invariant, "never both". It errs only toward "may".
 */
import type { Meter, Work } from "../meter.js";
import { listAt } from "../storage/lists.js";
import { has, type Task } from "../task.js";

/** Past this many facts in a state the table would take over 30 MB, and only single facts are followed. */
const MOST_FACTS = 16_000;
/** The facts that one question may try, before it settles for "may". */
const EFFORT = 20_000;

/** The facts that could be reached if nothing were ever deleted, as a flag for each. */
export function relaxedReach(task: Task, meter: Meter): Int32Array {
  const { preconditions, consumers, adds } = task;
  const [reached, queue, met] = [meter.ints(task.facts), meter.ints(task.facts), meter.ints(task.operators)];
  let end = 0;
  const reach = (fact: number): void => {
    if (reached[fact] === 0) queue[end++] = fact;
    reached[fact] = 1;
  };
  for (let fact = 0; fact < task.stateFacts; fact++) if (has(task.initial, fact)) reach(fact);
  for (let at = 0; at < end; at++) {
    for (const operator of listAt(consumers, queue[at])) {
      const needed = preconditions.start[operator + 1] - preconditions.start[operator];
      if (++met[operator] === needed) listAt(adds, operator).forEach(reach);
    }
  }
  return reached;
}

/** What an action does, always or under a condition. `needs` are facts of the state. */
export interface Change {
  readonly needs: readonly number[];
  /** Its operator's own preconditions, gates included. */
  readonly tests: readonly number[];
  readonly adds: Int32Array;
  readonly deletes: Int32Array;
}

export class Pairs {
  private readonly words: number;
  /** A row of bits for each fact, and a last one of the facts that are reached at all. */
  private readonly table: Int32Array;
  private grown = true;

  private constructor(
    private readonly task: Task,
    private readonly relaxed: Int32Array,
    meter: Meter,
  ) {
    this.words = task.initial.length;
    this.table = meter.ints((task.stateFacts + 1) * this.words);
    for (let fact = 0; fact <= task.stateFacts; fact++)
      if (fact === task.stateFacts || has(task.initial, fact)) this.row(fact).set(task.initial);
  }

  /** With `meanwhile`, steps are taken only where that fact holds. Undefined if the task is too large. */
  static *of(task: Task, meter: Meter, meanwhile?: number): Work<Pairs | undefined> {
    if (task.stateFacts > MOST_FACTS) return undefined;
    const pairs = new Pairs(task, relaxedReach(task, meter), meter);
    const always = meanwhile === undefined ? [] : [meanwhile];
    const kept = meter.ints(pairs.words);
    while (pairs.grown) {
      pairs.grown = false;
      for (let action = 0; action < task.actions; action++) {
        pairs.apply(pairs.changesOf(action, always), kept);
        if (meter.tick()) yield;
      }
    }
    return pairs;
  }

  together(one: number, other: number): boolean {
    return (this.table[one * this.words + (other >> 5)] & (1 << other)) !== 0;
  }

  /** Whether these facts, gates and derived atoms may all hold in one state. */
  possible(facts: readonly number[]): boolean {
    const { task } = this;
    const chosen: number[] = [];
    let effort = EFFORT;
    const meets = (open: readonly number[]): boolean => {
      const before = chosen.length;
      const [queue, choices]: number[][] = [[...open], []];
      let fits = true;
      while (fits && queue.length > 0) {
        const fact = queue.pop() as number;
        effort--;
        if (chosen.includes(fact)) continue;
        const rules = listAt(task.achievers, fact);
        if (fact < task.stateFacts) {
          chosen.push(fact);
          fits = chosen.every((other) => other >= task.stateFacts || this.together(fact, other));
        } else if (this.relaxed[fact] === 0) fits = false;
        else if (rules.length > 1) choices.push(fact);
        else {
          chosen.push(fact);
          for (const input of listAt(task.preconditions, rules[0])) queue.push(input);
        }
      }
      // The depth of the recursion is at most the number of facts chosen.
      if (fits && choices.length > 0 && chosen.length < 1000) {
        const [first, ...rest] = choices;
        chosen.push(first);
        fits = listAt(task.achievers, first).some(
          (rule) => effort < 0 || meets([...rest, ...listAt(task.preconditions, rule)]),
        );
      }
      chosen.length = before;
      return fits;
    };
    return meets(facts);
  }

  /** The changes of an action that may come about, given that `also` holds. Those that delete atoms come first. */
  changesOf(action: number, also: readonly number[] = []): Change[] {
    const { preconditions, adds, deletes, consumers, stateFacts } = this.task;
    const change = (operator: number, tests: number[]): Change[] => {
      if (tests.some((fact) => this.relaxed[fact] === 0)) return [];
      const needs = this.implied(tests);
      if (!this.compatible(needs, needs)) return [];
      return [{ needs, tests, adds: listAt(adds, operator), deletes: listAt(deletes, operator) }];
    };
    const [own, trigger] = [[...listAt(preconditions, action), ...also], adds.items[adds.start[action]]];
    if (trigger < stateFacts) return change(action, own);
    return [...listAt(consumers, trigger)].flatMap((effect) =>
      change(effect, [...own, ...listAt(preconditions, effect).subarray(1)]),
    );
  }

  compatible(some: readonly number[], others: readonly number[]): boolean {
    return some.every((one) => others.every((other) => this.together(one, other)));
  }

  /** The facts of the state that hold wherever these do, as far as gates with a single rule show. */
  private implied(facts: readonly number[]): number[] {
    const { achievers, preconditions, stateFacts } = this.task;
    const all = new Set(facts);
    for (const fact of all) {
      const rules = listAt(achievers, fact);
      if (fact >= stateFacts && rules.length === 1) for (const input of listAt(preconditions, rules[0])) all.add(input);
    }
    return [...all].filter((fact) => fact < stateFacts);
  }

  /** A fact that is added may hold beside one that is added too, or that was there and is not sure to be deleted. */
  private apply(changes: readonly Change[], kept: Int32Array): void {
    const { words, table } = this;
    for (const change of changes) {
      kept.set(this.row(this.task.stateFacts));
      for (const fact of change.needs)
        for (let word = 0; word < words; word++) kept[word] &= table[fact * words + word];
      for (const other of changes) {
        if (other !== change && !other.tests.every((fact) => change.tests.includes(fact))) continue;
        for (const fact of other.deletes) kept[fact >> 5] &= ~(1 << fact);
      }
      for (const other of changes) {
        if (other !== change && !this.compatible(other.needs, change.needs)) continue;
        for (const fact of other.adds) kept[fact >> 5] |= 1 << fact;
      }
      for (const fact of change.adds) this.join(fact, kept);
    }
  }

  private join(fact: number, others: Int32Array): void {
    const { words, table } = this;
    const [column, bit] = [fact >> 5, 1 << fact];
    table[this.task.stateFacts * words + column] |= bit;
    for (let word = 0; word < words; word++) {
      let fresh = others[word] & ~table[fact * words + word];
      table[fact * words + word] |= fresh;
      for (; fresh !== 0; fresh &= fresh - 1) {
        table[(word * 32 + 31 - Math.clz32(fresh & -fresh)) * words + column] |= bit;
        this.grown = true;
      }
    }
  }

  private row(fact: number): Int32Array {
    return this.table.subarray(fact * this.words, (fact + 1) * this.words);
  }
}
