import type { Command } from "commander";
import type { PlansOptions } from "../../llm/plans/index.js";
import { interruption } from "../exit.js";
import { wholeNumber } from "../options.js";
import { counted, note, print, status } from "../terminal.js";

export function addPlans(llm: Command): void {
  llm
    .command("plans")
    .description("print valid and subtly broken plans with exact labels, to calibrate a judge on")
    .argument("<model>", "a PDDL domain, an output folder or a bundled domain")
    .argument("[problems...]", "problems to draw tasks from (default: that of the folder or bundled domain)")
    .option("--tasks <n>", "each gives a valid plan and a broken one", wholeNumber, 24)
    .option(
      "--candidates <n>",
      "let n plans compete in each row, one of them valid (default: a plan a row)",
      wholeNumber,
    )
    .option("--max-length <n>", "steps in a valid plan (default: 12)", wholeNumber)
    .option("--seed <n>", "another seed gives other tasks (default: 0)", wholeNumber)
    .option("--quiet", "show no progress")
    .action(run);
}

async function run(
  model: string,
  problems: string[],
  flags: Partial<PlansOptions> & { tasks: number; quiet?: boolean },
): Promise<void> {
  const signal = interruption();
  const { labelledPlans } = await import("../../llm/plans/index.js");
  let made = 0;
  const onProgress = (tasks: number): void => {
    made = tasks;
    if (!flags.quiet) status(`${tasks} of ${counted(flags.tasks, "task")}`);
  };
  for (const item of await labelledPlans({ ...flags, model, problems, signal, onProgress }))
    print(JSON.stringify(item));
  if (made < flags.tasks) note(`assay: found only ${counted(made, "different task")}; give more or larger problems`);
}
