import { type Exchange, failedStep } from "../../agents/exchange.js";
import { wilson } from "../../core/statistics.js";
import type { HypothesisSpace } from "../../evidence/hypothesis-space.js";
import type { FailureRate } from "../../formats/assessment.js";

/** Counts only the attempts that the evidence says must succeed. */
export function failureRate(
  action: string,
  evidence: HypothesisSpace,
  exchanges: Iterable<Exchange>,
): FailureRate | undefined {
  let [successes, failures] = [0, 0];
  for (const { query, answer } of exchanges) {
    if (!answer) continue;
    successes += query.plan.slice(0, answer.executed).filter(([name]) => name === action).length;
    const failed = failedStep(query, answer);
    if (failed?.[0] === action && evidence.runs(failed, answer.state, query.objects)) failures++;
  }
  const attempts = successes + failures;
  return attempts === 0
    ? undefined
    : { failures, attempts, rate: failures / attempts, interval: wilson(failures, attempts) };
}
