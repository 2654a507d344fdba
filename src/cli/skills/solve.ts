import { z } from "zod";
import { solveOptions } from "../../commands/skills/options.js";
import type { Solution } from "../../commands/skills/solve.js";
import { atomText } from "../../core/atom.js";
import { flag, type Given, text } from "../../core/options.js";
import { EXIT, interruption } from "../exit.js";
import { json, quiet } from "../flags.js";
import { counted, print, status } from "../terminal.js";

export const flags = z.object({
  skills: flag("--skills <file>", "from `skills learn` (default: those of a bundled environment)", text.optional()),
  ...solveOptions.shape,
  json: json("print a line of JSON for each task, with its actions"),
  quiet: quiet(),
});

export async function run(environment: string, tasks: string, given: Given<typeof flags>): Promise<void> {
  const signal = interruption();
  const { solveTasks } = await import("../../commands/skills/solve.js");
  const solutions = await solveTasks({
    ...given,
    environment,
    tasks,
    signal,
    onProgress({ done, total, latest }) {
      print(given.json ? JSON.stringify(latest) : `task ${done}: ${outcome(latest)}`);
      if (!given.quiet && done < total) status(`solving task ${done + 1} of ${total}`);
    },
  });
  const solved = solutions.filter((solution) => solution.status === "solved").length;
  if (!given.json) print(`Solved ${solved} of ${counted(solutions.length, "task")}.`);
  if (solved < solutions.length) process.exitCode = EXIT.finding;
}

function outcome({ status, plan, executed, actions, plansTried }: Solution): string {
  if (status === "no-plan") return "not solved: the operators have no plan for its goal";
  if (status === "gave-up") return `not solved: time or memory ran out after ${counted(plansTried, "plan")}`;
  if (status === "failed")
    return `not solved: of ${counted(plansTried, "plan")}, the best failed at step ${executed + 1}, ${atomText(plan[executed])}`;
  if (plan.length === 0) return "solved: its goal holds already";
  return `solved by plan ${plansTried}, in ${counted(actions.length, "action")}: ${plan.map(atomText).join(" ")}`;
}
