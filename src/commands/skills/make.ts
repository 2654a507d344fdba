/** Demonstrations and tasks from an environment's own functions. Each item has its own seed, so more only adds to fewer. */
import { checked, type Given } from "../../core/options.js";
import { seeded } from "../../core/random.js";
import { demonstration } from "../../skills/demonstrate.js";
import type { Demonstration, Task } from "../../skills/environment.js";
import { type InEnvironment, simulatorOf } from "./inputs.js";
import { demonstrateOptions, tasksOptions } from "./options.js";

export interface MakeOptions extends Given<typeof tasksOptions>, Pick<InEnvironment, "environment"> {}

export async function makeDemonstrations(given: MakeOptions): Promise<Demonstration[]> {
  const { environment, count, seed } = checked(demonstrateOptions, given);
  const simulator = await simulatorOf(environment);
  return Array.from({ length: count }, (_, at) => demonstration(simulator, seeded(`demonstration ${seed} ${at}`)));
}

export async function makeTasks(given: MakeOptions): Promise<Task[]> {
  const { environment, count, seed } = checked(tasksOptions, given);
  const simulator = await simulatorOf(environment);
  return Array.from({ length: count }, (_, at) => simulator.task(seeded(`task ${seed} ${at}`), "test"));
}
