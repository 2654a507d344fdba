import { z } from "zod";
import { InputError } from "../../core/errors.js";
import { amended, flag, type Given, toggle } from "../../core/options.js";
import { oneLine } from "../../core/text.js";
import { assertionsOptions, VERDICT_TOKENS } from "../../llm/assertions/options.js";
import type { AssertionsResult } from "../../llm/assertions/results.js";
import { clientOptions } from "../../llm/client/options.js";
import { DEFAULT_MAX_TOKENS, modelOptions } from "../../llm/options.js";
import { EXIT } from "../exit.js";
import { counted, note, print, printJson } from "../terminal.js";
import { asking, concludeUsage, printFlags } from "./options.js";
import { describeSelection, exitCodeOfSelection } from "./select.js";

const { out, ...others } = assertionsOptions.shape;

/** In the order of the help. */
export const flags = z.object({
  ...others,
  grade: flag("--grade", "edit the criteria and grade outputs at the terminal", toggle.optional()),
  models: modelOptions.shape.models,
  ...clientOptions.shape,
  maxTokens: amended(clientOptions.shape.maxTokens, {
    help: `for one reply (default: ${DEFAULT_MAX_TOKENS}, or ${VERDICT_TOKENS} for a judge's verdict)`,
  }),
  out,
  ...printFlags,
});

export async function run(outputs: string, { models, grade, ...given }: Given<typeof flags>): Promise<void> {
  if (models && models.length > 1) throw new InputError("name one model by --model");
  const { assertions } = await import("../../llm/assertions/assertions.js");
  const { review } = await import("./assertions-review.js");
  // A line of progress would wipe out what the user is typing.
  let reviewing = false;
  const reviewQuietly: typeof review = async (bench) => {
    reviewing = true;
    await review(bench);
    reviewing = false;
  };
  const own = { outputs, model: models?.[0], review: grade ? reviewQuietly : undefined };
  const result = await asking(
    given,
    (supplied) => assertions({ ...given, ...supplied, ...own }),
    () => reviewing,
  );
  if (given.json) printJson(result);
  else print(describe(result));
  for (const text of result.rejected) note(`Rejected: ${text}`);
  for (const text of result.notes) note(`Note: ${text}`);
  if (result.selection) process.exitCode = exitCodeOfSelection(result.selection);
  if (result.assertions.length === 0) process.exitCode = EXIT.inconclusive;
  if (result.usage) concludeUsage(result.usage);
}

function describe({ criteria, assertions, outputs, selection, flagged, out }: AssertionsResult): string {
  const counts = `${counted(criteria.length, "criterion", "criteria")}, ${counted(assertions.length, "assertion")}`;
  const failing = counted(flagged.filter(({ failed }) => failed.length > 0).length, "output");
  const nothing =
    assertions.length === 0
      ? "There is no assertion to choose from."
      : "Nothing is selected until outputs are graded: add --grade, or a label column.";
  return [
    `${counts}; ${counted(outputs.total, "output")}, of which ${outputs.good} graded good and ${outputs.bad} bad.`,
    selection ? describeSelection(selection) : nothing,
    `The ${selection ? "selected " : ""}assertions fail ${failing}. The report and matrix.json are in ${oneLine(out)}.`,
  ].join("\n");
}
