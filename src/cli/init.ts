import { init, initOptions } from "../commands/init.js";
import type { Given } from "../core/options.js";
import { json } from "./flags.js";
import { print, printJson } from "./terminal.js";

export const flags = initOptions.extend({ json: json("print the files and the next command as JSON") });

export async function run(directory: string, given: Given<typeof flags>): Promise<void> {
  const result = await init({ ...given, directory });
  if (given.json) printJson(result);
  else print(`Wrote ${result.files.join(", ")}.\nAssess that agent with:\n\n  ${result.command}`);
}
