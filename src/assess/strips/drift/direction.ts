import type { Model } from "../../../core/model.js";
import type { Change } from "../../../formats/drift.js";
import type { Finding } from "./differences.js";

/**
 * A precondition narrows. An effect acts through the steps after it: leaving an atom true widens, unless some
 * precondition of either model needs such an atom to be false.
 */
export function directionOf({ part, parsed, change, follows }: Finding, models: readonly Model[]): Change["direction"] {
  if (part === "precondition") return change === "added" ? "narrows" : "widens";
  if (follows === "precondition") return "narrows";
  const uses = models
    .flatMap(({ actions }) => actions.flatMap(({ precondition }) => precondition))
    .filter(({ atom }) => atom[0] === parsed.atom[0]);
  const [needed, forbidden] = [true, false].map((sign) => uses.some(({ positive }) => positive === sign));
  if (needed && forbidden) return "mixed";
  const leavesTrue = parsed.positive === (change === "added");
  return leavesTrue !== forbidden ? "widens" : "narrows";
}
