/** The flags, progress and output that `learn`, `drift` and `discover` share. */
import { existsSync } from "node:fs";
import { type Command, Option } from "commander";
import type { Progress, RunOptions } from "../commands/learn/options.js";
import type { Assessment } from "../commands/learn.js";
import { AgentError } from "../core/errors.js";
import { Interrupted, interruption } from "./exit.js";
import { type AgentFlags, addAgentOptions, agentOf, repeated, wholeNumber } from "./options.js";
import { counted, note, print, status } from "./terminal.js";

export type RunFlags = AgentFlags &
  RunOptions & { readonly trace?: string[]; readonly json?: boolean; readonly quiet?: boolean };

const BAR = 20;

export function addOpeningOptions(command: Command): Command {
  return addAgentOptions(command).option(
    "--workers <n>",
    "copies of the agent to question side by side (default: 1)",
    wholeNumber,
  );
}

/** The seed ends the group of options that is open. */
export function addClosingOptions(command: Command): Command {
  return command
    .option("--seed <n>", "the same seed gives the same queries (default: 0)", wholeNumber)
    .optionsGroup("Output:")
    .option("--out <dir>", "the output folder (default: a new one under assay-out)")
    .option("--resume", "go on from the folder's journal")
    .option("--glossary <file>", "sentences for the reports")
    .option("--json", "print assessment.json in place of the summary")
    .option("--quiet", "show no progress");
}

export function addRunOptions(command: Command): Command {
  addOpeningOptions(command)
    .addOption(
      new Option("--start <states>", "it can start in any state, or only be reset and continued")
        .choices(["any", "reachable"])
        .default("any"),
    )
    .option("--new-objects", "it accepts objects that no problem names (default for a simulated agent)")
    .option("--no-new-objects", "it knows only the problem's objects (default for any other)")
    .option("--positive-preconditions", "assume that no precondition is negative")
    .option("--confirm <k>", "it is unreliable: repeat each decisive failure k times", wholeNumber)
    .optionsGroup("What to ask:")
    .option("--trace <file>", "a trajectory of the agent, which saves queries; may be repeated", repeated)
    .option("--only <action>", "assess only this action; may be repeated", repeated)
    .option("--skip <action>", "never ask for this action; may be repeated", repeated)
    .addOption(new Option("--minimize <cost>", "which cost matters").choices(["queries", "steps"]).default("queries"))
    .option("--audit <n>", "further queries that try to refute the model (default: at most 120)", wholeNumber)
    .option("--budget <n>", "at most n queries, the audit included", wholeNumber)
    .option("--step-budget <n>", "at most n attempted steps", wholeNumber)
    .option("--max-plan-length <n>", "steps in one query (default: 40)", wholeNumber)
    .option("--max-objects <n>", "objects in one query (default: 200 and the constants)", wholeNumber)
    .option("--search-limit <n>", "give up an action after n failures and no success (default: 500)", wholeNumber)
    .option(
      "--explore-limit <n>",
      "reachable states to search in vain for an experiment (default: 10000)",
      wholeNumber,
    );
  return addClosingOptions(command);
}

/** Runs a command and prints its result. `name` gives the default output folder its name. */
export async function runAndPrint<Result extends Assessment>(
  name: string,
  flags: RunFlags,
  assess: (options: RunOptions) => Promise<Result>,
  summarise: (result: Result, out: string) => string,
): Promise<Result> {
  const signal = interruption();
  const { defaultFolder } = await import("../folder/default-path.js");
  const { assessmentText } = await import("../folder/write.js");
  const out = flags.out ?? defaultFolder(name, flags.resume ?? false);
  const chatter = {
    onProgress: flags.quiet ? undefined : showProgress,
    onWarning: (text: string) => note(`assay: ${text}`),
  };
  try {
    const result = await assess({ ...flags, ...chatter, traces: flags.trace, agent: agentOf(flags), out, signal });
    const { model: _model, safeModel: _safeModel, ...record } = result;
    print(flags.json ? assessmentText(record).trimEnd() : summarise(result, out));
    return result;
  } catch (error) {
    if ((error instanceof AgentError || error instanceof Interrupted) && existsSync(out)) {
      error.message += `\nAny answers so far are kept in ${out}, with the model that they show. Add --resume to go on.`;
    }
    throw error;
  }
}

function showProgress({ phase, queries, steps, settled }: Progress): void {
  const bar = "#".repeat(Math.floor(BAR * settled)).padEnd(BAR, "-");
  status(
    `${phase} [${bar}] ${Math.floor(100 * settled)}% settled, ${counted(queries, "query", "queries")}, ${counted(steps, "step")}`,
  );
}
