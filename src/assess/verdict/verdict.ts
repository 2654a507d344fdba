/** Turns a log into what users get: the claims with their evidence, the most likely model and the safe one. */
import { type Exchange, stepsAttempted } from "../../agents/exchange.js";
import type { Domain } from "../../core/domain.js";
import type { ActionModel, Model } from "../../core/model.js";
import { produce } from "../../core/produce.js";
import type { Signature, Vocabulary } from "../../core/vocabulary.js";
import type { Description, HypothesisSpace, Situation } from "../../evidence/hypothesis-space.js";
import type { ObservationLog } from "../../evidence/log.js";
import {
  ASSESSMENT_FORMAT,
  type AssessmentRecord,
  type Assumption,
  type Capability,
  type Cost,
} from "../../formats/assessment.js";
import { isIdle } from "../../formats/audit.js";
import { withAudit } from "./audit.js";
import { failureRate } from "./failure-rate.js";

const INDIRECT = "it follows from a precondition that is only likely";

export interface Verdict {
  readonly record: AssessmentRecord;
  readonly model: Model;
  readonly safeModel: Model;
  /** In place of the two, for a class whose models are not conjunctions. */
  readonly domain?: Domain;
}

export interface Circumstances extends Pick<AssessmentRecord, "ending" | "agent" | "start"> {
  /** With the actions that were not assessed, too. */
  readonly vocabulary: Vocabulary;
  /** The actions whose audit is not finished. Left out if the run could have no audit. */
  readonly unaudited?: ReadonlySet<string>;
  readonly mayAbridge?: Situation["mayAbridge"];
}

/** `describe` may choose another of the models that fit, as the guess at an action. */
export function verdictOf(
  log: ObservationLog,
  circumstances: Circumstances,
  describe?: (action: string, situation: Situation) => Description | undefined,
): Verdict {
  const { vocabulary, ending, agent, start, mayAbridge } = circumstances;
  const { evidence, settings, traceSteps, doubt } = log;
  const whole = evidence.vocabulary.actions.length === vocabulary.actions.length;
  const situation = { ending, agent, start, whole, doubt, chance: log.chance, mayAbridge };
  const findings = vocabulary.actions.map((action): Description => {
    const { name } = action;
    if (evidence.covers(name)) return assessed(log, describe?.(name, situation) ?? evidence.describe(name, situation));
    return log.contradicted.has(name) ? contradicted(log, name) : { capability: bare(action, "not-assessed") };
  });
  const capabilities = findings.map(({ capability }) => capability).map(withAudit(log, circumstances.unaudited));
  const best = evidence.modelClass === "strips" ? "exact" : "tested";
  const settled = capabilities.every(({ status }) => status === best);
  const exchanges = [...log.exchanges.values()];
  const episodic = best === "exact" && exchanges.some(({ answer }) => answer?.ended);
  const assumptions: Assumption[] = [
    settings.confirm > 0 ? "fails-at-random" : "deterministic",
    ...evidence.premises,
    ...(settings.positivePreconditions ? (["positive-preconditions"] as const) : []),
    ...(traceSteps > 0 ? ([log.partial.isEmpty ? "complete-traces" : "partial-traces"] as const) : []),
    ...(episodic ? (["episode-goes-on"] as const) : []),
  ];
  const record: AssessmentRecord = {
    format: ASSESSMENT_FORMAT,
    command: "learn",
    domain: vocabulary.name,
    ...(best === "tested" && { modelClass: evidence.modelClass }),
    status: log.contradicted.size > 0 ? "contradicted" : settled ? best : "partial",
    ending,
    agent,
    start,
    traceSteps: traceSteps || undefined,
    assumptions,
    cost: costOf(exchanges),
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
    ...(best === "tested" && { domain: { ...vocabulary, actions: findings.flatMap(({ action }) => action ?? []) } }),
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

/** Where failures may be chance, no claim is proved with the help of one, however indirectly. */
function doubted(log: ObservationLog, capability: Capability): Capability {
  const { doubt } = log;
  if (doubt === undefined) return capability;
  return produce(capability, (draft) => {
    for (const claim of draft.claims) {
      if (claim.status !== "proved" || !log.restsOnFailure(claim.evidence)) continue;
      [claim.status, claim.reason, draft.status] = ["likely", INDIRECT, "partial"];
    }
    const { unlisted } = draft;
    if (unlisted && log.restsOnFailure(unlisted.evidence)) {
      draft.unlisted = { proved: 0, open: unlisted.open + unlisted.proved, evidence: [] };
      draft.status = "partial";
    }
  });
}

function assessed(log: ObservationLog, { capability: described, ...models }: Description): Description {
  const { claims, ...head } = doubted(log, described);
  const notes = {
    ...(log.settings.confirm > 0 && { failureRate: failureRate(head.name, log.evidence, log.exchanges.values()) }),
    ...(isIdle(described) && { idle: true }),
  };
  return { capability: { ...head, ...notes, claims }, ...models };
}

function contradicted(log: ObservationLog, action: string): Description {
  const { capability, safe: _, ...models } = (log.lastGuesses.get(action) as HypothesisSpace).guess(action);
  const { claims, ...head } = capability;
  return { capability: { ...head, contradiction: log.contradicted.get(action), claims }, ...models };
}
