import { z } from "zod";
import { comparisonOptions, driftOptions } from "../commands/drift/options.js";
import type { DriftAssessment } from "../commands/drift.js";
import type { Given } from "../core/options.js";
import { agentFlags } from "./agent.js";
import { printFlags, runAndPrint, type Supplied } from "./assessing.js";
import { driftSummary } from "./drift-summary.js";
import { gravest } from "./exit.js";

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
  const summarise = async (result: DriftAssessment, out: string): Promise<string> => {
    const lines = result.properties ? [...(await import("./verify-text.js")).propertyLines(result.properties), ""] : [];
    return [...lines, driftSummary(result, out)].join("\n");
  };
  const { drift, properties = [] } = await runAndPrint("drift", given, assess, summarise);
  process.exitCode = gravest([drift, ...properties.map(({ status }) => status)]);
}
