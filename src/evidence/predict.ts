import type { Step } from "../core/atom.js";
import type { Evidence } from "./evidence.js";

/** Applies a step's known effects to a state, in place. Returns false if some effect is unknown, and leaves that atom as it is. */
export function advance(evidence: Evidence, state: Set<number>, [action, ...args]: Step): boolean {
  const { candidates, effects } = evidence.space(action);
  const pattern = candidates.pattern(args);
  let certain = true;
  candidates.ground(evidence.table, pattern, args).forEach((atom, group) => {
    const outcome = effects.outcome(pattern.groups[group], state.has(atom) ? 1 : 0);
    if (outcome === undefined) certain = false;
    else if (outcome) state.add(atom);
    else state.delete(atom);
  });
  return certain;
}
