/**
 * The observations that are most probably wrong. The histories keep only counts, so they tell which segments hold
 * them, and a second reading of the traces finds the states.
 */
import type { Atom } from "../../core/atom.js";
import type { AtomTable } from "../../core/atom-table.js";
import type { ObservedState } from "../../core/observed-state.js";
import { rounded } from "../../core/statistics.js";
import { ROW } from "./histories.js";
import type { PredicateModel } from "./predicate-model.js";

/** So that one long-lived atom does not fill the list. */
const MOST_OF_A_SEGMENT = 10;

export interface Suspect {
  readonly atom: Atom;
  /** The value that the trace gives it. */
  readonly logged: boolean;
  /** That the value is wrong. */
  readonly probability: number;
}

interface Segment extends Suspect {
  readonly trace: number;
  readonly id: number;
  /** How often its atom was observed in its trace before it began. */
  readonly from: number;
  /** How many of its wrong observations are yet to be found. */
  left: number;
}

const byRank = (a: Segment, b: Segment): number =>
  b.probability - a.probability || a.trace - b.trace || a.from - b.from;

/** The segments that hold the `most` observations which are the most probably wrong. */
function ranked(models: readonly PredicateModel[], table: AtomTable, most: number): Segment[] {
  let [best, least] = [[] as Segment[], 0.5];
  for (const model of models) {
    const { starts, rows, atoms, traces, skipped } = model.histories;
    for (const [history, start] of starts.entries()) {
      let from = skipped[history];
      for (const [at, value] of model.values(history).entries()) {
        const [trues, falses] = [rows[ROW * (start + at)], rows[ROW * (start + at) + 1]];
        const [logged, doubt] = [value < 0.5, Math.max(value, 1 - value)];
        const left = Math.min(MOST_OF_A_SEGMENT, logged ? trues : falses);
        if (left > 0 && doubt > least) {
          const id = atoms[history];
          best.push({
            atom: table.atom(id),
            id,
            logged,
            probability: rounded(doubt),
            trace: traces[history],
            from,
            left,
          });
        }
        from += trues + falses;
      }
      if (best.length < 8 * most) continue;
      best = best.sort(byRank).slice(0, most);
      least = Math.max(least, best[most - 1].probability - 1e-6);
    }
  }
  let room = most;
  return best.sort(byRank).filter((segment) => {
    segment.left = Math.min(segment.left, room);
    room -= segment.left;
    return segment.left > 0;
  });
}

/** Is shown the states of the traces again, as the histories were. */
export class SuspectSearch {
  private readonly segments: Segment[];
  private readonly observed = new Map<number, number>();
  private wanted: Segment[] = [];

  constructor(
    models: readonly PredicateModel[],
    private readonly table: AtomTable,
    most: number,
  ) {
    this.segments = ranked(models, table, most);
  }

  /** Whether the present trace has no more to find. */
  get done(): boolean {
    return this.wanted.length === 0;
  }

  startTrace(trace: number): void {
    this.observed.clear();
    this.wanted = this.segments.filter((segment) => segment.trace === trace);
  }

  suspectsIn({ atoms, absent, unknown = [] }: ObservedState): Suspect[] {
    const [held, listed] = [this.table.ids(atoms), this.table.ids(absent ?? unknown)];
    const isSeen = (id: number): boolean => held.has(id) || listed.has(id) === (absent !== undefined);
    const found = this.wanted.filter(
      ({ id, from, logged }) => isSeen(id) && (this.observed.get(id) ?? 0) >= from && held.has(id) === logged,
    );
    for (const id of new Set(this.wanted.map((segment) => segment.id)))
      if (isSeen(id)) this.observed.set(id, (this.observed.get(id) ?? 0) + 1);
    for (const segment of found) segment.left--;
    this.wanted = this.wanted.filter(({ left }) => left > 0);
    return found.map(({ atom, logged, probability }) => ({ atom, logged, probability }));
  }
}
