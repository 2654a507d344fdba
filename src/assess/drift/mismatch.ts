import { type Atom, atomText, type Step } from "../../core/atom.js";
import type { Citation } from "../../evidence/proof.js";
import type { Mismatch } from "../../formats/drift.js";

/** What came of some steps. `state` is left out where it cannot be compared. */
export interface Outcome {
  readonly result: Mismatch["now"];
  readonly state?: readonly Atom[];
}

/** Undefined if the outcomes are the same. `source` is the first of today's steps. */
export function mismatchOf(steps: readonly Step[], old: Outcome, now: Outcome, source: Citation): Mismatch | undefined {
  const comparable = old.result === now.result && old.state && now.state;
  const [was, is] = [old, now].map(({ state = [] }) => new Set(comparable ? state.map(atomText) : []));
  const gained = [...is].filter((atom) => !was.has(atom)).sort();
  const lost = [...was].filter((atom) => !is.has(atom)).sort();
  if (old.result === now.result && gained.length + lost.length === 0) return undefined;
  return { steps, before: old.result, now: now.result, gained, lost, evidence: [source] };
}
