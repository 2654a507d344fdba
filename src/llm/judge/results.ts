import type { Usage } from "../client/index.js";
import type { JudgeSettings } from "./options.js";
import type { Row } from "./rows.js";
import type { Summary } from "./summary.js";

export const COMMAND = "llm judge";

/** What `results.json` holds. */
export interface JudgeResults {
  readonly format: 1;
  readonly command: typeof COMMAND;
  readonly file: string;
  readonly out: string;
  readonly settings: JudgeSettings;
  /** Who made the labels, as the file says. Those of `validator` are exact. */
  readonly labelledBy: readonly string[];
  readonly summary: Summary;
  /** ROUGE-L and BLEU have none. */
  readonly usage?: Usage;
  /** What was passed over in the file. */
  readonly notes: readonly string[];
  readonly rows: readonly Row[];
}
