import { z } from "zod";
import { trackOptions } from "../commands/track/options.js";
import { flag, type Given, group, text, toggle } from "../core/options.js";
import { agentFlags, agentOf } from "./agent.js";
import { EXIT, interruption } from "./exit.js";
import { json, quiet } from "./flags.js";
import { typed } from "./next-step.js";
import { counted, note, print, status } from "./terminal.js";
import { alertText, planText, trackSummary } from "./track-text.js";

export const flags = z.object({
  observations: flag("--observations <file>", "JSON Lines of plans, transitions, edits and answers; - for stdin", text),
  ...agentFlags.shape,
  ...group("Questions:", { interactive: flag("--interactive", "ask a person at the terminal", toggle.optional()) }),
  ...trackOptions.shape,
  ...group("Output:", {
    json: json("print assessment.json in place of the summary, and alerts on stderr"),
    quiet: quiet(),
  }),
});

export async function run(model: string, problem: string, given: Given<typeof flags>): Promise<void> {
  const signal = interruption();
  const { track } = await import("../commands/track.js");
  const { defaultFolder } = await import("../folder/default-path.js");
  const { assessmentText } = await import("../folder/write.js");
  const out = given.out ?? defaultFolder(model, given.resume ?? false);
  const person = given.interactive ? (await import("./track-person.js")).person(given.observations === "-") : undefined;
  const tell = given.json ? note : print;
  try {
    const tracking = await track({
      ...given,
      ...{ model, problem, out, signal, agent: agentOf(given), expert: person?.ask, commandLine: typed() },
      onAlert: (alert) => tell(alertText(alert)),
      onCheck: (result) => tell(planText(result)),
      onWarning: (warning) => note(`assay: ${warning}`),
      onProgress: ({ observations, questions, changes }) => {
        const parts = [
          counted(observations, "observation"),
          counted(questions, "question"),
          counted(changes, "change"),
        ];
        if (!given.quiet && !person) status(`tracking: ${parts.join(", ")}`);
      },
    });
    const { model: _model, safeModel: _safeModel, ...record } = tracking;
    print(given.json ? assessmentText(record).trimEnd() : trackSummary(tracking, out));
    if (tracking.changes.some(({ edited }) => !edited)) process.exitCode = EXIT.finding;
  } finally {
    person?.close();
  }
}
