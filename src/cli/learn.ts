import type { Command } from "commander";
import type { RunOptions } from "../commands/learn/options.js";
import type { Assessment } from "../commands/learn.js";
import { addRunOptions, type RunFlags, runAndPrint } from "./assessing.js";
import { EXIT } from "./exit.js";
import { summary } from "./summary.js";

export function addLearn(program: Command): void {
  const command = program
    .command("learn")
    .description("question an agent and learn its model, with the evidence for each claim")
    .argument("<vocabulary>", "a PDDL domain whose actions need only :parameters, or a bundled one such as rovers")
    .argument("[problems...]", "PDDL problems, which supply the objects");
  addRunOptions(command).action(run);
}

async function run(vocabulary: string, problems: string[], flags: RunFlags): Promise<void> {
  const assess = async (options: RunOptions): Promise<Assessment> =>
    (await import("../commands/learn.js")).learn({ ...options, vocabulary, problems });
  const { status } = await runAndPrint(vocabulary, flags, assess, summary);
  if (status === "contradicted") process.exitCode = EXIT.finding;
}
