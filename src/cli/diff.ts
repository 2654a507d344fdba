import type { Command } from "commander";
import type { ModelDiff } from "../core/diff.js";
import { EXIT } from "./exit.js";
import { print, printJson } from "./terminal.js";

export function addDiff(program: Command): void {
  program
    .command("diff")
    .description("compare two models by behaviour; exit 1 if they differ")
    .argument("<before>", "a PDDL domain, an output folder or a bundled domain")
    .argument("<after>", "likewise")
    .option("--json", "print the differences as JSON")
    .option("--quiet", "print nothing; only the exit code tells")
    .action(async (before: string, after: string, flags: { json?: boolean; quiet?: boolean }) => {
      const { diff } = await import("../commands/diff.js");
      const result = await diff({ before, after });
      if (flags.json) printJson(result);
      else if (!flags.quiet) print(describe(result));
      if (!result.equal) process.exitCode = EXIT.finding;
    });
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
