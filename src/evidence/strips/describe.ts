import { type ActionModel, unitCost } from "../../core/model.js";
import type { Assumptions, Description, Situation } from "../hypothesis-space.js";
import { claimsOf, Unlisted } from "./claims.js";
import { type Choice, likelyModel } from "./likely-model.js";
import { openReason } from "./reasons.js";
import { safeModel } from "./safe-model.js";
import type { VersionSpace } from "./version-space.js";

/** `likely` is the guess at what is open, and must fit the evidence. */
export function describe(
  space: VersionSpace,
  likely: Choice,
  situation: Situation,
  assumptions: Assumptions,
  abridged = false,
): Description {
  const { action, allSuccesses: successes, failures } = space;
  const counter = abridged ? new Unlisted() : undefined;
  const claims = claimsOf(space, likely, {
    unlisted: counter,
    reason: (part, literal) => openReason(space, situation, part, literal),
    doubt: situation.doubt,
    positivePreconditions: assumptions.positivePreconditions ?? false,
  });
  const status = space.successes > 0 && claims.every((claim) => claim.status === "proved") ? "exact" : "partial";
  const safe = safeModel(space);
  const unlisted = counter?.summary();
  return {
    capability: {
      name: action.name,
      status,
      parameters: action.parameters,
      successes,
      failures,
      ...(unlisted && { unlisted }),
      claims,
    },
    likely: actionModel(space, likely),
    safe: safe && actionModel(space, safe),
  };
}

export function lastGuess(space: VersionSpace): Description {
  const { action, allSuccesses: successes, failures } = space;
  const chances = Float64Array.from(space.preconditions.status, (_, literal) => (space.mayRequire(literal) ? 0.1 : 0));
  const likely = likelyModel(space, chances);
  const reason = "no model fits this capability, so this is only a guess";
  const claims = claimsOf(space, likely, { reason: () => reason, doubt: undefined, positivePreconditions: false })
    .filter(({ holds }) => holds)
    .map((claim) => ({ ...claim, status: "open" as const, reason, evidence: [] }));
  return {
    capability: {
      name: action.name,
      status: "contradicted",
      parameters: action.parameters,
      successes,
      failures,
      claims,
    },
    likely: actionModel(space, likely),
  };
}

export function actionModel({ action, candidates, vocabulary }: VersionSpace, choice: Choice): ActionModel {
  const literals = (set: ReadonlySet<number>) =>
    [...set].sort((a, b) => a - b).map((literal) => candidates.literal(literal));
  const cost = unitCost(vocabulary);
  return { ...action, precondition: literals(choice.precondition), effect: literals(choice.effect), cost };
}
