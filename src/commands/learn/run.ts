/** One assessment from its traces to its output folder, as `learn` and `drift` share it. */
import { type Interview, type Purpose, stepsAttempted } from "../../agents/exchange.js";
import { openInterview } from "../../agents/index.js";
import { checkHints, withRepeats } from "../../assess/hints.js";
import { conclude, Learner, type Supervisor } from "../../assess/learn/learner.js";
import type { Inference, ModelClass } from "../../assess/learn/model-class.js";
import type { Strategies, StrategySettings } from "../../assess/strategy/strategy.js";
import type { Circumstances, Verdict } from "../../assess/verdict/verdict.js";
import type { Problem } from "../../core/domain.js";
import { InputError } from "../../core/errors.js";
import type { ObservationLog } from "../../evidence/log.js";
import type { AssessmentRecord, Ending, ModelClassName, Start, StoredRecord } from "../../formats/assessment.js";
import { type Models, modelTexts, NOBODY, Run } from "../run.js";
import type { LearningTask } from "./inputs.js";
import type { CheckedRunOptions, Progress } from "./options.js";
import { checkResumable } from "./resume.js";
import { fittedToSystem, type Setting } from "./system.js";
import { witnessTraces } from "./traces.js";

/** A run loads only the class that it uses. */
export const CLASSES: Record<ModelClassName, () => Promise<ModelClass>> = {
  strips: async () => (await import("../../assess/strips/index.js")).strips,
  adl: async () => (await import("../../assess/adl/index.js")).adl,
};

type Judged<Record> = Verdict & { readonly record: Record };

/** What is particular to a command. */
export interface Method<Record extends AssessmentRecord, Traces = void> {
  readonly command: AssessmentRecord["command"];
  /** In place of feeding the traces to the log. `earlier` is the record of the run that is resumed. */
  readTraces?(log: ObservationLog, earlier: StoredRecord | undefined): Promise<Traces | undefined>;
  /** Called once the log holds the traces, and before any query. `traces` is what `readTraces` gave. */
  prepare(
    inference: Inference,
    traces?: Traces,
  ): Promise<{
    readonly strategies: Strategies;
    /** Asks in place of the learner. The log takes in its answers afterwards. */
    readonly questioner?: (interview: Interview) => Pick<Learner, "run"> & { readonly start?: Start };
    /** Asks more once the learner has ended. Gives the ending, if a budget cuts that short. */
    readonly afterwards?: (
      interview: Interview,
      start: Start | undefined,
      onRound: (purpose: Purpose) => void,
    ) => Promise<Ending | undefined>;
    /** Given the task as it is in the end, since a system may supply the initial state. */
    readonly supervisor?: (task: LearningTask) => Supervisor;
    /** Called with the verdict, before the reports are written. */
    readonly finish?: (verdict: Verdict) => Promise<void>;
    readonly verdict: (
      circumstances: Circumstances,
      problems: readonly Problem[],
    ) => Judged<Record> | Promise<Judged<Record>>;
  }>;
}

export async function run<Record extends AssessmentRecord, Traces = void>(
  task: LearningTask,
  options: CheckedRunOptions,
  method: Method<Record, Traces>,
): Promise<Record & Models> {
  const { out, resume, confirm, positivePreconditions } = options;
  const { vocabulary, agent } = task;
  const lifecycle = new Run(options);
  const earlier =
    out !== undefined && resume
      ? await checkResumable(out, method.command, task.inputs.traces, options.modelClass)
      : undefined;
  const modelClass = await CLASSES[options.modelClass ?? earlier?.modelClass ?? "strips"]();
  const inference = modelClass(task.assessed, { confirm, positivePreconditions });
  const { log } = inference;
  const traces = await (method.readTraces?.(log, earlier) ?? witnessTraces(log, task, options));
  const { strategies, questioner, afterwards, supervisor, verdict, finish } = await method.prepare(inference, traces);
  const { journal } = lifecycle;
  const interview = await openInterview({ ...options, agent: agent ?? NOBODY, vocabulary, journal });
  try {
    if (confirm === 0 && interview.exchanges.some(({ purpose }) => purpose === "confirm")) {
      throw new InputError(
        `${journal?.path}: this run used --confirm, so its single failures prove nothing; give --confirm again`,
      );
    }
    const given = { task, options };
    const fitted = (await lifecycle.attempt(() => fittedToSystem(given, interview, earlier?.start))) ?? given;
    await lifecycle.begin(fitted.task.inputs);
    const tested = new Set(earlier?.capabilities.flatMap(({ name, status }) => (status === "tested" ? name : [])));
    const steering = supervisor?.(fitted.task);
    const learner =
      agent &&
      (questioner?.(interview) ?? new Learner(log, strategies, { ...settingsOf(fitted), tested }, interview, steering));
    const progressOf = progressMeter(log, interview);
    const onRound = (purpose: Purpose): void => options.onProgress?.(progressOf(purpose));
    const ended = await lifecycle.attempt(async () => {
      const ask = async () => learner?.run(onRound);
      const ending = await (questioner ? ask() : withRepeats(ask, interview, options.maxPlanLength));
      return (ending && (await afterwards?.(interview, learner?.start, onRound))) ?? ending;
    });
    if (!ended || questioner || afterwards) await conclude(log, interview.exchanges);
    const ending = lifecycle.failure?.ending ?? ended ?? "done";
    const unaudited = learner instanceof Learner ? learner.unaudited() : undefined;
    const circumstances = { vocabulary, ending, agent: task.kind, start: learner?.start, unaudited };
    const result = await verdict(circumstances, fitted.task.problems);
    await finish?.(result);
    const hints = checkHints(interview.exchanges);
    return await lifecycle.finish({ ...result.record, ...(hints.length > 0 && { hints }) }, modelTexts(result));
  } finally {
    await interview.close();
  }
}

function settingsOf({ task: { pools, explorable }, options }: Setting): StrategySettings {
  return { ...options, pools, problems: explorable, audit: options.audit };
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
