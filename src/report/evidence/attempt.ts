import type { Answer, Query } from "../../agents/agent.js";
import { type Atom, atomKey, EQUALS, type Step } from "../../core/atom.js";
import type { Signature } from "../../core/vocabulary.js";
import { backwards, forwards, type Known, type Transfer } from "../../evidence/timeline.js";
import type { EvidenceStep } from "../../formats/assessment.js";
import { effectsOfStep, type KnownEffect, type KnownEffects, outcome } from "./known-effects.js";

/** One cited step, as a report shows it. A fact's value is undefined where the answers do not fix it. */
export interface Attempt {
  readonly step: Step;
  readonly worked: boolean;
  /** How it ended, if "Worked" or "Failed" would not say it. */
  readonly outcome?: string;
  /** What the agent said when it failed. */
  readonly message?: string;
  before(atom: Atom): boolean | undefined;
  after(atom: Atom): boolean | undefined;
  /** For a step of a trace with a partial state: whether the value of a fact, if it has one, was not seen. */
  inferred?(side: "before" | "after", atom: Atom): boolean;
  /** The true atoms, where the whole state is on record. The other values are worked out. */
  readonly stateBefore?: readonly Atom[];
  readonly stateAfter?: readonly Atom[];
}

/** A failed step about which the agent said something. */
export interface Complaint extends Pick<Query, "objects" | "state"> {
  readonly step: Step;
  readonly message: string;
  readonly citation: EvidenceStep;
}

/** What a report knows of the exchanges and traces behind the claims. */
export interface Witness {
  attempt(citation: EvidenceStep): Attempt | undefined;
  /** Some steps at which a capability worked, cited or not. One of them may show a claim more plainly than its proof. */
  successes?(capability: string): readonly EvidenceStep[];
  complaints?(capability: string): readonly Complaint[];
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

/** A step that may change an atom. Without `group`, it might do anything. A report needs no proofs. */
export interface Touch {
  readonly group: readonly KnownEffect[] | undefined;
  readonly citation: [];
}

export const transfer: Transfer<Touch> = ({ group }, before) => {
  const value = group && outcome(group, before);
  return value === undefined ? undefined : { value, proof: [] };
};

const repeats = ({ group: earlier }: Touch, { group: later }: Touch): boolean =>
  earlier?.length === 1 && later?.length === 1 && earlier[0] === later[0];

export const truth = (known: Known): boolean | undefined => known && known.value === 1;

/** The step as a touch of this atom, if it may change it. `groups` are its effects, or undefined if it might do anything. */
export function touchesOf(atom: Atom, groups: ReturnType<typeof effectsOfStep>): Touch[] {
  const group = groups?.get(atomKey(atom));
  return group || !groups ? [{ group, citation: [] }] : [];
}

/**
 * The attempt at each step of one query. Where a state is not on record, the values before the step come from the
 * earlier steps and those after it from the later ones. Its own effects are not used, so its evidence is not circular.
 */
export function attemptsOf(
  { state, plan }: Query,
  { executed, state: last, trace, message }: Answer,
  signatures: readonly Signature[],
  effects: KnownEffects,
): (index: number) => Attempt | undefined {
  const [atStart, atEnd] = [valuesIn(state), valuesIn(last)];
  const recorded = (at: number): readonly Atom[] | undefined =>
    at === 0 ? state : at === executed ? last : trace?.[at - 1];
  const grounded: ReturnType<typeof effectsOfStep>[] = [];
  const touches = (atom: Atom, from: number, to: number): Touch[] => {
    const found: Touch[] = [];
    for (let at = from; at < to; at++) {
      grounded[at] ??= effectsOfStep(plan[at], signatures, effects);
      found.push(...touchesOf(atom, grounded[at]));
    }
    return found;
  };

  return (index) => {
    if (index > executed || index >= plan.length) return undefined;
    const step = plan[index];
    if (index === executed) return { ...recordedAttempt(step, last), message };
    const [stateBefore, stateAfter] = [recorded(index), recorded(index + 1)];
    const fromStart: Attempt["before"] = (atom) =>
      atom[0] === EQUALS
        ? atStart(atom)
        : truth(forwards(atStart(atom) ? 1 : 0, touches(atom, 0, index), transfer).at(-1));
    const fromEnd: Attempt["after"] = (atom) => {
      const own = touches(atom, index, index + 1);
      const all = [...own, ...touches(atom, index + 1, executed)];
      return truth(backwards(atEnd(atom) ? 1 : 0, all, transfer, undefined, repeats)[own.length]);
    };
    const before = stateBefore ? valuesIn(stateBefore) : fromStart;
    const after = stateAfter ? valuesIn(stateAfter) : fromEnd;
    return { step, worked: true, before, after, stateBefore, stateAfter };
  };
}

/** People count steps from 1. */
export function placeOf(citation: EvidenceStep): string {
  return `${"trace" in citation ? citation.trace : `query ${citation.query}`} step ${citation.step + 1}`;
}
