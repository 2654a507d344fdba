import { join } from "node:path";
import { type Command, Option } from "commander";
import type { Columns } from "../../llm/judge/items.js";
import type { JudgeOptions } from "../../llm/judge/options.js";
import { EXIT } from "../exit.js";
import { repeated, wholeNumber } from "../options.js";
import { note, print, printJson } from "../terminal.js";
import {
  addClientOptions,
  addOutputOptions,
  asking,
  type ClientFlags,
  concludeUsage,
  decimalNumber,
  type OutputFlags,
} from "./options.js";

type Flags = JudgeOptions & Columns & ClientFlags & OutputFlags & { readonly criterion?: string[] };

export function addJudge(llm: Command): void {
  const command = llm
    .command("judge")
    .description("grade outputs against a rubric, or pick the best of several; with labels, calibrate the judge")
    .argument("<file>", "JSON Lines, CSV or TSV: a task a row, with one output or several")
    .optionsGroup("Grading:")
    .addOption(
      new Option("--method <name>", "how to grade (default: rater)").choices(["rater", "verifier", "rouge-l", "bleu"]),
    )
    .option("--rubric <file>", "criteria in JSON, or one in plain text")
    .addOption(
      new Option("--criterion <text>", "in place of a rubric; may be repeated").argParser(repeated).conflicts("rubric"),
    )
    .option("--repeats <k>", "ask each question k times (default: 1)", wholeNumber)
    .option("--granularity <g>", "the verifier's number of score letters (default: 20)", wholeNumber)
    .option("--no-rationale", "ask for the score alone")
    .option("--prefill", "start each reply with the score's tag, for small models; implies --no-rationale")
    .optionsGroup("Columns:")
    .option("--input <column>", "the task (default: input)")
    .option("--output <column>", "what to grade; may be repeated (default: output, outputs or output_1...)", repeated)
    .option("--reference <column>", "a right answer (default: reference)")
    .option("--label <column>", "the right score or choice, never shown to the judge (default: label)")
    .option("--group <column>", "what to break accuracy down by (default: fault)");
  addClientOptions(command, "the judge; repeat it for a panel")
    .option("--temperature <t>", "for sampling (default: 0, or 1 with repeats)", decimalNumber)
    .option("--max-tokens <n>", "for one reply (default: 2048, or 32 without a rationale)", wholeNumber);
  addOutputOptions(command).action(run);
}

async function run(file: string, flags: Flags): Promise<void> {
  const { judge } = await import("../../llm/judge/index.js");
  const { judgeText } = await import("../../llm/judge/report.js");
  const criteria = flags.criterion?.map((description, index) => ({ name: `criterion ${index + 1}`, description }));
  const own = { file, columns: flags, models: flags.model, rubric: criteria ? { criteria } : flags.rubric };
  const results = await asking(flags, (client) => judge({ ...flags, ...client, ...own }));
  for (const text of results.notes) note(`assay: ${text}`);
  const [grades, report] = ["grades.jsonl", "report.html"].map((name) => join(results.out, name));
  if (flags.json) printJson(results);
  else print(`${judgeText(results)}\n\nGrades: ${grades}\nReport: ${report}`);
  if (results.summary.graded < results.summary.items) process.exitCode = EXIT.inconclusive;
  if (results.usage) concludeUsage(results.usage);
}
