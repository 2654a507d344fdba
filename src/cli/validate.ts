import { z } from "zod";
import type { Given } from "../core/options.js";
import { EXIT } from "./exit.js";
import { json, quiet } from "./flags.js";
import { validationLines } from "./plan-text.js";
import { print, printJson, warn } from "./terminal.js";

export const flags = z.object({
  json: json("print the result as JSON"),
  quiet: quiet("print nothing; only the exit code tells"),
});

export async function run(model: string, problem: string, plan: string, given: Given<typeof flags>): Promise<void> {
  const { validate } = await import("../commands/validate.js");
  const result = await validate({ model, problem, plan, onWarning: given.quiet ? undefined : warn });
  if (given.json) printJson(result);
  else if (!given.quiet) print(validationLines(result).join("\n"));
  if (!result.valid) process.exitCode = EXIT.finding;
}
