import type { DiscoverySource, OpenInterview } from "../agents/index.js";
import { atomText, type Step } from "../core/atom.js";
import type { Domain, Problem } from "../core/domain.js";
import type { Given } from "../core/options.js";
import { checkPlan, findPlan, type SearchOptions } from "../planning/index.js";
import { type AgentOption, agentOfModel, agentSource } from "./agent.js";
import { loadProblem } from "./model-file.js";
import { type Execution, Trial } from "./plan/execute.js";
import type { planOptions } from "./plan/options.js";
import {
  type Guarantee,
  guaranteeOf,
  loadTrusted,
  type ModelStatus,
  requireRules,
  type TrustedModel,
  trustedFor,
} from "./plan/trust.js";

/** `assay plan --help` describes the other options. */
export interface PlanOptions extends Given<typeof planOptions>, Pick<SearchOptions, "signal" | "onProgress"> {
  /** Each is the path of a PDDL file or an output folder, or the name of a bundled domain. */
  readonly model: string;
  readonly problem: string;
  /** Carries out the plan, if one is found. For a discovered model, it does so through `reach`. */
  readonly agent?: AgentOption | DiscoverySource;
  /** Given the plan before the agent is, so that the agent's failure does not lose it. */
  readonly onPlan?: (found: FoundPlan) => void;
  /** Told of trouble that the run survives, such as the loss of one replica. */
  readonly onWarning?: (message: string) => void;
}

interface Searched {
  readonly modelStatus: ModelStatus;
  /** How many states the search expanded. */
  readonly expanded: number;
}

export interface FoundPlan extends Searched {
  readonly status: "solved";
  readonly plan: readonly Step[];
  readonly cost: number;
  /** Set if the problem has a metric and the model is learned, so that `cost` only counts the steps. */
  readonly costsUnknown?: true;
  /** Only for a learned model. */
  readonly guarantee?: Guarantee;
  readonly execution?: Execution;
}

/** The model has no plan. That is `not-observed` unless the model is known to allow all that the agent can do. */
export interface NoPlan extends Searched {
  readonly status: "unsolvable" | "not-observed";
  /** A cost that the problem gives no value, if steps were ruled out by one. */
  readonly missingValue?: string;
}

export interface GaveUp extends Searched {
  readonly status: "gave-up";
  readonly limit: "time" | "memory";
}

export type PlanResult = FoundPlan | NoPlan | GaveUp;

/** Looks for a plan in a model and, given an agent, has it carry the plan out. */
export async function plan(options: PlanOptions): Promise<PlanResult> {
  const model = await loadTrusted(options.model, options.onWarning);
  const { domain } = model;
  const problem = await loadProblem(options.problem, domain, options.model, options.onWarning);
  const trusted = await trustedFor(model, problem);
  requireRules(trusted, problem);
  // Before the search, so that a mistake in the agent's options does not wait for it.
  const interview = options.agent && (await connect(agentOfModel(options.agent, trusted.source), domain, options));
  try {
    const result = await search(trusted, problem, options);
    if (result.status !== "solved") return result;
    options.onPlan?.(result);
    if (!interview) return result;
    const execution = await new Trial(interview, domain, problem, result.plan).run();
    const refuted = execution.status === "departed" && result.guarantee?.status === "guaranteed";
    return { ...result, execution, ...(refuted && { guarantee: { status: "unknown", obstacle: "refuted" } }) };
  } finally {
    await interview?.close();
  }
}

/** The transports take longer to load than a small task takes to solve. */
async function connect(agent: AgentOption, vocabulary: Domain, options: PlanOptions): Promise<OpenInterview> {
  const { openInterview } = await import("../agents/index.js");
  const { timeout, signal, onWarning } = options;
  return openInterview({
    agent: await agentSource(agent, vocabulary, onWarning),
    vocabulary,
    timeout,
    signal,
    onWarning,
  });
}

async function search(trusted: TrustedModel, problem: Problem, options: PlanOptions): Promise<PlanResult> {
  const { optimal, timeLimit, memoryLimit, signal, onProgress } = options;
  const result = await findPlan(trusted.domain, problem, { optimal, timeLimit, memoryLimit, signal, onProgress });
  const modelStatus = trusted.status;
  if (result.status === "gave-up") return { ...result, modelStatus };
  if (result.status === "unsolvable") {
    const status = modelStatus === "given" || modelStatus === "exact" ? "unsolvable" : "not-observed";
    const missingValue = result.missingValue && atomText(result.missingValue);
    return { status, missingValue, expanded: result.expanded, modelStatus };
  }
  const check = checkPlan(trusted.domain, problem, result.plan);
  if (!check.valid) throw new Error(`the planner's own plan is not valid: ${JSON.stringify(check)}`);
  const costsUnknown = (problem.minimizesCost && modelStatus !== "given") || undefined;
  return { ...result, costsUnknown, modelStatus, guarantee: guaranteeOf(trusted, problem, result.plan) };
}
