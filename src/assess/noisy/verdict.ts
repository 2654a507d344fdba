/** What noisy traces show without an agent: a probability for each claim, and no proof. */
import { literalText } from "../../core/atom.js";
import { type ActionModel, unitCost } from "../../core/model.js";
import { rounded } from "../../core/statistics.js";
import type { Probabilities } from "../../evidence/likelihood/fit.js";
import type { ActionCounts } from "../../evidence/likelihood/histories.js";
import type { Capability, Claim } from "../../formats/assessment.js";
import { candidateOf, literalFor, signOf } from "../../lifted/candidates.js";
import type { Verdict } from "../verdict/verdict.js";

/** A claim that is at least this probable, either way, is `likely`. */
const CONFIDENCE = 0.95;
/** A missing precondition makes plans fail, and a spare one only hides some. So the model keeps one that is in doubt. */
const KEEP_PRECONDITION = 0.3;

const REASONS = {
  likely: "the traces make it probable, but any of their states may be wrong",
  open: "the traces leave it in doubt",
} as const;

export interface Weighed {
  readonly counts: ReadonlyMap<string, ActionCounts>;
  /** Only of the actions that some trace shows working. */
  readonly probabilities: ReadonlyMap<string, Probabilities>;
}

/** `blank` is the verdict on no evidence. */
export function noisyVerdict(blank: Verdict, { counts, probabilities }: Weighed): Verdict {
  const { record, model } = blank;
  const positiveOnly = record.assumptions.includes("positive-preconditions");
  const actions: ActionModel[] = [];
  const capabilities = record.capabilities.map((capability): Capability => {
    const [own, chances] = [counts.get(capability.name), probabilities.get(capability.name)];
    if (!own) return capability;
    const { candidates, successes, failures } = own;
    if (!chances) return { ...capability, failures, claims: [] };
    const literals = Array.from({ length: candidates.count }, (_, at) => [literalFor(at, 1), literalFor(at, 0)]).flat();
    const held = (part: Claim["part"]): ActionModel["effect"] =>
      literals.filter((literal) => holds(chances, part, literal)).map((literal) => candidates.literal(literal));
    actions.push({
      ...candidates.action,
      precondition: held("precondition"),
      effect: held("effect"),
      cost: unitCost(model),
    });
    const claims = (["precondition", "effect"] as const).flatMap((part) =>
      literals
        .filter((literal) => part === "effect" || !positiveOnly || signOf(literal) === 1)
        .map((literal) => claimOf(own, chances, part, literal)),
    );
    return { ...capability, successes, failures, claims };
  });
  return {
    record: { ...record, assumptions: [...record.assumptions, "noisy-traces"], capabilities },
    model: { ...model, actions },
    safeModel: { ...model, actions: [] },
  };
}

function holds(chances: Probabilities, part: Claim["part"], literal: number): boolean {
  const [own, opposite] = [chances[part][literal], chances[part][literal ^ 1]];
  return own > (part === "precondition" && signOf(literal) === 1 ? Math.max(KEEP_PRECONDITION, opposite) : 0.5);
}

function claimOf(
  { candidates, seen }: ActionCounts,
  chances: Probabilities,
  part: Claim["part"],
  literal: number,
): Claim {
  const probability = chances[part][literal];
  const status = Math.max(probability, 1 - probability) >= CONFIDENCE ? "likely" : "open";
  const [before, after] = [0, 2].map((offset) => {
    const at = 4 * candidateOf(literal) + offset;
    return { true: seen[at + 1], false: seen[at] };
  });
  return {
    part,
    literal: literalText(candidates.literal(literal)),
    holds: holds(chances, part, literal),
    probability: rounded(probability),
    counts: { before, after },
    status,
    reason: REASONS[status],
    evidence: [],
  };
}
