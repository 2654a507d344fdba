import { tasksOptions } from "../../commands/skills/options.js";
import type { Given } from "../../core/options.js";
import { print } from "../terminal.js";

export const flags = tasksOptions;

export async function run(environment: string, given: Given<typeof flags>): Promise<void> {
  const { makeTasks } = await import("../../commands/skills/make.js");
  for (const task of await makeTasks({ ...given, environment })) print(JSON.stringify(task));
}
