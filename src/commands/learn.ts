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
  return run(await readLearningTask(options), options, {
    command: "learn",
    prepare: async ({ log, strategies }) => ({ strategies, verdict: (circumstances) => verdictOf(log, circumstances) }),
  });
}
