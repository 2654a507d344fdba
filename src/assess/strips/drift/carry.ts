import { produce } from "../../../core/produce.js";
import { claimsOf } from "../../../evidence/strips/claims.js";
import { openReAdds, requiredAtoms } from "../../../evidence/strips/equal-arguments.js";
import { type Choice, likelyModel } from "../../../evidence/strips/likely-model.js";
import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import type { Capability } from "../../../formats/assessment.js";
import { candidateOf, signOf } from "../../../lifted/candidates.js";
import type { Expectation } from "./baseline.js";
import type { DriftPrior } from "./prior.js";

const DOUBT = 1e-4;
const REASON = "it rests on the old model's preconditions, which were not tested";

/** The old action, changed where the evidence demands it, or where it has shown the old model to be a poor guide. */
export function bestGuess(space: VersionSpace, old: Expectation, prior: DriftPrior): Choice {
  const chances = prior.chances(space).map((chance, literal) => {
    const stands = (prior.intact || space.successes === 0) && chance > 0 && chance < 1;
    if (!stands || old.unsure.precondition.has(literal)) return chance;
    return old.precondition.has(literal) ? 1 - DOUBT : DOUBT * chance;
  });
  const required = requiredAtoms(space);
  const base = space.aliasing(space.preconditions.proved);
  const telling = new Set(openReAdds(space, base, required).map(({ candidate }) => candidate));
  for (const { members } of space.effects.clauses) for (const member of members) telling.add(member);
  // Adding a required atom does nothing, unless it may also be a deleted one.
  const idle = (literal: number): boolean =>
    signOf(literal) === 1 && required.includes(candidateOf(literal)) && !telling.has(candidateOf(literal));
  const effects = [...old.effect].filter((literal) => !idle(literal));
  return likelyModel(space, chances, false, effects);
}

/** Marks the claims that are open only because the old preconditions are, as they are not in `supposed`. */
export function withCarried(capability: Capability, supposed: VersionSpace, likely: Choice): Capability {
  const context = { reason: () => "", doubt: undefined, positivePreconditions: false };
  const open = claimsOf(supposed, likely, context).filter(({ status }) => status === "open");
  const keys = new Set(open.map(({ part, literal }) => `${part} ${literal}`));
  return produce(capability, ({ claims }) => {
    for (const claim of claims) {
      if (claim.status !== "open" || keys.has(`${claim.part} ${claim.literal}`)) continue;
      claim.status = "carried";
      claim.reason = REASON;
    }
  });
}
