/**
 * How much each feature matters to plans. Most could flip with no plan the worse for it, and a large domain has far
 * too many to ask about them all. What matters is a feature that plans in the accepted model often turn on: if the
 * stream has stopped speaking for one of those, it has probably changed.
 */
import { seeded } from "../../../core/random.js";
import type { Compiler } from "../checks.js";
import { analyse, mentionsOf } from "../particles/pivots.js";
import type { Walker } from "./walk.js";

const [WALKS, LENGTH] = [100, 20];
/** So that every feature has its turn in the end. Those of the model itself come sooner. */
const [LEAST, LEAST_IF_HELD] = [0.01, 0.05];

/** From `LEAST` to 1. It depends on the accepted model alone, so it need not be saved. */
export function relevanceOf(accepted: Uint8Array, walker: Walker, compiler: Compiler): Float64Array {
  // Another seed would change the questions asked after a saved belief.
  const random = seeded("stakes");
  const block = Int32Array.from(accepted, (bit) => -bit);
  const turns = new Float64Array(accepted.length);
  for (let walk = 0; walk < WALKS; walk++) {
    const check = compiler.plan({ plan: walker.walk(LENGTH, random), valid: true });
    for (const { feature } of analyse(check, mentionsOf(check), block).pivots) turns[feature]++;
  }
  return turns.map((count, feature) => Math.max(accepted[feature] ? LEAST_IF_HELD : LEAST, Math.sqrt(count / WALKS)));
}
