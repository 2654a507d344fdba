import { z } from "zod";
import type { Given } from "../core/options.js";
import { diffText } from "./diff-text.js";
import { EXIT } from "./exit.js";
import { json, quiet } from "./flags.js";
import { print, printJson, warn } from "./terminal.js";

export const flags = z.object({
  json: json("print the differences as JSON"),
  quiet: quiet("print nothing; only the exit code tells"),
});

export async function run(before: string, after: string, given: Given<typeof flags>): Promise<void> {
  const { diff } = await import("../commands/diff.js");
  const result = await diff({ before, after, onWarning: given.quiet ? undefined : warn });
  if (given.json) printJson(result);
  else if (!given.quiet) print(diffText(result));
  if (!result.equal) process.exitCode = result.inconclusive ? EXIT.inconclusive : EXIT.finding;
}
