import { checked, type Given } from "../../core/options.js";
import { plansOptions } from "../../llm/plans/options.js";
import { interruption } from "../exit.js";
import { quiet } from "../flags.js";
import { counted, note, print, status } from "../terminal.js";

export const flags = plansOptions.extend({ quiet: quiet() });

export async function run(model: string, problems: string[], given: Given<typeof flags>): Promise<void> {
  const options = checked(plansOptions, given);
  const signal = interruption();
  const { labelledPlans } = await import("../../llm/plans/index.js");
  let made = 0;
  const onProgress = (tasks: number): void => {
    made = tasks;
    if (!given.quiet) status(`${tasks} of ${counted(options.tasks, "task")}`);
  };
  for (const item of await labelledPlans({ ...options, model, problems, signal, onProgress }))
    print(JSON.stringify(item));
  if (made < options.tasks) note(`assay: found only ${counted(made, "different task")}; give more or larger problems`);
}
