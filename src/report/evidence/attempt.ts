import { type Atom, atomKey, EQUALS, type Step } from "../../core/atom.js";
import type { EvidenceStep } from "../../formats/assessment.js";

/** One cited step, as a report shows it. A fact's value is undefined where the answers do not fix it. */
export interface Attempt {
  readonly step: Step;
  readonly worked: boolean;
  /** How it ended, if "Worked" or "Failed" would not say it. */
  readonly outcome?: string;
  before(atom: Atom): boolean | undefined;
  after(atom: Atom): boolean | undefined;
  /** The true atoms, where the whole state is on record. The other values are worked out. */
  readonly stateBefore?: readonly Atom[];
  readonly stateAfter?: readonly Atom[];
}

/** What a report knows of the exchanges and traces behind the claims. */
export interface Witness {
  attempt(citation: EvidenceStep): Attempt | undefined;
  /** Some steps at which a capability worked, cited or not. One of them may show a claim more plainly than its proof. */
  successes?(capability: string): readonly EvidenceStep[];
  /** Whether any answer or trace shows a fact of this predicate taking this value. */
  changed?(predicate: string, value: boolean): boolean;
  /** The ids of the audit's queries. */
  readonly audits?: readonly number[];
  /** The agent's words for the queries that it refused. */
  readonly refusals?: readonly { readonly query: number; readonly message: string }[];
}

export function valuesIn(state: readonly Atom[]): (atom: Atom) => boolean {
  let keys: Set<string> | undefined;
  return (atom) => {
    keys ??= new Set(state.map(atomKey));
    return atom[0] === EQUALS ? atom[1] === atom[2] : keys.has(atomKey(atom));
  };
}

/** An attempt whose states are both on record. Without `stateAfter`, it failed. */
export function recordedAttempt(step: Step, stateBefore: readonly Atom[], stateAfter?: readonly Atom[]): Attempt {
  const before = valuesIn(stateBefore);
  const after = stateAfter ? valuesIn(stateAfter) : before;
  return { step, worked: stateAfter !== undefined, before, after, stateBefore, stateAfter };
}

/** People count steps from 1. */
export function placeOf(citation: EvidenceStep): string {
  return `${"trace" in citation ? citation.trace : `query ${citation.query}`} step ${citation.step + 1}`;
}
