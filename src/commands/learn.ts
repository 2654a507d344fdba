import { join } from "node:path";
import type { Interview } from "../agents/exchange.js";
import { openInterview } from "../agents/index.js";
import type { AssessmentRecord, Ending } from "../assess/assessment.js";
import { Casebook } from "../assess/casebook/casebook.js";
import { conclude, Learner, type LearnerSettings } from "../assess/learn/learner.js";
import { costOf, verdictOf } from "../assess/verdict/verdict.js";
import { AgentError, InputError } from "../core/errors.js";
import { modelText, safeModelText } from "../folder/annotate.js";
import { FILES } from "../folder/layout.js";
import { assessmentText, checkUnused, writeFiles, writeInputs } from "../folder/write.js";
import { readSetting, type Setting } from "./learn/inputs.js";
import { checkOptions, DEFAULTS, type LearnOptions } from "./learn/options.js";

/** The content of `assessment.json`, with the two models as PDDL. */
export interface Assessment extends AssessmentRecord {
  /** The most likely model. */
  readonly model: string;
  /** Any plan that is valid in it runs on the agent as predicted. */
  readonly safeModel: string;
}

/**
 * Questions an agent and learns its model. Rejects with an `InputError` for bad input, and with an `AgentError`
 * if the agent fails, in which case `out` holds the partial result and `resume` goes on from it.
 */
export async function learn(options: LearnOptions): Promise<Assessment> {
  checkOptions(options);
  const { out, resume = false, confirm = 0, positivePreconditions, signal } = options;
  const setting = await readSetting(options);
  const { vocabulary, agent } = setting;
  const casebook = new Casebook(setting.assessed, { confirm, positivePreconditions });
  if (out !== undefined) checkUnused(out);
  const journal = out === undefined ? undefined : { path: join(out, FILES.journal), resume };
  const interview = await openInterview({ ...options, agent, vocabulary, journal });
  try {
    if (confirm === 0 && interview.exchanges.some(({ purpose }) => purpose === "confirm")) {
      throw new InputError(
        `${journal?.path}: this run used --confirm, so its single failures prove nothing; give --confirm again`,
      );
    }
    const inputs = out === undefined ? undefined : await writeInputs(out, setting.inputs);
    let [ending, failure]: [Ending, unknown] = ["done", undefined];
    try {
      ending = await question(interview, casebook, setting, options);
    } catch (error) {
      if (!(error instanceof AgentError || (signal?.aborted && error === signal.reason))) throw error;
      [ending, failure] = [error instanceof AgentError ? "agent-failed" : "interrupted", error];
      await conclude(casebook, interview.exchanges);
    }
    const verdict = verdictOf(casebook, { vocabulary, ending, agent: setting.kind });
    const { record } = verdict;
    const [model, safeModel] = [modelText(verdict.model, record), safeModelText(verdict.safeModel, record)];
    if (out !== undefined) {
      const assessment = assessmentText({ ...record, inputs });
      await writeFiles(out, { [FILES.model]: model, [FILES.safeModel]: safeModel, [FILES.assessment]: assessment });
    }
    if (ending === "agent-failed" || ending === "interrupted") throw failure;
    return { ...record, model, safeModel };
  } finally {
    await interview.close();
  }
}

function question(
  interview: Interview,
  casebook: Casebook,
  { universes }: Setting,
  options: LearnOptions,
): Promise<Ending> {
  const settings: LearnerSettings = {
    universes,
    minimize: options.minimize ?? "queries",
    maxPlanLength: options.maxPlanLength ?? DEFAULTS.maxPlanLength,
    searchLimit: options.searchLimit ?? DEFAULTS.searchLimit,
    seed: options.seed ?? 0,
    audit: options.audit,
  };
  return new Learner(casebook, settings).run(interview, (purpose) => {
    if (!options.onProgress) return;
    const { queries, auditQueries, steps, auditSteps } = costOf(interview.exchanges);
    const phase = purpose === "audit" ? "auditing" : "learning";
    options.onProgress({
      phase,
      queries: queries + auditQueries,
      steps: steps + auditSteps,
      settled: casebook.evidence.settled,
    });
  });
}
