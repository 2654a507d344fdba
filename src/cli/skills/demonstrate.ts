import { demonstrateOptions } from "../../commands/skills/options.js";
import type { Given } from "../../core/options.js";
import { print } from "../terminal.js";

export const flags = demonstrateOptions;

export async function run(environment: string, given: Given<typeof flags>): Promise<void> {
  const { makeDemonstrations } = await import("../../commands/skills/make.js");
  for (const demonstration of await makeDemonstrations({ ...given, environment })) print(JSON.stringify(demonstration));
}
