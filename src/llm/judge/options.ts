import { InputError } from "../../core/errors.js";
import { checkWhole } from "../limits.js";
import { checkedModels, type ModelOptions } from "../models.js";
import type { Style } from "./graders/grader.js";
import { LETTERS } from "./graders/verifier.js";
import type { Columns } from "./items.js";
import { DECOMPOSED, loadRubric, OVERALL, type Rubric } from "./rubric.js";

const METHODS = ["rater", "verifier", "rouge-l", "bleu"] as const;
export type Method = (typeof METHODS)[number];

export interface JudgeOptions extends ModelOptions {
  /** JSON Lines, CSV or TSV. */
  readonly file: string;
  readonly columns?: Columns;
  /** By default `rater`. */
  readonly method?: Method;
  /** Or the path of one. */
  readonly rubric?: string | Partial<Rubric>;
  /** K, by default 1. */
  readonly repeats?: number;
  /** G, a verifier's number of score letters. By default 20. */
  readonly granularity?: number;
  /** Whether the model gives reasons first. By default it does, unless there is a prefill. */
  readonly rationale?: boolean;
  /** Starts each reply with the opening tag, for a small model on a server that continues replies. */
  readonly prefill?: boolean;
  /** By default a folder under `assay-out`, named after the file. */
  readonly out?: string;
}

export interface JudgeSettings extends Rubric {
  readonly method: Method;
  /** For a baseline, its name. */
  readonly models: readonly string[];
  readonly repeats: number;
  readonly granularity?: number;
  /** A baseline has none. */
  readonly style?: Style;
}

export async function judgeSettings(options: JudgeOptions): Promise<JudgeSettings> {
  const { method = "rater", repeats = 1, prefill = false } = options;
  if (!METHODS.includes(method)) throw new InputError(`--method must be one of ${METHODS.join(", ")}`);
  if (options.granularity !== undefined && method !== "verifier")
    throw new InputError("--granularity goes with --method verifier");
  if (method === "rouge-l" || method === "bleu") {
    if (options.models?.length || options.rubric || repeats !== 1) {
      throw new InputError(`${method} counts words, and takes no model, rubric or repeats`);
    }
    return {
      method,
      models: [method],
      repeats,
      criteria: [{ name: method, description: "Words shared with the reference." }],
      scale: [0, 1],
    };
  }
  const models = checkedModels(options);
  checkWhole("--repeats", repeats, 1, 100);
  checkWhole("--granularity", options.granularity, 2, LETTERS.length);
  const rationale = !prefill && (options.rationale ?? true);
  // Repeats of a greedy reply would all be the same.
  const {
    temperature = repeats > 1 ? 1 : 0,
    maxTokens = rationale ? 2048 : 32,
    granularity = LETTERS.length,
  } = options;
  const common = { method, models, repeats, style: { rationale, prefill, temperature, maxTokens } };
  if (method === "rater") return { ...common, ...(await loadRubric(options.rubric, OVERALL)) };
  return { ...common, ...(await loadRubric(options.rubric, DECOMPOSED)), scale: [0, 1], granularity };
}
