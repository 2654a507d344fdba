import type { Command } from "commander";
import type { AssertionsOptions } from "../../llm/assertions/assertions.js";
import type { AssertionsResult } from "../../llm/assertions/results.js";
import { EXIT } from "../exit.js";
import { positiveNumber, wholeNumber } from "../options.js";
import { counted, note, print, printJson } from "../terminal.js";
import {
  addClientOptions,
  addOutputOptions,
  asking,
  type ClientFlags,
  concludeUsage,
  type OutputFlags,
  oneModel,
} from "./options.js";
import { describeSelection, exitCodeOfSelection, methodOption, share } from "./select.js";

type Flags = ClientFlags &
  OutputFlags &
  Omit<AssertionsOptions, "outputs" | "model"> & { prompt?: string[]; grade?: boolean };

export function addAssertions(llm: Command): void {
  const command = llm
    .command("assertions")
    .description("propose assertions from a prompt's history, and keep those that agree with your grades")
    .argument("<outputs>", "the pipeline's outputs, as CSV, TSV or JSON Lines")
    .option("--prompt <files...>", "the versions of the prompt, oldest first")
    .option("--criteria <file>", "the criteria to use, and to save changes in (default: criteria.json in --out)")
    .option("--candidates <n>", "assertions to ask for, for each criterion (default: 3)", wholeNumber)
    .option("--grade", "edit the criteria and grade outputs at the terminal")
    .optionsGroup("Columns:")
    .option("--output <column>", "default: output or response")
    .option("--input <column>", "default: input or prompt, if there is one")
    .option("--label <column>", "grades such as good and bad (default: label or grade, if there is one)")
    .optionsGroup("Selection:")
    .addOption(methodOption().default("sub"))
    .option("--alpha <share>", "the least coverage (default: 0.6)", share)
    .option("--tau <share>", "the greatest false failure rate (default: 0.25)", share)
    .option("--time-limit <seconds>", "for the solver (default: 60)", positiveNumber);
  addOutputOptions(addClientOptions(command)).action(async (outputs: string, flags: Flags) => {
    const { assertions } = await import("../../llm/assertions/assertions.js");
    const { review } = await import("./assertions-review.js");
    const model = flags.model && oneModel(flags);
    const result = await asking(flags, (client) =>
      assertions({
        ...flags,
        ...client,
        outputs,
        model,
        prompts: flags.prompt,
        review: flags.grade ? review : undefined,
      }),
    );
    if (flags.json) printJson(result);
    else print(describe(result));
    for (const text of result.rejected) note(`Rejected: ${text}`);
    for (const text of result.notes) note(`Note: ${text}`);
    if (result.selection) process.exitCode = exitCodeOfSelection(result.selection);
    if (result.assertions.length === 0) process.exitCode = EXIT.inconclusive;
    if (result.usage) concludeUsage(result.usage);
  });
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
    `The ${selection ? "selected " : ""}assertions fail ${failing}. The report and matrix.json are in ${out}.`,
  ].join("\n");
}
