/** What the steps of one observation show about one ground atom. */
import { type Bit, type Group, violatedBy } from "../../lifted/candidates.js";
import type { Citation, Conflict, Proof } from "../proof.js";
import { backwards, forwards, type Transfer } from "../timeline.js";
import { ADD, DELETE } from "./effects.js";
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

const transfer: Transfer<Touch> = ({ space, group }, before) => space.effects.explain(group, before);

const repeats = (earlier: Touch, later: Touch): boolean =>
  earlier.space === later.space && earlier.group === later.group;

/** Feeds the version spaces all that the timeline shows by now. Returns whether it has nothing more to show. */
export function absorb(timeline: Timeline, onConflict: (conflict: Conflict) => void): boolean {
  const { first, last, touches } = timeline;
  if (touches.length > 1) return absorbChain(timeline, onConflict);
  learn(touches[0], first, last, touches[0].citation, touches[0].citation);
  return true;
}

function absorbChain({ first, last, touches }: Timeline, onConflict: (conflict: Conflict) => void): boolean {
  const values = forwards(first, touches, transfer);
  if (last !== undefined) {
    const predicted = values[touches.length];
    if (predicted && predicted.value !== last) {
      const actions = [...new Set(touches.map(({ space }) => space.action.name))];
      onConflict({ part: "effect", actions, proof: [touches.map(({ citation }) => citation), predicted.proof] });
      return true;
    }
    backwards(last, touches, transfer, values, repeats);
  }
  touches.forEach((touch, at) => {
    const [from, to] = [values[at], values[at + 1]];
    if (!from) {
      if (to) ruleOut(touch, to.value, [touch.citation, to.proof]);
      return;
    }
    const proof = [touch.citation, from.proof];
    learn(touch, from.value, to?.value, proof, to ? [proof, to.proof] : proof);
  });
  return values.slice(0, -1).every(Boolean);
}

function learn({ space, group }: Touch, from: Bit, to: Bit | undefined, ran: Proof, changed: Proof): void {
  for (let at = 0; at < group.length; at++) space.preconditions.refute(violatedBy(group[at], from), ran);
  if (to !== undefined) space.effects.observe(group, from, to, changed);
}

/** Whatever it was before, an atom that is false after a step was not added, and one that is true was not only deleted. */
function ruleOut({ space, group }: Touch, after: Bit, proof: Proof): void {
  if (after === 0 || group.length === 1)
    for (const one of group) space.effects.exclude(one, after ? DELETE : ADD, proof);
}
