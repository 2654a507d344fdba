/**
 * An answer without a trace records only the first and the last state of a plan. A fact's value before a step in
 * between is followed forwards from the first state, and its value after the step backwards from the last, through
 * the proved effects of the other steps. A step's own effects are not used, so its evidence is not circular.
 */
import type { Answer, Query } from "../../agents/agent.js";
import { type Atom, atomKey, EQUALS, type Step, substitute } from "../../core/atom.js";
import { bind, type Signature } from "../../core/vocabulary.js";
import { type Attempt, recordedAttempt, valuesIn } from "./attempt.js";
import type { KnownEffect, KnownEffects } from "./known-effects.js";

type Value = boolean | undefined;

/** The value of an atom after one step, given its value before. */
type Transfer = (key: string, before: Value) => Value;

/** The attempt at each step of one query. */
export function attemptsOf(
  { state, plan }: Query,
  { executed, state: last, trace }: Answer,
  signatures: readonly Signature[],
  effects: KnownEffects,
): (index: number) => Attempt | undefined {
  const [atStart, atEnd] = [valuesIn(state), valuesIn(last)];
  const transfers: Transfer[] = [];
  const transfer = (at: number): Transfer => (transfers[at] ??= transferOf(plan[at], signatures, effects));
  const recorded = (at: number): readonly Atom[] | undefined =>
    at === 0 ? state : at === executed ? last : trace?.[at - 1];

  const forwards = (atom: Atom, to: number): Value => {
    const key = atomKey(atom);
    let value: Value = atStart(atom);
    for (let at = 0; at < to && atom[0] !== EQUALS; at++) value = transfer(at)(key, value);
    return value;
  };
  const backwards = (atom: Atom, to: number): Value => {
    const [key, value] = [atomKey(atom), atEnd(atom)];
    // Had the atom held the other value, each later step would have kept that one.
    for (let at = executed - 1; at >= to; at--) if (transfer(at)(key, !value) !== !value) return undefined;
    return value;
  };

  return (index) => {
    if (index > executed || index >= plan.length) return undefined;
    const [step, stateBefore] = [plan[index], recorded(index)];
    if (index === executed) return recordedAttempt(step, last);
    const stateAfter = recorded(index + 1);
    const before = stateBefore ? valuesIn(stateBefore) : (atom: Atom) => forwards(atom, index);
    const after = stateAfter ? valuesIn(stateAfter) : (atom: Atom) => backwards(atom, index + 1);
    return { step, worked: true, before, after, stateBefore, stateAfter };
  };
}

function transferOf([name, ...objects]: Step, signatures: readonly Signature[], effects: KnownEffects): Transfer {
  const [signature, known] = [signatures.find((one) => one.name === name), effects.get(name)];
  if (!signature || !known) return () => undefined;
  const binding = bind(signature, objects);
  const groups = new Map<string, KnownEffect[]>();
  for (const effect of known) {
    const key = atomKey(substitute(effect.atom, binding));
    groups.set(key, [...(groups.get(key) ?? []), effect]);
  }
  // Equal arguments can make several effects meet in one atom, and then an add wins.
  return (key, before) => {
    const group = groups.get(key);
    if (!group) return before;
    if (group.some(({ adds }) => adds)) return true;
    if (before === true && group.every(({ deletes }) => deletes === false)) return true;
    if (group.some(({ adds }) => adds === undefined)) return undefined;
    return before === false || group.some(({ deletes }) => deletes) ? false : undefined;
  };
}
