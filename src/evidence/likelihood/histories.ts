/**
 * Traces, rearranged by ground atom. Only a step that has an atom among its candidates can change it, so between two
 * such steps, or _touches_, the atom has one value. Of the observations in such a _segment_ only the counts matter.
 */
import type { Atom, Step } from "../../core/atom.js";
import { AtomTable } from "../../core/atom-table.js";
import type { ObservedState } from "../../core/observed-state.js";
import { isA } from "../../core/types.js";
import type { Signature, Vocabulary } from "../../core/vocabulary.js";
import { Candidates, type Group } from "../../lifted/candidates.js";

/** A longer history is cut into pieces, so that a sample of the pieces can stand for a long log. */
const MOST_TOUCHES = 128;

/** The numbers that stand for one segment in `rows`: how often it was seen true and false, and the touch that ends it. */
export const ROW = 3;
/** In place of a touch, in the last segment of a history. */
export const END = -1;

export interface ActionCounts {
  readonly candidates: Candidates;
  successes: number;
  failures: number;
  /** For each candidate, how often it was seen false and true before a step, and then false and true after one. */
  readonly seen: Int32Array;
}

/** A way to touch an atom: by an action whose arguments make these candidates that atom. */
export interface Touch {
  readonly action: ActionCounts;
  readonly group: Group;
}

/** The histories of one predicate's atoms. The first five lists have an item for each history. */
export class PredicateHistories {
  /** Its first segment. */
  readonly starts: number[] = [];
  readonly atoms: number[] = [];
  readonly traces: number[] = [];
  /** How often its atom had been observed in its trace when it began. */
  readonly skipped: number[] = [];
  /** The piece that it goes on from, if it is a later piece of a long history. */
  readonly previous: (number | undefined)[] = [];
  readonly rows: number[] = [];
  readonly touches: Touch[] = [];
  /** The atoms that no step touched and that were always seen false, and those always seen true: how many were seen how often. */
  readonly steady = [new Map<number, number>(), new Map<number, number>()];

  addSteady(value: number, observations: number, atoms: number): void {
    if (observations > 0 && atoms > 0)
      this.steady[value].set(observations, (this.steady[value].get(observations) ?? 0) + atoms);
  }
}

/** A history that is under way. */
interface Open {
  readonly of: PredicateHistories;
  rows: number[];
  skipped: number;
  previous?: number;
  trues: number;
  /** Those that a state listed as false, less one for each state that has all others false and listed it otherwise. */
  falses: number;
  /** How many states with all other atoms false had come when the segment began. */
  since: number;
  /** The last state that listed it, and its value there. */
  listed: number;
  value: number | undefined;
}

export class Histories {
  readonly table = new AtomTable();
  readonly actions: ReadonlyMap<string, ActionCounts>;
  readonly predicates: ReadonlyMap<string, PredicateHistories>;
  steps = 0;
  private readonly numbers = new Map<ActionCounts, Map<Group, number>>();
  private open = new Map<number, Open>();
  /** For each declared type, the objects of this trace that stood in a place of it. */
  private objects = new Map<string, Set<string>>();
  private trace = -1;
  private states = 0;
  private closedStates = 0;
  /** How many of those had come before the last step that may have changed anything. */
  private closedBeforeCut = 0;
  private lastIsClosed = false;

  /** A step of an action that the `vocabulary` lacks may change anything, so every history starts anew after it. */
  constructor(readonly vocabulary: Vocabulary) {
    this.predicates = new Map(vocabulary.predicates.map(({ name }) => [name, new PredicateHistories()]));
    this.actions = new Map(
      vocabulary.actions.map((action) => {
        const candidates = new Candidates(vocabulary, action);
        return [action.name, { candidates, successes: 0, failures: 0, seen: new Int32Array(4 * candidates.count) }];
      }),
    );
  }

  /** `after` is the same object as `before` if a step failed and no state follows it. */
  add(step: Step, before: ObservedState, after: ObservedState, failed: boolean, startsTrace: boolean): void {
    if (startsTrace) {
      this.finish();
      this.trace++;
      this.observe(before);
    }
    this.steps++;
    const action = this.actions.get(step[0]);
    if (action) action[failed ? "failures" : "successes"]++;
    else if (!failed) {
      for (const [atom, one] of this.open) this.cut(atom, one, END);
      this.closedBeforeCut = this.closedStates;
    }
    const touched = action && !failed ? this.touch(action, step.slice(1)) : [];
    if (action) this.count(action, touched, 0);
    if (after !== before) this.observe(after);
    if (action) this.count(action, touched, 2);
  }

  /** Ends the trace that is under way. Call it before the histories are read. */
  finish(): void {
    const met = new Map<PredicateHistories, number>();
    for (const [atom, one] of this.open) {
      met.set(one.of, (met.get(one.of) ?? 0) + 1);
      this.cut(atom, one, END);
    }
    for (const predicate of this.closedStates > 0 ? this.vocabulary.predicates : []) {
      const of = this.predicates.get(predicate.name) as PredicateHistories;
      of.addSteady(0, this.closedStates, this.atomCount(predicate) - (met.get(of) ?? 0));
    }
    [this.open, this.objects, this.closedStates, this.closedBeforeCut] = [new Map(), new Map(), 0, 0];
  }

  private observe({ atoms, absent, unknown = [] }: ObservedState): void {
    const closed = Number(absent === undefined);
    this.states++;
    const note = (list: readonly Atom[], value: number | undefined): void => {
      for (const atom of list) {
        const one = this.openOf(this.table.id(atom));
        one.trues += Number(value === 1);
        one.falses += Number(value === 0) - closed;
        [one.listed, one.value] = [this.states, value];
      }
    };
    note(atoms, 1);
    note(absent ?? unknown, absent && 0);
    this.closedStates += closed;
    this.lastIsClosed = closed === 1;
  }

  private touch(action: ActionCounts, args: readonly string[]): [Group, Open][] {
    const pattern = action.candidates.pattern(args);
    const numbers = this.numbers.get(action) ?? new Map<Group, number>();
    this.numbers.set(action, numbers);
    return action.candidates.ground(this.table, pattern, args).map((atom, at) => {
      const [group, one] = [pattern.groups[at], this.openOf(atom)];
      const number = numbers.get(group) ?? one.of.touches.push({ action, group }) - 1;
      numbers.set(group, number);
      this.cut(atom, one, number);
      return [group, one];
    });
  }

  private count({ seen }: ActionCounts, touched: readonly [Group, Open][], offset: number): void {
    for (const [group, { listed, value }] of touched) {
      const known = listed === this.states ? value : this.lastIsClosed ? 0 : undefined;
      if (known !== undefined) for (const candidate of group) seen[4 * candidate + offset + known]++;
    }
  }

  /** Ends a segment with a touch, or the history with `END`. */
  private cut(atom: number, one: Open, touch: number): void {
    const [trues, falses] = [one.trues, one.falses + this.closedStates - one.since];
    [one.trues, one.falses, one.since] = [0, 0, this.closedStates];
    if (touch === END && one.rows.length === 0 && (trues === 0 || falses === 0)) {
      one.of.addSteady(Number(trues > 0), trues + falses, 1);
      one.skipped += trues + falses;
      return;
    }
    const isFull = one.rows.length >= ROW * MOST_TOUCHES;
    one.rows.push(trues, falses, isFull ? END : touch);
    if (touch !== END && !isFull) return;
    const { of, rows } = one;
    of.starts.push(of.rows.length / ROW);
    of.atoms.push(atom);
    of.traces.push(this.trace);
    of.skipped.push(one.skipped);
    const count = of.previous.push(one.previous);
    one.previous = touch === END ? undefined : count - 1;
    of.rows.push(...rows);
    for (let at = 0; at < rows.length; at += ROW) one.skipped += rows[at] + rows[at + 1];
    one.rows = touch === END ? [] : [0, 0, touch];
  }

  private openOf(id: number): Open {
    let one = this.open.get(id);
    if (!one) {
      const [name, ...objects] = this.table.atom(id);
      const { parameters } = this.vocabulary.predicates.find((predicate) => predicate.name === name) as Signature;
      for (const [at, { type }] of parameters.entries())
        this.objects.set(type, (this.objects.get(type) ?? new Set<string>()).add(objects[at]));
      const of = this.predicates.get(name) as PredicateHistories;
      const since = this.closedBeforeCut;
      of.addSteady(0, since, 1);
      one = { of, rows: [], skipped: since, trues: 0, falses: 0, since, listed: 0, value: undefined };
      this.open.set(id, one);
    }
    return one;
  }

  /** How many atoms a predicate has over the objects of this trace. Those that no state listed were seen too: as false. */
  private atomCount({ parameters }: Signature): number {
    const members = (wanted: string): number =>
      new Set([...this.objects].flatMap(([type, all]) => (isA(this.vocabulary.types, type, wanted) ? [...all] : [])))
        .size;
    return parameters.reduce((product, { type }) => product * members(type), 1);
  }
}
