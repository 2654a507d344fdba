import { z } from "zod";
import { learnOptions } from "../commands/learn/options.js";
import type { Assessment } from "../commands/learn.js";
import type { Given } from "../core/options.js";
import { agentFlags } from "./agent.js";
import { printFlags, runAndPrint, type Supplied } from "./assessing.js";
import { EXIT } from "./exit.js";
import { summary } from "./summary.js";

export const flags = z.object({ ...agentFlags.shape, ...learnOptions.shape, ...printFlags.shape });

export async function run(vocabulary: string, problems: string[], given: Given<typeof flags>): Promise<void> {
  const assess = async (supplied: Supplied): Promise<Assessment> =>
    (await import("../commands/learn.js")).learn({ ...given, ...supplied, vocabulary, problems });
  const { status } = await runAndPrint(vocabulary, given, assess, summary);
  if (status === "contradicted") process.exitCode = EXIT.finding;
}
