import { type Command, Option } from "commander";
import type { DriftOptions } from "../commands/drift/options.js";
import type { DriftAssessment } from "../commands/drift.js";
import type { RunOptions } from "../commands/learn/options.js";
import { addRunOptions, type RunFlags, runAndPrint } from "./assessing.js";
import { driftSummary } from "./drift-summary.js";
import { EXIT } from "./exit.js";
import { positiveNumber } from "./options.js";

type Flags = RunFlags & Omit<DriftOptions, "oldModel">;

const EXITS = { changed: EXIT.finding, unchanged: EXIT.done, unknown: EXIT.inconclusive };

export function addDrift(program: Command): void {
  const command = program
    .command("drift")
    .description("find what has changed since an old model; exit 1 if something has, 4 if it cannot tell")
    .argument("<old-model>", "a PDDL domain, an output folder or a bundled domain")
    .argument("[problems...]", "PDDL problems, which supply the objects (default: the folder's own)")
    .optionsGroup("The comparison:")
    .addOption(
      new Option("--scope <claims>", "prove every claim anew, or leave dropped preconditions unchecked")
        .choices(["all", "suspects"])
        .default("all"),
    )
    .option("--vocabulary <file>", "today's capabilities and predicates, if they differ from the old model's")
    .option("--optimal", "the traces are optimal plans, so a cheaper plan in the old model is suspect")
    .option(
      "--time-limit <seconds>",
      "for the search for such plans (default: 0.5, or 0.2 with an agent)",
      positiveNumber,
    );
  addRunOptions(command).action(run);
}

async function run(oldModel: string, problems: string[], flags: Flags): Promise<void> {
  const assess = async (options: RunOptions): Promise<DriftAssessment> =>
    (await import("../commands/drift.js")).drift({ ...flags, ...options, oldModel, problems });
  process.exitCode = EXITS[(await runAndPrint("drift", flags, assess, driftSummary)).drift];
}
