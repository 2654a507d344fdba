import { verdictOf } from "../assess/verdict/verdict.js";
import type { AssessmentRecord } from "../formats/assessment.js";
import { readLearningTask } from "./learn/inputs.js";
import { checkedRun, type LearnOptions, runOptions } from "./learn/options.js";
import { run } from "./learn/run.js";
import type { Models } from "./run.js";

/** The content of `assessment.json`, with the two models as PDDL. */
export interface Assessment extends AssessmentRecord, Models {}

/**
 * Questions an agent and learns its model. Rejects with an `InputError` for bad input, and with an `AgentError`
 * if the agent fails, in which case `out` holds the partial result and `resume` goes on from it.
 */
export async function learn(given: LearnOptions): Promise<Assessment> {
  const options = checkedRun(runOptions, given);
  const task = await readLearningTask(options);
  return run(task, options, {
    command: "learn",
    prepare: async ({ log, strategies, fold }) => ({
      strategies,
      verdict(circumstances, problems) {
        const verdict = verdictOf(log, circumstances);
        return { ...verdict, record: fold?.(verdict.record, problems) ?? verdict.record };
      },
    }),
  });
}
