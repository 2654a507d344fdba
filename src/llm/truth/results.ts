import type { Usage } from "../client/index.js";
import type { RoundTrip } from "./round-trip.js";
import type { ModelScore } from "./scores.js";

export const COMMAND = "llm truth";

/** What `results.json` holds. */
export interface TruthResults {
  readonly format: 1;
  readonly command: typeof COMMAND;
  readonly out: string;
  readonly settings: {
    readonly seed: number;
    /** These two are as they were sent. One that was not sent is NaN, and null in JSON. */
    readonly temperature: number;
    readonly maxTokens: number;
    readonly solverLimit: number;
  };
  readonly scores: readonly ModelScore[];
  readonly usage: Usage;
  readonly trips: readonly RoundTrip[];
}
