import { z } from "zod";
import type { ModelDiff } from "../core/diff.js";
import type { Given } from "../core/options.js";
import { EXIT } from "./exit.js";
import { json, quiet } from "./flags.js";
import { print, printJson } from "./terminal.js";

export const flags = z.object({
  json: json("print the differences as JSON"),
  quiet: quiet("print nothing; only the exit code tells"),
});

export async function run(before: string, after: string, given: Given<typeof flags>): Promise<void> {
  const { diff } = await import("../commands/diff.js");
  const result = await diff({ before, after });
  if (given.json) printJson(result);
  else if (!given.quiet) print(describe(result));
  if (!result.equal) process.exitCode = EXIT.finding;
}

function describe({ equal, changes, signatures }: ModelDiff): string {
  if (equal) return "The models behave alike.";
  const lines = signatures.map(
    ({ kind, name, change }) => `${kind} ${name}: ${change === "parameters" ? "other parameters" : change}`,
  );
  for (const [index, { capability, part, literal, change }] of changes.entries()) {
    if (changes[index - 1]?.capability !== capability) lines.push(`${capability}:`);
    lines.push(`  ${change === "added" ? "+" : "-"} ${part} ${literal}`);
  }
  return ["The models differ (- only the first, + only the second).", ...lines].join("\n");
}
