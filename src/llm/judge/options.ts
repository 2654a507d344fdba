import { z } from "zod";
import { InputError } from "../../core/errors.js";
import { amended, checked, choice, flag, type Given, group, text, toggle, whole } from "../../core/options.js";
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
    method: flag(
      "--method <name>",
      "how to grade",
      choice(["rater", "verifier", "rouge-l", "bleu", "embedding"]).default("rater"),
    ),
    /** A rubric, or the path of one. */
    rubric: flag(
      "--rubric <file>",
      "criteria in JSON, or one in plain text",
      z.custom<string | Partial<Rubric>>().optional(),
    ),
    demonstrations: flag(
      "--demonstrations <file>",
      "a table of labelled items, shown to the judge as examples",
      text.optional(),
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
  models: amended(modelOptions.shape.models, { help: "the judge, or the embedding model; repeat it for a panel" }),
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
  /** For ROUGE-L and BLEU, that name. */
  readonly models: readonly string[];
  readonly repeats: number;
  readonly granularity?: number;
  /** Only a rater and a verifier have one. */
  readonly style?: Style;
  /** The column with each row's own criteria. */
  readonly rowRubric?: string;
  /** The file that they came from. */
  readonly demonstrations?: string;
}

/** A verifier's `scale` is still that of its rubric. */
export async function judgeSettings(options: JudgeOptions): Promise<JudgeSettings> {
  const { method, repeats, demonstrations, prefill, rationale: wanted } = checked(gradingOptions, options);
  if (options.granularity !== undefined && method !== "verifier")
    throw new InputError("--granularity goes with --method verifier");
  const rowRubric = options.columns?.rowRubric;
  const instructed = options.rubric || rowRubric !== undefined || demonstrations !== undefined || repeats !== 1;
  if (method === "embedding") {
    if (instructed) throw new InputError("embedding compares vectors, and takes no rubric, demonstrations or repeats");
    const criteria = [{ name: method, description: "The cosine between the output's embedding and the reference's." }];
    return { method, models: checkedModels(options), repeats, criteria, scale: [-1, 1] };
  }
  if (method === "rouge-l" || method === "bleu") {
    if (options.models?.length || instructed) {
      throw new InputError(`${method} counts words, and takes no model, rubric, demonstrations or repeats`);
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
  const common = {
    method,
    models,
    repeats,
    style: { rationale, prefill, temperature, maxTokens },
    rowRubric,
    demonstrations,
  };
  if (method === "rater") return { ...common, ...(await loadRubric(options.rubric, OVERALL)) };
  return { ...common, ...(await loadRubric(options.rubric, DECOMPOSED)), granularity };
}
