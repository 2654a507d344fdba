/**
 * An answer shows only the first and the last state of a plan. A timeline follows one ground atom through the
 * steps that could read or change it, and works out its values between them from the effects known so far.
 */
import { type Bit, type Group, violatedBy } from "../../lifted/candidates.js";
import type { Citation, Conflict, Proof } from "../proof.js";
import type { VersionSpace } from "./version-space.js";

export interface Touch {
  readonly space: VersionSpace;
  readonly group: Group;
  readonly citation: Citation;
}

export interface Timeline {
  readonly first: Bit;
  /** Undefined if the final state cannot be trusted. */
  readonly last: Bit | undefined;
  readonly touches: Touch[];
}

type Known = { readonly value: Bit; readonly proof: Proof } | undefined;

/** Feeds the version spaces all that the timeline shows by now. Returns whether it has nothing more to show. */
export function absorb(timeline: Timeline, onConflict: (conflict: Conflict) => void): boolean {
  const { first, last, touches } = timeline;
  if (touches.length > 1) return absorbChain(timeline, onConflict);
  learn(touches[0], first, last, touches[0].citation, touches[0].citation);
  return true;
}

function absorbChain({ first, last, touches }: Timeline, onConflict: (conflict: Conflict) => void): boolean {
  const values: Known[] = [{ value: first, proof: [] }];
  for (const touch of touches) values.push(after(touch, values.at(-1)));
  if (last !== undefined) {
    const predicted = values[touches.length];
    if (predicted && predicted.value !== last) {
      const actions = [...new Set(touches.map(({ space }) => space.action.name))];
      onConflict({ part: "effect", actions, proof: [touches.map(({ citation }) => citation), predicted.proof] });
      return true;
    }
    values[touches.length] = { value: last, proof: [] };
    for (let at = touches.length - 1; at > 0; at--) values[at] ??= before(touches[at], values[at + 1]);
  }
  touches.forEach((touch, at) => {
    const [from, to] = [values[at], values[at + 1]];
    if (!from) return;
    const proof = [touch.citation, from.proof];
    learn(touch, from.value, to?.value, proof, to ? [proof, to.proof] : proof);
  });
  return values.slice(0, -1).every(Boolean);
}

function learn({ space, group }: Touch, from: Bit, to: Bit | undefined, ran: Proof, changed: Proof): void {
  for (let at = 0; at < group.length; at++) space.preconditions.refute(violatedBy(group[at], from), ran);
  if (to !== undefined) space.effects.observe(group, from, to, changed);
}

function after({ space, group, citation }: Touch, known: Known): Known {
  const { effects } = space;
  if (known) {
    const next = effects.explain(group, known.value);
    return next && { value: next.value, proof: [known.proof, citation, next.proof] };
  }
  const [ifFalse, ifTrue] = [effects.explain(group, 0), effects.explain(group, 1)];
  if (!ifFalse || ifFalse.value !== ifTrue?.value) return undefined;
  return { value: ifFalse.value, proof: [citation, ifFalse.proof, ifTrue.proof] };
}

function before({ space, group, citation }: Touch, known: Known): Known {
  if (!known) return undefined;
  // Had the atom held the other value, the step would have kept that one.
  const other = (1 - known.value) as Bit;
  const kept = space.effects.explain(group, other);
  return kept?.value === other ? { value: known.value, proof: [known.proof, citation, kept.proof] } : undefined;
}
