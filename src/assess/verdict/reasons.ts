import type { VersionSpace } from "../../evidence/version-space.js";
import type { Claim, Ending } from "../assessment.js";
import type { Casebook } from "../casebook/casebook.js";

const CUT_SHORT: Record<Exclude<Ending, "done">, string> = {
  budget: "the budget of queries ran out",
  "step-budget": "the budget of steps ran out",
  refused: "the agent refused the states that would show it",
  interrupted: "the run was interrupted",
  "agent-failed": "the agent stopped answering",
};

/** Why a claim is open. */
export function openReason(space: VersionSpace, ending: Ending, _part: Claim["part"], _literal: number): string {
  if (ending !== "done") return CUT_SHORT[ending];
  if (space.successes > 0) return "no step with the objects at hand can test it alone";
  if (space.failures === 0) return "there are no objects for its parameters";
  return `the capability never succeeded in ${space.failures} attempts`;
}

/** Why failures prove nothing for certain, if so. */
export function doubtOf({ settings, contradicted }: Casebook): string | undefined {
  if (settings.confirm > 0)
    return `the agent is unreliable, and failed without it ${settings.confirm + 1} times in a row`;
  const chance = [...contradicted.values()].some(({ cause }) => cause === "chance");
  return chance ? "the agent seems to fail by chance, and this rests on one failure; use --confirm" : undefined;
}
