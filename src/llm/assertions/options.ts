import { z } from "zod";
import { amended, flag, type Given, group, text, texts, whole } from "../../core/options.js";
import { outOption } from "../options.js";
import { DEFAULT_LIMITS, selectOptions } from "../select/options.js";

/** For a reason in a sentence, and a yes or a no. */
export const VERDICT_TOKENS = 512;

const columnOptions = z.object(
  group("Columns:", {
    output: flag("--output <column>", "default: output or response", text.optional()),
    input: flag("--input <column>", "default: input or prompt, if there is one", text.optional()),
    label: flag(
      "--label <column>",
      "grades such as good and bad (default: label or grade, if there is one)",
      text.optional(),
    ),
  }),
);

export type Columns = Given<typeof columnOptions>;

const { method, alpha, tau, timeLimit } = selectOptions.shape;

/** Those of the server are apart, since they count only if a model is named. */
export const assertionsOptions = z.object({
  prompts: flag("--prompt <files...>", "the versions of the prompt, oldest first", texts.optional()),
  criteria: flag(
    "--criteria <file>",
    "the criteria to use, and to save changes in (default: criteria.json in --out)",
    text.optional(),
  ),
  candidates: flag("--candidates <n>", "assertions to ask for, for each criterion", whole(1, 10).default(3)),
  ...columnOptions.shape,
  ...group("Selection:", {
    method: method.default("sub"),
    alpha: amended(alpha, { help: `the least coverage (default: ${DEFAULT_LIMITS.alpha})` }),
    tau: amended(tau, { help: `the greatest false failure rate (default: ${DEFAULT_LIMITS.tau})` }),
    timeLimit,
  }),
  ...outOption,
});
