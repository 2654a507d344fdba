import type { Problem } from "../../core/domain.js";
import type { Vocabulary } from "../../core/vocabulary.js";
import type { Description, Situation } from "../../evidence/hypothesis-space.js";
import type { Probabilities } from "../../evidence/likelihood/fit.js";
import type { LogSettings, ObservationLog } from "../../evidence/log.js";
import type { Observation } from "../../evidence/observation.js";
import type { AssessmentRecord } from "../../formats/assessment.js";
import type { Comparison, DriftQuestion } from "../drift/comparison.js";
import type { Focus } from "../strategy/focus.js";
import type { Strategies } from "../strategy/strategy.js";

/** A run that something other than evidence steers. */
export interface Guided {
  readonly strategies: Strategies;
  /** Call it only once the questions have ended. Undefined if the guide knows nothing of the action. */
  describe(action: string, situation: Situation): Description | undefined;
}

/**
 * An observation log over one hypothesis space, with the parts that know how that space represents its models.
 * Those that only some runs need are asynchronous, so that their code can load when they are called.
 */
export interface Inference {
  readonly log: ObservationLog;
  readonly strategies: Strategies;
  /** Call it once the log holds the traces, and before any query. */
  compare(question: DriftQuestion): Promise<Comparison>;
  /** For a class that can bound what is open. `question` has the model to guess from, if there is one. */
  focus?(question: DriftQuestion | undefined, earlier: readonly Observation[]): Promise<Focus>;
  /** For a class that can take a hint from noisy traces. */
  guidedBy?(expected: ReadonlyMap<string, Probabilities>): Promise<Guided>;
  /** The record with the open claims marked that make no difference in any state reachable from these problems. */
  fold?(record: AssessmentRecord, problems: readonly Problem[]): Promise<AssessmentRecord>;
}

/** `vocabulary` lists only the actions to assess. */
export type ModelClass = (vocabulary: Vocabulary, settings: LogSettings) => Inference;
