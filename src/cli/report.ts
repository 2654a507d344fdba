import type { Command } from "commander";
import { print, printJson } from "./terminal.js";

export function addReport(program: Command): void {
  program
    .command("report")
    .description("write report.html and report.md again from an output folder, with no agent")
    .argument("<dir>", "the output folder of an assessment")
    .option("--glossary <file>", "words for the predicates and capabilities, in place of the folder's own")
    .option("--json", "print the verdict and the paths as JSON")
    .option("--quiet", "print nothing")
    .action(async (directory: string, flags: { glossary?: string; json?: boolean; quiet?: boolean }) => {
      const { report } = await import("../commands/report.js");
      const result = await report({ directory, glossary: flags.glossary });
      if (flags.json) printJson(result);
      else if (!flags.quiet) print([result.verdict, result.html, result.markdown].join("\n"));
    });
}
