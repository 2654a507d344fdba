/** What a run remembers of its stream. It stays small: periods merge in pairs, and the oldest changes are dropped. */
import type { Change, Explanation, Period } from "../../formats/track.js";

const MOST_PERIODS = 240;
const MOST_CHANGES = 1000;

export interface History {
  /** The observations in a full period. */
  span: number;
  periods: Period[];
  changes: Change[];
}

/** Gives how many changes that adds: none, if it only settles which of some rivals it was. */
export function recordChange(history: History, change: Change): number {
  const same = (other: Explanation): boolean =>
    (["capability", "part", "literal", "change"] as const).every((key) => other[key] === change[key]);
  const settled = history.changes.findLastIndex((old) => old.rivals && [old, ...old.rivals].some(same));
  history.changes = [...history.changes.filter((_, at) => at !== settled), change].slice(-MOST_CHANGES);
  return Number(settled < 0);
}

/** The period that observation `now`, the latest, falls in. */
export function periodOf(history: History, now: number): Period {
  if (now > history.span * MOST_PERIODS) {
    const old = history.periods;
    history.span *= 2;
    history.periods = old.flatMap((first, at) => (at % 2 === 0 ? [merged(first, old[at + 1])] : []));
  }
  const index = Math.floor((now - 1) / history.span);
  history.periods[index] ??= { end: now, surprises: 0, questions: 0, uncertainty: 0 };
  history.periods[index].end = now;
  return history.periods[index];
}

function merged(first: Period, second: Period): Period {
  return {
    end: second.end,
    surprises: first.surprises + second.surprises,
    questions: first.questions + second.questions,
    uncertainty: Math.max(first.uncertainty, second.uncertainty),
  };
}
