/** One assessment from its traces to its output folder, as `learn` and `drift` share it. */
import { join } from "node:path";
import { type Agent, Refusal } from "../../agents/agent.js";
import { type Interview, type Purpose, stepsAttempted } from "../../agents/exchange.js";
import { openInterview } from "../../agents/index.js";
import { conclude, Learner, type LearnerSettings } from "../../assess/learn/learner.js";
import type { Inference } from "../../assess/learn/model-class.js";
import type { Strategies } from "../../assess/strategy/strategy.js";
import { strips } from "../../assess/strips/index.js";
import type { Circumstances, Verdict } from "../../assess/verdict/verdict.js";
import { AgentError, InputError } from "../../core/errors.js";
import type { ObservationLog } from "../../evidence/log.js";
import { FILES } from "../../folder/layout.js";
import { checkUnused, writeInputs } from "../../folder/write.js";
import type { AssessmentRecord, Ending } from "../../formats/assessment.js";
import { readTraces, type TraceStep } from "../../traces/index.js";
import { type Models, preloadReports, store } from "../store.js";
import type { Setting } from "./inputs.js";
import { DEFAULTS, type Progress, type RunOptions } from "./options.js";
import { checkResumable } from "./resume.js";

/** What is particular to a command. */
export interface Method<Record extends AssessmentRecord> {
  readonly command: AssessmentRecord["command"];
  onStep?(step: TraceStep): void;
  /** Called once the log holds the traces, and before any query. */
  prepare(inference: Inference): Promise<{
    readonly strategies: Strategies;
    readonly verdict: (circumstances: Circumstances) => Verdict & { readonly record: Record };
  }>;
}

/** A run on traces alone keeps a journal all the same, so that `resume` can go on with an agent. */
const NOBODY: Agent = { execute: () => Promise.reject(new Refusal("there is no agent")) };

export async function run<Record extends AssessmentRecord>(
  setting: Setting,
  options: RunOptions,
  method: Method<Record>,
): Promise<Record & Models> {
  const { out, resume = false, confirm = 0, positivePreconditions, signal } = options;
  const { vocabulary, agent } = setting;
  const inference = strips(setting.assessed, { confirm, positivePreconditions });
  const { log } = inference;
  if (out !== undefined) checkUnused(out);
  if (out !== undefined && resume) await checkResumable(out, method.command, setting.inputs.traces);
  for await (const seen of readTraces(setting.inputs.traces, vocabulary, setting.problems, options.onWarning)) {
    signal?.throwIfAborted();
    const { before, step, after, trace, index } = seen;
    log.witness({ before, steps: [step], after, source: { trace, step: index } });
    method.onStep?.(seen);
  }
  const { strategies, verdict } = await method.prepare(inference);
  const journal = out === undefined ? undefined : { path: join(out, FILES.journal), resume };
  const interview = await openInterview({ ...options, agent: agent ?? NOBODY, vocabulary, journal });
  try {
    if (confirm === 0 && interview.exchanges.some(({ purpose }) => purpose === "confirm")) {
      throw new InputError(
        `${journal?.path}: this run used --confirm, so its single failures prove nothing; give --confirm again`,
      );
    }
    const folder = out === undefined ? undefined : { out, inputs: await writeInputs(out, setting.inputs) };
    if (folder) preloadReports();
    let [ending, failure]: [Ending, unknown] = ["done", undefined];
    const learner = agent && new Learner(log, strategies, settingsOf(setting, options), interview);
    const progressOf = progressMeter(log, interview);
    try {
      if (learner) ending = await learner.run((purpose) => options.onProgress?.(progressOf(purpose)));
      else await conclude(log, interview.exchanges);
    } catch (error) {
      if (!(error instanceof AgentError || (signal?.aborted && error === signal.reason))) throw error;
      [ending, failure] = [error instanceof AgentError ? "agent-failed" : "interrupted", error];
      await conclude(log, interview.exchanges);
    }
    const assessment = await store(verdict({ vocabulary, ending, agent: setting.kind, start: learner?.start }), folder);
    if (ending === "agent-failed" || ending === "interrupted") throw failure;
    return assessment;
  } finally {
    await interview.close();
  }
}

function settingsOf({ pools, explorable }: Setting, options: RunOptions): LearnerSettings {
  return {
    pools,
    problems: explorable,
    start: options.start ?? "any",
    minimize: options.minimize ?? "queries",
    maxPlanLength: options.maxPlanLength ?? DEFAULTS.maxPlanLength,
    searchLimit: options.searchLimit ?? DEFAULTS.searchLimit,
    exploreLimit: options.exploreLimit ?? DEFAULTS.exploreLimit,
    seed: options.seed ?? 0,
    audit: options.audit,
    onWarning: options.onWarning,
  };
}

/** Counts each answer once, however often it is asked. */
function progressMeter(log: ObservationLog, interview: Interview): (purpose: Purpose) => Progress {
  let [queries, steps] = [0, 0];
  return (purpose) => {
    const { exchanges } = interview;
    while (queries < exchanges.length) steps += stepsAttempted(exchanges[queries++]);
    return { phase: purpose === "audit" ? "auditing" : "learning", queries, steps, settled: log.evidence.settled };
  };
}
