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
    /** Whether names had English meanings, and the file that they came from if they were not built in. */
    readonly meanings?: boolean;
    readonly glossary?: string;
    /** The number of generated examples in each prompt, and the file with further ones. */
    readonly shots?: number;
    readonly examples?: string;
  };
  readonly scores: readonly ModelScore[];
  readonly usage: Usage;
  readonly trips: readonly RoundTrip[];
}
