import { checked, type Given } from "../../core/options.js";
import { seeded } from "../../core/random.js";
import type { Skills } from "../../formats/skills.js";
import type { Task } from "../../skills/environment.js";
import { readItems } from "../../skills/files.js";
import { taskOf } from "../../skills/shapes.js";
import { type Attempt, solve } from "../../skills/solve/solver.js";
import { type InEnvironment, simulatorOf, skillsOf } from "./inputs.js";
import { solveOptions } from "./options.js";

export interface Solution extends Omit<Attempt, "rollouts"> {
  /** How many steps of `plan` were carried out. */
  readonly executed: number;
  /** The actions of those steps, from the task's state on. */
  readonly actions: readonly (readonly number[])[];
}

/** `assay skills solve --help` describes the other options. */
export interface SolveTasksOptions extends Given<typeof solveOptions>, InEnvironment {
  /** Or the path of their file. For a bundled environment, the default is the skills that come with it. */
  readonly skills?: Skills | string;
  /** Or the path of a JSON Lines file with one a line. */
  readonly tasks: readonly Task[] | string;
  /** Called as each task ends. */
  readonly onProgress?: (progress: {
    readonly done: number;
    readonly total: number;
    readonly latest: Solution;
  }) => void;
}

/** Plans for each task with learned skills. A task that is not solved is a result, and no error. */
export async function solveTasks(given: SolveTasksOptions): Promise<Solution[]> {
  const options = checked(solveOptions, given);
  const simulator = await simulatorOf(options.environment);
  const skills = await skillsOf(options.environment, options.skills, simulator);
  const tasks = await readItems(options.tasks, "task", (value) => taskOf(simulator.signature, value));
  const solutions: Solution[] = [];
  for (const task of tasks) {
    const { rollouts, ...attempt } = await solve(simulator, skills, task, options, seeded(options.seed));
    const done = rollouts.filter(({ worked }) => worked);
    const latest = { ...attempt, executed: done.length, actions: done.flatMap(({ actions }) => actions) };
    solutions.push(latest);
    options.onProgress?.({ done: solutions.length, total: tasks.length, latest });
  }
  return solutions;
}
