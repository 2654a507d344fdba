import { type Literal, literalText } from "../../core/atom.js";
import type { ActionModel } from "../../core/model.js";
import type { Vocabulary } from "../../core/vocabulary.js";
import type { Claim } from "../../formats/assessment.js";
import type { Observation } from "../observation.js";
import { claimsOf } from "./claims.js";
import { actionModel } from "./describe.js";
import { Evidence } from "./evidence.js";
import { safeModel } from "./safe-model.js";

export interface OpenClaim extends Pick<Claim, "part" | "holds"> {
  /** If some failure lacked this precondition: what else may explain it, for the failure with the fewest such. */
  readonly rivals?: readonly Literal[];
}

/** What the observations prove of an action whose model was found by other means. `reason` says why a claim is open. */
export function checkAction(
  vocabulary: Vocabulary,
  model: ActionModel,
  observations: readonly Observation[],
  reason: (claim: OpenClaim) => string,
): { readonly claims: Claim[]; readonly safe?: ActionModel } {
  const { name, parameters, cost } = model;
  const evidence = new Evidence({ ...vocabulary, actions: [{ name, parameters }] });
  for (const observation of observations) evidence.record(observation);
  const space = evidence.space(name);
  const { candidates, preconditions } = space;
  const numbered = (literals: readonly Literal[]): Set<number> => {
    const texts = new Set(literals.map(literalText));
    return new Set([...preconditions.status.keys()].filter((one) => texts.has(literalText(candidates.literal(one)))));
  };
  const likely = { precondition: numbered(model.precondition), effect: numbered(model.effect) };
  const claims = claimsOf(space, likely, {
    reason(part, literal) {
      const suspects = part === "precondition" ? preconditions.fewestSuspectsWith(literal) : undefined;
      const rivals = suspects?.filter((one) => one !== literal).map((one) => candidates.literal(one));
      return reason({ part, holds: likely[part].has(literal), rivals });
    },
    doubt: undefined,
    positivePreconditions: false,
  });
  const safe = safeModel(space);
  return { claims, safe: safe && { ...actionModel(space, safe), cost } };
}
