import { join } from "node:path";
import type { Command } from "commander";
import type { TruthOptions } from "../../llm/truth/index.js";
import { wholeNumber } from "../options.js";
import { print, printJson } from "../terminal.js";
import {
  addClientOptions,
  addOutputOptions,
  asking,
  type ClientFlags,
  concludeUsage,
  decimalNumber,
  type OutputFlags,
} from "./options.js";

type Flags = TruthOptions & ClientFlags & OutputFlags & { readonly list?: boolean };

const words = (text: string): string[] =>
  text
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);

export function addTruth(llm: Command): void {
  const command = llm
    .command("truth")
    .description("test whether a model keeps the meaning of formulas, into English and back")
    .optionsGroup("The formulas:")
    .option("--languages <list>", "of 3-cnf, propositional, first-order, regex and pddl (default: all)", words)
    .option("--sizes <list>", "numbers of atoms (default: 3,6,12,24)", (text) => words(text).map(wholeNumber))
    .option("--samples <n>", "formulas for each language and size (default: 10)", wholeNumber)
    .option("--seed <n>", "another seed gives fresh formulas (default: 0)", wholeNumber)
    .option("--solver-limit <n>", "Z3's units of work for one implication (default: 1000000)", wholeNumber)
    .option("--list", "print the formulas as JSON Lines, and ask nothing");
  addClientOptions(command, "a model to assess; may be repeated")
    .option("--temperature <t>", "for sampling (default: 0)", decimalNumber)
    .option("--max-tokens <n>", "for one reply (default: 2048)", wholeNumber);
  addOutputOptions(command).action((flags: Flags) => (flags.list ? list(flags) : run(flags)));
}

async function list(flags: Flags): Promise<void> {
  const { dataset } = await import("../../llm/truth/dataset.js");
  for (const { language, size, formula } of dataset(flags))
    print(JSON.stringify({ language, size, formula: formula.text }));
}

async function run(flags: Flags): Promise<void> {
  const { truth } = await import("../../llm/truth/index.js");
  const { truthText } = await import("../../llm/truth/report.js");
  const results = await asking(flags, (client) => truth({ ...flags, ...client, models: flags.model }));
  if (flags.json) printJson(results);
  else print(`${truthText(results)}\n\nReport: ${join(results.out, "report.html")}`);
  concludeUsage(results.usage);
}
