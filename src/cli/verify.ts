import { join } from "node:path";
import { z } from "zod";
import { limitOptions, verifyOptions } from "../commands/verify/options.js";
import { type Given, group } from "../core/options.js";
import { oneLine } from "../core/text.js";
import { defaultFolder } from "../folder/default-path.js";
import { FILES } from "../folder/layout.js";
import { agentFlags, agentOf } from "./agent.js";
import { resumable } from "./assessing.js";
import { gravest, interruption } from "./exit.js";
import { json, quiet } from "./flags.js";
import { typed } from "./next-step.js";
import { counted, note, print, printJson, status } from "./terminal.js";

/** In the order of the help. */
export const flags = z.object({
  ...limitOptions,
  ...agentFlags.shape,
  ...verifyOptions.shape,
  ...group("Output:", { json: json("print the verdicts as JSON"), quiet: quiet() }),
});

export async function run(
  model: string,
  problem: string,
  properties: string | undefined,
  given: Given<typeof flags>,
): Promise<void> {
  const signal = interruption();
  const [{ verify }, { propertyLines }] = await Promise.all([
    import("../commands/verify.js"),
    import("./verify-text.js"),
  ]);
  const agent = agentOf(given);
  const out = given.out ?? (agent || given.resume ? defaultFolder("verify", given.resume ?? false) : undefined);
  const progress = given.quiet ? () => {} : status;
  const result = await verify({
    ...given,
    model,
    problem,
    properties,
    agent,
    out,
    signal,
    commandLine: typed(),
    onStates: (states) => progress(states > 0 ? `searching: ${counted(states, "state")}` : "checking"),
    onProgress: ({ phase, queries }) => progress(`${phase}: ${counted(queries, "query", "queries")}`),
    onWarning: (text) => note(`assay: ${text}`),
  }).catch((error) => Promise.reject(agent && out ? resumable(error, out) : error));
  const { queries, inherited } = result;
  const footer = [
    inherited &&
      `The verdicts also rest on the answers behind ${model}. If the agent may have changed since, use assay drift.`,
    queries !== undefined && `Cost: ${counted(queries, "query", "queries")}.`,
    out !== undefined && `Report: ${oneLine(join(out, FILES.html))}`,
  ];
  if (given.json) printJson(result);
  else print([...propertyLines(result.properties), ...footer.filter(Boolean)].join("\n"));
  process.exitCode = gravest(result.properties.map((property) => property.status));
}
