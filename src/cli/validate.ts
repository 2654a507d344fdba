import type { Command } from "commander";
import { EXIT } from "./exit.js";
import { validationLines } from "./plan-text.js";
import { print, printJson } from "./terminal.js";

export function addValidate(program: Command): void {
  program
    .command("validate")
    .description("check a plan in a model, and say which step fails and why; exit 1 if it is invalid")
    .argument("<model>", "a PDDL domain, an output folder or a bundled domain")
    .argument("<problem>", "a PDDL problem, or an output folder or bundled domain for the one that it holds")
    .argument("<plan>", "a file with a step a line, such as (move a b)")
    .option("--json", "print the result as JSON")
    .option("--quiet", "print nothing; only the exit code tells")
    .action(async (model: string, problem: string, plan: string, flags: { json?: boolean; quiet?: boolean }) => {
      const { validate } = await import("../commands/validate.js");
      const result = await validate({ model, problem, plan });
      if (flags.json) printJson(result);
      else if (!flags.quiet) print(validationLines(result).join("\n"));
      if (!result.valid) process.exitCode = EXIT.finding;
    });
}
