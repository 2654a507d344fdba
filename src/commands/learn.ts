import type { Inference } from "../assess/learn/model-class.js";
import { type Circumstances, type Verdict, verdictOf } from "../assess/verdict/verdict.js";
import type { Problem } from "../core/domain.js";
import { InputError } from "../core/errors.js";
import type { AssessmentRecord } from "../formats/assessment.js";
import { readLearningTask } from "./learn/inputs.js";
import type { NoisyTraces } from "./learn/noisy.js";
import { checkedRun, type LearnOptions, learnOptions } from "./learn/options.js";
import { run } from "./learn/run.js";
import { witnessTraces } from "./learn/traces.js";
import type { Models } from "./run.js";

/** The content of `assessment.json`, with the two models as PDDL. */
export interface Assessment extends AssessmentRecord, Models {}

const loadNoisy = () => import("./learn/noisy.js");

/**
 * Questions an agent and learns its model. Rejects with an `InputError` for bad input, and with an `AgentError`
 * if the agent fails, in which case `out` holds the partial result and `resume` goes on from it.
 */
export async function learn(given: LearnOptions): Promise<Assessment> {
  const options = checkedRun(learnOptions, given);
  if (options.noisy && !options.traces?.length)
    throw new InputError(
      "--noisy is about the states of traces, so it needs --trace. For an unreliable agent, use --confirm",
    );
  const task = await readLearningTask(options);
  return run(task, options, {
    command: "learn",
    async readTraces(log, earlier): Promise<NoisyTraces | undefined> {
      if (!(options.noisy ?? earlier?.noise !== undefined)) return witnessTraces(log, task, options);
      if (log.evidence.modelClass !== "strips")
        throw new InputError("--noisy estimates plain preconditions and effects, so it cannot go with --class adl");
      return (await loadNoisy()).weighTraces(task, options);
    },
    async prepare(inference, noisy) {
      const guided = noisy && task.agent && (await inference.guidedBy?.(noisy.probabilities));
      return {
        strategies: (guided ?? inference).strategies,
        async verdict(circumstances, problems) {
          const verdict = await folded(
            inference,
            verdictOf(inference.log, { ...circumstances, mayAbridge: !noisy }, guided?.describe),
            problems,
          );
          if (noisy) return withNoise(verdict, noisy, circumstances);
          const { record } = verdict;
          const isSuspect = record.status === "contradicted" && !record.modelClass && task.inputs.traces.length > 0;
          const looksNoisy = isSuspect && (await (await loadNoisy()).seemsNoisy(task, record));
          return looksNoisy ? { ...verdict, record: { ...record, looksNoisy } } : verdict;
        },
      };
    },
  });
}

async function folded({ fold }: Inference, verdict: Verdict, problems: readonly Problem[]): Promise<Verdict> {
  return { ...verdict, record: (await fold?.(verdict.record, problems)) ?? verdict.record };
}

/** Once there are answers, the claims rest on those alone. */
async function withNoise(verdict: Verdict, noisy: NoisyTraces, { agent }: Circumstances): Promise<Verdict> {
  const { queries, auditQueries } = verdict.record.cost;
  const isAlone = agent === "none" && queries + auditQueries === 0;
  const result = isAlone ? (await loadNoisy()).noisyVerdict(verdict, noisy) : verdict;
  return { ...result, record: { ...result.record, traceSteps: noisy.steps || undefined, noise: noisy.noise } };
}
