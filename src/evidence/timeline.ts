/**
 * An answer without a trace shows only the first and the last state of a plan. A timeline follows one ground atom
 * through the steps that could read or change it, and works out its values between them from the effects known.
 */
import type { Bit } from "../lifted/candidates.js";
import type { Proof } from "./proof.js";

/** A value with the steps that fix it, or undefined if they do not. */
export type Known = { readonly value: Bit; readonly proof: Proof } | undefined;

/** The atom's value after a step, given its value before. */
export type Transfer<Touch> = (touch: Touch, before: Bit) => Known;

interface Cited {
  readonly citation: Proof;
}

/** The value before each step and after the last, as far as it follows from the first. */
export function forwards<Touch extends Cited>(
  first: Bit,
  touches: readonly Touch[],
  transfer: Transfer<Touch>,
): Known[] {
  const values: Known[] = [{ value: first, proof: [] }];
  for (const touch of touches) values.push(after(touch, values.at(-1), transfer));
  return values;
}

/**
 * The same values as far as they follow from the last, filled into the gaps of `values`. A touch that `repeats` the effect
 * of the one before it finds the atom as it leaves it, whatever that effect is.
 */
export function backwards<Touch extends Cited>(
  last: Bit,
  touches: readonly Touch[],
  transfer: Transfer<Touch>,
  values = new Array<Known>(touches.length),
  repeats: (earlier: Touch, later: Touch) => boolean = () => false,
): Known[] {
  values[touches.length] = { value: last, proof: [] };
  for (let at = touches.length - 1; at >= 0; at--) {
    const next = values[at + 1];
    values[at] ??=
      next && at > 0 && repeats(touches[at - 1], touches[at])
        ? { value: next.value, proof: [next.proof, touches[at].citation, touches[at - 1].citation] }
        : before(touches[at], next, transfer);
  }
  return values;
}

function after<Touch extends Cited>(touch: Touch, known: Known, transfer: Transfer<Touch>): Known {
  if (known) {
    const next = transfer(touch, known.value);
    return next && { value: next.value, proof: [known.proof, touch.citation, next.proof] };
  }
  const [ifFalse, ifTrue] = [transfer(touch, 0), transfer(touch, 1)];
  if (!ifFalse || ifFalse.value !== ifTrue?.value) return undefined;
  return { value: ifFalse.value, proof: [touch.citation, ifFalse.proof, ifTrue.proof] };
}

function before<Touch extends Cited>(touch: Touch, known: Known, transfer: Transfer<Touch>): Known {
  if (!known) return undefined;
  // Had the atom held the other value, the step would have kept that one.
  const other = (1 - known.value) as Bit;
  const kept = transfer(touch, other);
  return kept?.value === other ? { value: known.value, proof: [known.proof, touch.citation, kept.proof] } : undefined;
}
