/** Shows without a search that no plan has a shape. Each test is sound, and `false` means only "not shown". */
import { listAt } from "../storage/lists.js";
import type { Task } from "../task.js";
import type { Pairs } from "./pairs.js";
import type { Shape } from "./pattern.js";

export function outOfReach({ stages }: Shape<number>, relaxed: Int32Array): boolean {
  return stages.some((stage) => relaxed[stage] === 0);
}

/** Some stage breaks an invariant. Or it excludes the stage before it, and no step can bring it about. */
export function againstInvariants({ stages }: Shape<number>, task: Task, pairs: Pairs): boolean {
  return stages.some(
    (stage, at) =>
      !pairs.possible([stage]) || (at > 0 && neverGained(stage, task) && !pairs.possible([stages[at - 1], stage])),
  );
}

/** Whether no step adds any fact that a gate is made of. The rules for a derived atom's negation do not tell. */
function neverGained(gate: number, { achievers, preconditions, stateFacts, negations }: Task): boolean {
  if (negations.some(({ negative }) => negative.length > 0)) return false;
  const parts = new Set([gate]);
  for (const fact of parts) {
    const operators = listAt(achievers, fact);
    if (fact < stateFacts && operators.length > 0) return false;
    for (const rule of operators) for (const input of listAt(preconditions, rule)) parts.add(input);
  }
  return true;
}
