import { z } from "zod";
import { InputError } from "../../core/errors.js";
import { amended, checked, choice, flag, type Given, group, toggle, whole } from "../../core/options.js";
import type { ClientOptions } from "../client/types.js";
import { checkedModels } from "../models.js";
import { DEFAULT_MAX_TOKENS, modelOptions, outOption } from "../options.js";
import type { Style } from "./graders/grader.js";
import { LETTERS } from "./graders/verifier.js";
import type { Columns } from "./items.js";
import { DECOMPOSED, loadRubric, OVERALL, type Rubric } from "./rubric.js";

/** Enough for a score with no rationale. */
const SCORE_TOKENS = 32;

const gradingOptions = z.object(
  group("Grading:", {
    method: flag("--method <name>", "how to grade", choice(["rater", "verifier", "rouge-l", "bleu"]).default("rater")),
    /** A rubric, or the path of one. */
    rubric: flag(
      "--rubric <file>",
      "criteria in JSON, or one in plain text",
      z.custom<string | Partial<Rubric>>().optional(),
    ),
    repeats: flag("--repeats <k>", "ask each question k times", whole(1, 100).default(1)),
    granularity: flag(
      "--granularity <g>",
      `the verifier's number of score letters (default: ${LETTERS.length})`,
      whole(2, LETTERS.length).optional(),
    ),
    rationale: flag("--no-rationale", "ask for the score alone", toggle.default(true)),
    /** It needs a server that continues replies. */
    prefill: flag(
      "--prefill",
      "start each reply with the score's tag, for small models; implies --no-rationale",
      toggle.default(false),
    ),
  }),
);

export type Method = z.output<typeof gradingOptions>["method"];

export const judgeOptions = z.object({
  ...gradingOptions.shape,
  ...modelOptions.shape,
  models: amended(modelOptions.shape.models, { help: "the judge; repeat it for a panel" }),
  temperature: amended(modelOptions.shape.temperature, { help: "for sampling (default: 0, or 1 with repeats)" }),
  maxTokens: amended(modelOptions.shape.maxTokens, {
    help: `for one reply (default: ${DEFAULT_MAX_TOKENS}, or ${SCORE_TOKENS} without a rationale)`,
  }),
  ...outOption,
});

/** `assay llm judge --help` describes the other options. */
export interface JudgeOptions extends Given<typeof judgeOptions>, Pick<ClientOptions, "signal" | "onProgress"> {
  /** JSON Lines, CSV or TSV. */
  readonly file: string;
  readonly columns?: Columns;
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
  const { method, repeats, prefill, rationale: wanted } = checked(gradingOptions, options);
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
  const rationale = !prefill && wanted;
  // Repeats of a greedy reply would all be the same.
  const {
    temperature = repeats > 1 ? 1 : 0,
    maxTokens = rationale ? DEFAULT_MAX_TOKENS : SCORE_TOKENS,
    granularity = LETTERS.length,
  } = options;
  const common = { method, models, repeats, style: { rationale, prefill, temperature, maxTokens } };
  if (method === "rater") return { ...common, ...(await loadRubric(options.rubric, OVERALL)) };
  return { ...common, ...(await loadRubric(options.rubric, DECOMPOSED)), scale: [0, 1], granularity };
}
