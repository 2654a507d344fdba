import { type Command, Option } from "commander";
import type { Power, PowerOptions } from "../../llm/truth/power.js";
import { counted, note, print, printJson } from "../terminal.js";

export function addPower(llm: Command): void {
  llm
    .command("power")
    .description("how well one table of models' scores predicts their order in another")
    .argument("<first>", "CSV, TSV or JSON Lines, such as the scores.jsonl of `llm truth`")
    .argument("<second>", "the same models on another benchmark")
    .option("--key <column>", "the column that names the models (default: model)")
    .option("--a <column>", "the first table's scores (default: accuracy, score or the only other column)")
    .option("--b <column>", "the second table's scores")
    .addOption(new Option("--decimal <mark>", "the decimal mark, where it is ambiguous").choices(["point", "comma"]))
    .option("--json", "print the results as JSON")
    .action(run);
}

async function run(first: string, second: string, flags: Partial<PowerOptions> & { json?: boolean }): Promise<void> {
  const { predictivePower } = await import("../../llm/truth/power.js");
  const results = await predictivePower({ ...flags, first, second });
  for (const text of results.notes) note(`assay: ${text}`);
  if (results.leftOut.length > 0)
    note(`assay: left out, without a score in both tables: ${results.leftOut.join(", ")}`);
  if (flags.json) return printJson(results);
  const text = ({ power, kept, pairs }: Power): string => `${power.toFixed(3)} (${kept} of ${counted(pairs, "pair")})`;
  print(`Predictive power over ${results.models} models`);
  print(`  of the first table over the second: ${text(results)}`);
  print(`  of the second table over the first: ${text(results.reverse)}`);
}
