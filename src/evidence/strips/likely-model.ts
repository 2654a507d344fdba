import { type Bit, candidateOf, literalFor, signOf } from "../../lifted/candidates.js";
import { Belief, hazardOf } from "./belief.js";
import { ADD, DELETE } from "./effects.js";
import { PROVED } from "./preconditions.js";
import type { VersionSpace } from "./version-space.js";

/** One model of an action, as sets of numbered literals. */
export interface Choice {
  readonly precondition: ReadonlySet<number>;
  readonly effect: ReadonlySet<number>;
}

/**
 * The model that fits the evidence and is most likely under the prior's `chances`. If the states were `natural`,
 * and not set up to make atoms true, an atom that no success refutes is taken to be required, if the caller `supports`
 * that. Where the evidence leaves an effect open, the model has it only if it is `expected`.
 */
export function likelyModel(
  space: VersionSpace,
  chances: Float64Array,
  natural = false,
  expected?: readonly number[],
  supports: (literal: number) => boolean = () => true,
): Choice {
  const precondition = new Set(space.preconditions.proved);
  const effect = new Set<number>();
  if (space.allSuccesses === 0 && !expected) return { precondition, effect };
  const { hazards } = new Belief(space, chances, []);
  for (const [literal, hazard] of hazards.entries()) {
    const onAtom = candidateOf(literal) < space.candidates.count;
    const held = hazard > 0 && onAtom && signOf(literal) === 1;
    if (natural ? held && supports(literal) : hazard > hazardOf(0.5)) precondition.add(literal);
  }
  for (const { suspects } of space.preconditions.clauses) {
    if (suspects.some((literal) => precondition.has(literal))) continue;
    precondition.add(suspects.reduce((best, literal) => (hazards[literal] > hazards[best] ? literal : best)));
  }
  const { modes, clauses } = space.effects;
  for (const [candidate, mode] of modes.entries()) {
    if (mode === ADD || mode === DELETE) effect.add(literalFor(candidate, Number(mode === ADD)));
  }
  for (const literal of expected ?? []) {
    if (modes[candidateOf(literal)] & (signOf(literal) ? ADD : DELETE)) effect.add(literal);
  }
  const choose = (members: readonly number[], sign: Bit): void => {
    const able = members.filter((one) => modes[one] & (sign ? ADD : DELETE)).map((one) => literalFor(one, sign));
    if (able.length > 0 && !able.some((literal) => effect.has(literal))) effect.add(able[0]);
  };
  for (const { kind, members } of clauses) if (kind === "delete") choose(members, 0);
  for (const { kind, members } of clauses) {
    if (kind === "add" || (kind === "keep" && members.some((one) => effect.has(literalFor(one, 0)))))
      choose(members, 1);
  }
  for (const literal of effect) {
    const alwaysFalse = space.preconditions.status[literalFor(candidateOf(literal), 0)] === PROVED;
    if (literal % 2 === 0 && (alwaysFalse || effect.has(literal + 1))) effect.delete(literal);
  }
  return { precondition, effect };
}
