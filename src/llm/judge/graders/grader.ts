import type { Outcome } from "../../client/index.js";
import type { Demonstration } from "../demonstrations.js";
import type { Item } from "../items.js";
import type { Criterion } from "../rubric.js";

/** One look at one output, or at two side by side. */
export interface Question {
  readonly item: Item;
  /** In the order in which they are shown. */
  readonly outputs: readonly string[];
  readonly model: string;
  readonly criterion: Criterion;
  readonly repeat: number;
  readonly demonstrations: readonly Demonstration[];
}

export interface Grade {
  /** One for each output shown. */
  readonly scores: readonly number[];
  readonly rationale?: string;
  /** For a verifier: the probability that fell on score tokens, before renormalising. Of two, the lower. */
  readonly mass?: number;
}

export type Grader = (question: Question) => Promise<Outcome<Grade>>;

export interface Style {
  /** Whether the model gives reasons before its score. */
  readonly rationale: boolean;
  /** Whether we start the reply for it, with the opening tag. */
  readonly prefill: boolean;
  /** In the results, these two are as they were sent. One that was not sent is NaN, and null in JSON. */
  readonly temperature: number;
  readonly maxTokens: number;
}
