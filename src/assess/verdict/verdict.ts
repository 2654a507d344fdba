/** Turns a log into what users get: the claims with their evidence, the most likely model and the safe one. */
import { type Exchange, stepsAttempted } from "../../agents/exchange.js";
import type { ActionModel, Model } from "../../core/model.js";
import type { Signature, Vocabulary } from "../../core/vocabulary.js";
import type { ObservationLog } from "../../evidence/log.js";
import { claimsOf } from "../../evidence/strips/claims.js";
import { type Choice, likelyModel } from "../../evidence/strips/likely-model.js";
import { StructuralPrior } from "../../evidence/strips/prior.js";
import { doubtOf, openReason } from "../../evidence/strips/reasons.js";
import { safeModel } from "../../evidence/strips/safe-model.js";
import type { VersionSpace } from "../../evidence/strips/version-space.js";
import {
  ASSESSMENT_FORMAT,
  type AssessmentRecord,
  type Assumption,
  type Capability,
  type Cost,
} from "../../formats/assessment.js";
import { failureRate } from "./failure-rate.js";

export interface Verdict {
  readonly record: AssessmentRecord;
  readonly model: Model;
  readonly safeModel: Model;
}

export interface Circumstances extends Pick<AssessmentRecord, "ending" | "agent" | "start"> {
  /** With the actions that were not assessed, too. */
  readonly vocabulary: Vocabulary;
}

interface Finding {
  readonly capability: Capability;
  readonly likely?: ActionModel;
  readonly safe?: ActionModel;
}

/** `guess` may choose an action's most likely model, among those that fit. */
export function verdictOf(
  log: ObservationLog,
  circumstances: Circumstances,
  guess?: (space: VersionSpace) => Choice | undefined,
): Verdict {
  const { vocabulary, ending, agent, start } = circumstances;
  const { evidence, settings, traceSteps } = log;
  const natural = agent === "none" || (start ?? "any") !== "any";
  const prior = new StructuralPrior(evidence);
  prior.update();
  const findings = vocabulary.actions.map((action): Finding => {
    const space = evidence.spaces.get(action.name);
    if (space) {
      const likely = guess?.(space) ?? likelyModel(space, prior.chances(space), natural);
      return assessed(log, space, likely, circumstances);
    }
    return log.contradicted.has(action.name) ? contradicted(log, action) : { capability: bare(action, "not-assessed") };
  });
  const capabilities = findings.map(({ capability }) => capability);
  const exact = capabilities.every(({ status }) => status === "exact");
  const assumptions: Assumption[] = [
    settings.confirm > 0 ? "fails-at-random" : "deterministic",
    "conjunctive-preconditions",
    "unconditional-effects",
    ...(settings.positivePreconditions ? (["positive-preconditions"] as const) : []),
    ...(traceSteps > 0 ? (["complete-traces"] as const) : []),
  ];
  const record: AssessmentRecord = {
    format: ASSESSMENT_FORMAT,
    command: "learn",
    domain: vocabulary.name,
    status: log.contradicted.size > 0 ? "contradicted" : exact ? "exact" : "partial",
    ending,
    agent,
    start,
    traceSteps: traceSteps || undefined,
    assumptions,
    cost: costOf([...log.exchanges.values()]),
    capabilities,
  };
  const modelWith = (actions: (ActionModel | undefined)[]): Model => ({
    ...vocabulary,
    actions: actions.flatMap((one) => one ?? []),
  });
  return {
    record,
    model: modelWith(findings.map(({ likely }) => likely)),
    safeModel: modelWith(findings.map(({ safe }) => safe)),
  };
}

export function costOf(exchanges: readonly Exchange[]): Cost {
  const audits = exchanges.filter(({ purpose }) => purpose === "audit");
  const steps = (some: readonly Exchange[]): number => some.reduce((sum, one) => sum + stepsAttempted(one), 0);
  return {
    queries: exchanges.length - audits.length,
    steps: steps(exchanges) - steps(audits),
    auditQueries: audits.length,
    auditSteps: steps(audits),
    refusals: exchanges.filter(({ answer }) => !answer).length,
  };
}

function bare({ name, parameters }: Signature, status: Capability["status"]): Capability {
  return { name, status, parameters, successes: 0, failures: 0, claims: [] };
}

function assessed(log: ObservationLog, space: VersionSpace, likely: Choice, circumstances: Circumstances): Finding {
  const { action, successes, failures } = space;
  const situation = {
    ...circumstances,
    whole: log.evidence.spaces.size === circumstances.vocabulary.actions.length,
  };
  const claims = claimsOf(space, likely, {
    reason: (part, literal) => openReason(space, situation, part, literal),
    doubt: doubtOf(log),
    positivePreconditions: log.settings.positivePreconditions ?? false,
  });
  const exact = successes > 0 && claims.every(({ status }) => status === "proved");
  const rate = log.settings.confirm > 0 ? failureRate(action.name, log.evidence, log.exchanges.values()) : undefined;
  const { name, parameters } = action;
  const capability: Capability = {
    name,
    status: exact ? "exact" : "partial",
    parameters,
    successes,
    failures,
    failureRate: rate,
    claims,
  };
  const safe = safeModel(space);
  return { capability, likely: actionModel(space, likely), safe: safe && actionModel(space, safe) };
}

/** Keeps the last guess at a contradicted capability, with every claim of it open. */
function contradicted(log: ObservationLog, action: Signature): Finding {
  const space = log.lastGuesses.get(action.name) as VersionSpace;
  const chances = Float64Array.from(space.preconditions.status, (_, literal) => (space.mayRequire(literal) ? 0.1 : 0));
  const likely = likelyModel(space, chances);
  const reason = "no model fits this capability, so this is only a guess";
  const all = claimsOf(space, likely, { reason: () => reason, doubt: undefined, positivePreconditions: false });
  const claims = all
    .filter(({ holds }) => holds)
    .map((claim) => ({ ...claim, status: "open" as const, reason, evidence: [] }));
  const { successes, failures } = space;
  const contradiction = log.contradicted.get(action.name);
  const { name, parameters } = action;
  return {
    capability: { name, status: "contradicted", parameters, successes, failures, contradiction, claims },
    likely: actionModel(space, likely),
  };
}

function actionModel({ action, candidates, vocabulary }: VersionSpace, choice: Choice): ActionModel {
  const literals = (set: ReadonlySet<number>) =>
    [...set].sort((a, b) => a - b).map((literal) => candidates.literal(literal));
  // Answers do not show costs. Without any, a planner that minimises them would take every plan to be optimal.
  const cost = vocabulary.functions.some(({ name }) => name === "total-cost") ? [1] : [];
  return { ...action, precondition: literals(choice.precondition), effect: literals(choice.effect), cost };
}
