/** Cuts demonstrations where the abstract state changes. */
import type { Atom } from "../../core/atom.js";
import type { Demonstration } from "../environment.js";
import { type Simulator, sameAtoms } from "../simulator.js";

/** A part of a demonstration whose last action, and no other, changes the abstract state. */
export interface Segment extends Demonstration {
  readonly before: readonly Atom[];
  readonly after: readonly Atom[];
}

/** Actions after the last change belong to no segment. */
export function segmentsOf(simulator: Simulator, { objects, states, actions }: Demonstration): Segment[] {
  const segments: Segment[] = [];
  let [start, before] = [0, simulator.atoms(states[0], objects)];
  for (let end = 1; end < states.length; end++) {
    const after = simulator.atoms(states[end], objects);
    if (sameAtoms(before, after)) continue;
    segments.push({ objects, states: states.slice(start, end + 1), actions: actions.slice(start, end), before, after });
    [start, before] = [end, after];
  }
  return segments;
}
