import { type Command, Option } from "commander";
import type { InitOptions } from "../commands/init.js";
import { print, printJson } from "./terminal.js";

export function addInit(program: Command): void {
  program
    .command("init")
    .description("write a vocabulary, a problem and an agent to start from")
    .argument("<dir>", "created if need be; nothing in it is overwritten")
    .addOption(new Option("--language <name>", "of the agent").choices(["typescript", "python"]).default("typescript"))
    .option("--json", "print the files and the next command as JSON")
    .action(async (directory: string, { language, json }: Pick<InitOptions, "language"> & { json?: boolean }) => {
      const { init } = await import("../commands/init.js");
      const result = await init({ directory, language });
      if (json) printJson(result);
      else print(`Wrote ${result.files.join(", ")}.\nAssess that agent with:\n\n  ${result.command}`);
    });
}
