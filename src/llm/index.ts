/** The public interface of `agent-assay/llm`. Programs depend on all of it, so nothing here may be removed or narrowed. */
export { type Agreement, agreement } from "./agreement/agreement.js";
export type { AgreementOptions } from "./agreement/options.js";
export { type JudgeOptions, type JudgeResults, judge } from "./judge/index.js";
export { labelledPlans, type PlanItem, type PlansOptions } from "./plans/index.js";
export { type Selection, type SelectOptions, select } from "./select/select.js";
export { type TruthOptions, type TruthResults, truth } from "./truth/index.js";
export { type PowerOptions, type PowerResults, predictivePower } from "./truth/power.js";
export type { AssertionsResult };

import { type AssertionsOptions as AllOptions, assertions as withReview } from "./assertions/assertions.js";
import type { AssertionsResult } from "./assertions/results.js";

/** Editing and grading at the terminal stay with the command. */
export type AssertionsOptions = Omit<AllOptions, "review">;

export const assertions: (options: AssertionsOptions) => Promise<AssertionsResult> = withReview;
