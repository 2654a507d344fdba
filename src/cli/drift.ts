import { z } from "zod";
import { comparisonOptions, driftOptions } from "../commands/drift/options.js";
import type { DriftAssessment } from "../commands/drift.js";
import type { Given } from "../core/options.js";
import { agentFlags } from "./agent.js";
import { printFlags, runAndPrint, type Supplied } from "./assessing.js";
import { driftSummary } from "./drift-summary.js";
import { EXIT } from "./exit.js";

const EXITS = { changed: EXIT.finding, unchanged: EXIT.done, unknown: EXIT.inconclusive };

/** The comparison comes first in the help. */
export const flags = z.object({
  ...comparisonOptions,
  ...agentFlags.shape,
  ...driftOptions.shape,
  ...printFlags.shape,
});

export async function run(oldModel: string, problems: string[], given: Given<typeof flags>): Promise<void> {
  const assess = async (supplied: Supplied): Promise<DriftAssessment> =>
    (await import("../commands/drift.js")).drift({ ...given, ...supplied, oldModel, problems });
  process.exitCode = EXITS[(await runAndPrint("drift", given, assess, driftSummary)).drift];
}
