import { type Command, InvalidArgumentError, Option } from "commander";
import type { TrackOptions } from "../commands/track/options.js";
import { EXIT, interruption } from "./exit.js";
import { type AgentFlags, addAgentOptions, agentOf, repeated, wholeNumber } from "./options.js";
import { counted, note, print, status } from "./terminal.js";
import { alertText, planText, trackSummary } from "./track-text.js";

type Flags = AgentFlags &
  Omit<TrackOptions, "model" | "problem"> & {
    readonly plan?: string[];
    readonly interactive?: boolean;
    readonly json?: boolean;
    readonly quiet?: boolean;
  };

function decimal(text: string): number {
  if (text.trim() === "" || !Number.isFinite(Number(text)))
    throw new InvalidArgumentError("It must be a number, such as 0.05.");
  return Number(text);
}

export function addTrack(program: Command): void {
  const command = program
    .command("track")
    .description("keep a belief over a model that keeps changing, and raise an alert when it does")
    .argument("<model>", "the model to start from: a PDDL domain or vocabulary, an output folder or a bundled domain")
    .argument("<problem>", "a PDDL problem, which supplies the objects and the state that plans start from")
    .requiredOption("--observations <file>", "JSON Lines of plans, transitions, edits and answers; - for stdin");
  addAgentOptions(command)
    .addOption(
      new Option("--start <states>", "it can start in any state, or only in the problem's initial one")
        .choices(["any", "reachable"])
        .default("any"),
    )
    .optionsGroup("Questions:")
    .option("--interactive", "ask a person at the terminal")
    .option("--questions <n>", "at most n after each observation (default: 1 if there is anyone to ask)", wholeNumber)
    .option("--min-gain <bits>", "ask only what is expected to tell this much", decimal)
    .option("--budget <n>", "at most n in all", wholeNumber)
    .optionsGroup("The filter:")
    .option("--particles <n>", "models in the belief (default: 1024)", wholeNumber)
    .option("--proposal <name>", "repair (the default), or Marshal's v, u, ug, w or wg", (name) => name.toLowerCase())
    .option("--noise <p>", "the likelihood of an observation that disagrees with a model (default: 0.01)", decimal)
    .option("--drift <rate>", "changes to expect for each observation (default: 0.01)", decimal)
    .option("--seed <n>", "the same seed gives the same belief (default: 0)", wholeNumber)
    .option("--workers <n>", "threads, if there are many particles (default: one a core, at most 8)", wholeNumber)
    .optionsGroup("Output:")
    .option("--plan <file>", "give the probability that this plan is valid; may be repeated", repeated)
    .option("--out <dir>", "the output folder (default: a new one under assay-out)")
    .option("--resume", "go on from the folder's belief, skipping the observations that it has seen")
    .option("--append", "with --resume: the stream holds only new observations")
    .option("--glossary <file>", "sentences for the questions and reports")
    .option("--json", "print assessment.json in place of the summary, and alerts on stderr")
    .option("--quiet", "show no progress")
    .action(run);
}

async function run(model: string, problem: string, flags: Flags): Promise<void> {
  const signal = interruption();
  const { track } = await import("../commands/track.js");
  const { defaultFolder } = await import("../folder/default-path.js");
  const { assessmentText } = await import("../folder/write.js");
  const out = flags.out ?? defaultFolder(model, flags.resume ?? false);
  const person = flags.interactive ? (await import("./track-person.js")).person(flags.observations === "-") : undefined;
  const tell = flags.json ? note : print;
  try {
    const tracking = await track({
      ...flags,
      ...{ model, problem, out, signal, plans: flags.plan, agent: agentOf(flags), expert: person?.ask },
      onAlert: (alert) => tell(alertText(alert)),
      onCheck: (result) => tell(planText(result)),
      onWarning: (text) => note(`assay: ${text}`),
      onProgress: ({ observations, questions, changes }) => {
        const parts = [
          counted(observations, "observation"),
          counted(questions, "question"),
          counted(changes, "change"),
        ];
        if (!flags.quiet && !person) status(`tracking: ${parts.join(", ")}`);
      },
    });
    const { model: _model, safeModel: _safeModel, ...record } = tracking;
    print(flags.json ? assessmentText(record).trimEnd() : trackSummary(tracking, out));
    if (tracking.changes.some(({ edited }) => !edited)) process.exitCode = EXIT.finding;
  } finally {
    person?.close();
  }
}
