import { literalText } from "../../core/atom.js";
import type { Claim, Ending } from "../../formats/assessment.js";
import { candidateOf, signOf } from "../../lifted/candidates.js";
import type { Situation } from "../hypothesis-space.js";
import type { VersionSpace } from "./version-space.js";

const CUT_SHORT: Record<Exclude<Ending, "done" | "explore-limit">, string> = {
  budget: "the budget of queries ran out",
  decided: "the properties were decided without it",
  "step-budget": "the budget of steps ran out",
  refused: "the agent refused the states that would show it",
  interrupted: "the run was interrupted",
  "agent-failed": "the agent stopped answering",
};
const MOST_NAMED = 3;

/** Why a claim is open. */
export function openReason(
  space: VersionSpace,
  { ending, agent, start = "any", whole }: Situation,
  part: Claim["part"],
  literal: number,
): string {
  if (ending !== "done" && ending !== "explore-limit") return CUT_SHORT[ending];
  if (agent === "none" && (space.allSuccesses > 0 || space.failures === 0)) {
    if (space.allSuccesses === 0)
      return whole ? "no trace shows this capability" : "no trusted step of a trace shows it";
    const unseen = space.tracedPartly ? ", as far as their states are known" : "";
    if (part === "effect") return `no step of the traces ${showing(space, literal)}${unseen}`;
    return space.preconditions.fewestSuspectsWith(literal)
      ? "a step of the traces failed without it, but that step lacked other possible conditions too"
      : `it held in every step of the traces${unseen}, and only a failure can show that it is needed`;
  }
  if (space.allSuccesses === 0) {
    if (space.failures === 0) return "there are no objects of the kinds that it takes";
    return `the capability never succeeded in ${space.failures} ${space.failures === 1 ? "attempt" : "attempts"}`;
  }
  if (start === "any") return "no step with the objects at hand can test it alone";
  const searched = whole ? "no reachable state" : "no state that the modelled capabilities reach";
  const none = ending === "done" ? searched : "no state found within the limit of exploration";
  if (part === "effect") return `in ${none} is there a step that ${showing(space, literal)}`;
  const fewest = space.preconditions.fewestSuspectsWith(literal);
  if (!fewest) return `${none} lacks it and has the other conditions`;
  const others = fewest.filter((one) => one !== literal).map((one) => literalText(space.candidates.literal(one)));
  const more = others.length > MOST_NAMED ? ` and ${others.length - MOST_NAMED} more` : "";
  return `${none} tells it from ${others.slice(0, MOST_NAMED).join(", ")}${more}; at least one of them is needed`;
}

/** What a step must do to show an effect. */
function showing({ effects }: VersionSpace, literal: number): string {
  const before = signOf(literal) ? 0 : 1;
  const blurred = effects.clauses.some(({ members }) => members.includes(candidateOf(literal)));
  return blurred
    ? "has the different objects that would show it"
    : `works, on different objects, with this fact ${before === 1} beforehand`;
}
