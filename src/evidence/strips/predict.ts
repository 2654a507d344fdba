import type { Step } from "../../core/atom.js";
import type { Evidence } from "./evidence.js";

/** Applies a step's known effects to a state, in place. Returns false if some effect is unknown, and leaves that atom as it is. */
export function advance(evidence: Evidence, state: Set<number>, [action, ...args]: Step): boolean {
  const space = evidence.space(action);
  const { pattern, atoms } = space.ground(args);
  let certain = true;
  atoms.forEach((atom, group) => {
    const outcome = space.effects.outcome(pattern.groups[group], state.has(atom) ? 1 : 0);
    if (outcome === undefined) certain = false;
    else if (outcome) state.add(atom);
    else state.delete(atom);
  });
  return certain;
}
