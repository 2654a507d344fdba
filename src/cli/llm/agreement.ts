import { type Command, InvalidArgumentError, Option } from "commander";
import { InputError } from "../../core/errors.js";
import type { AgreementOptions } from "../../llm/agreement/options.js";
import { interruption } from "../exit.js";
import { positiveNumber, wholeNumber } from "../options.js";
import { note, print, printJson, status } from "../terminal.js";
import { describeAgreement } from "./agreement-text.js";

type Flags = Omit<AgreementOptions, "file" | "join"> & { join?: string; on?: string[]; json?: boolean };

const list = (text: string): string[] => text.split(",").map((item) => item.trim());

function pair(text: string): string[] {
  if (list(text).length !== 2) throw new InvalidArgumentError("It must be two columns, such as length1,length2.");
  return list(text);
}

function condition(text: string, earlier: readonly string[][] = []): string[][] {
  const at = text.indexOf("=");
  if (at < 1) throw new InvalidArgumentError("It must be COLUMN=VALUE, such as criterion=Q0.");
  return [...earlier, [text.slice(0, at).trim(), text.slice(at + 1)]];
}

export function addAgreement(llm: Command): void {
  llm
    .command("agreement")
    .description("measure how far a judge agrees with a reference")
    .argument("<file>", "CSV, TSV or JSON Lines")
    .requiredOption("--a <column>", "the judge; 'p*' is the expected score under the probabilities p1, p2, ...")
    .requiredOption("--b <column>", "the reference")
    .option("--json", "print the result as JSON")
    .optionsGroup("Rows:")
    .option("--join <file>", "a second table, such as the reference's")
    .option("--on <columns>", "the columns that match its rows, with commas between", list)
    .option("--where <column=value>", "keep only these rows; may be repeated", condition)
    .option("--by <column>", "also measure each group of rows apart")
    .optionsGroup("Values:")
    .addOption(
      new Option("--kind <kind>", "default: what they look like").choices(["scores", "categories", "pairwise"]),
    )
    .option("--order <categories>", "from lowest to highest, with commas between", list)
    .addOption(new Option("--decimal <mark>", "if 1,234 could be read two ways").choices(["point", "comma"]))
    .option("--swapped <column>", "pairwise: the answer that the judge chose in the other order")
    .option("--lengths <columns>", "pairwise: the two answers' lengths, or their texts", pair)
    .optionsGroup("Bootstrap intervals:")
    .option("--resamples <n>", "0 for no intervals (default: 1000)", wholeNumber)
    .option("--confidence <level>", "default: 0.95", positiveNumber)
    .option("--seed <n>", "default: 0", wholeNumber)
    .action(async (file: string, { join, on, json, ...flags }: Flags) => {
      if ((join === undefined) !== (on === undefined)) throw new InputError("--join and --on go together");
      const { agreement } = await import("../../llm/agreement/agreement.js");
      const result = await agreement({
        ...flags,
        file,
        join: join !== undefined && on ? { file: join, on } : undefined,
        signal: interruption(),
        onProgress: ({ done, total }) => status(`resampling: ${done} of ${total}`),
      });
      if (json) return printJson(result);
      print(describeAgreement(result));
      for (const text of result.notes) note(`Note: ${text}`);
    });
}
