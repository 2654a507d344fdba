import { join } from "node:path";
import { z } from "zod";
import { type DiscoverOptions, type DiscoveryProgress, discoverOptions } from "../commands/discover/options.js";
import type { DiscoveryAssessment } from "../commands/discover.js";
import { amended, type Given } from "../core/options.js";
import { percent } from "../core/statistics.js";
import { oneLine } from "../core/text.js";
import { FILES } from "../folder/layout.js";
import { agentFlags } from "./agent.js";
import { printFlags, runAndPrint, type Supplied } from "./assessing.js";
import { EXIT } from "./exit.js";
import { counted, status } from "./terminal.js";

const ENDINGS: Partial<Record<DiscoveryAssessment["ending"], string>> = {
  budget: "The budget of queries ran out. Raise it and add --resume to go on.",
  "explore-limit": "The agent kept showing new behaviour, so the run stopped at its limit.",
  refused: "The agent refused to demonstrate.",
};

const UNEXPLAINED =
  "It needs more, but Assay's search found no precondition that says what. One may exist, or a predicate may be missing.";

export const flags = z.object({
  ...agentFlags.shape,
  // It is taken only so that `discover` can explain why it has no use for a simulated agent.
  agentPddl: amended(agentFlags.shape.agentPddl, { hidden: true }),
  ...discoverOptions.shape,
  ...printFlags.shape,
});

export async function run(vocabulary: string, given: Given<typeof flags>): Promise<void> {
  const onProgress = given.quiet ? undefined : showProgress;
  const assess = async (supplied: Supplied): Promise<DiscoveryAssessment> => {
    const { discover } = await import("../commands/discover.js");
    return discover({
      ...given,
      ...supplied,
      vocabulary,
      onProgress,
      agent: supplied.agent as DiscoverOptions["agent"],
    });
  };
  const assessment = await runAndPrint(vocabulary, given, assess, summary);
  if (assessment.status === "contradicted") process.exitCode = EXIT.finding;
}

function showProgress({ phase, queries, capabilities }: DiscoveryProgress): void {
  status(`${phase}: ${counted(capabilities, "kind")} of step seen, ${counted(queries, "query", "queries")}`);
}

function summary({ domain, capabilities, discovery, cost, ending }: DiscoveryAssessment, out: string): string {
  const { demonstrations, quietDemonstrations, reaches, undescribed, transitions } = discovery;
  const cards = capabilities.flatMap(({ name, parameters, claims, contradiction, trials }) => {
    const held = (part: string): string =>
      claims.flatMap((claim) => (claim.holds && claim.part === part ? claim.literal : [])).join(" ") || "nothing";
    const cited = contradiction?.evidence.flatMap((step) => ("query" in step ? step.query : []));
    const unexplained = contradiction ? undefined : discovery.ambiguities.find((one) => one.capability === name);
    return [
      `  ${[name, ...parameters.map((parameter) => parameter.name)].join(" ")}`,
      `    needs    ${held("precondition")}`,
      `    achieves ${held("effect")}`,
      ...(trials?.asked
        ? [`    worked   ${trials.taken} of ${counted(trials.asked, "time")} (${percent(trials.taken / trials.asked)})`]
        : []),
      ...(contradiction ? [`    ${contradiction.explanation} See queries ${cited?.join(" and ")}.`] : []),
      ...(unexplained
        ? [`    ${UNEXPLAINED} See queries ${unexplained.missed.query} and ${unexplained.taken.query}.`]
        : []),
    ];
  });
  const refusals = cost.refusals > 0 ? ` The agent refused ${cost.refusals}.` : "";
  return [
    `${domain}: found ${counted(capabilities.length, "capability", "capabilities")}. ` +
      `The last ${counted(quietDemonstrations, "demonstration")} showed nothing new, but others may exist.`,
    "",
    ...(cards.length > 0 ? [...cards, ""] : []),
    transitions === 0 && demonstrations > cost.refusals
      ? "No step changed anything that the vocabulary can say."
      : undefined,
    undescribed > 0
      ? `No capability describes ${counted(undescribed, "step")}: too much changed at once, or in too many ways.`
      : undefined,
    ENDINGS[ending],
    `Cost: ${counted(cost.queries, "query", "queries")} (${demonstrations} demonstrate, ${reaches} reach).${refusals}`,
    `Model, evidence and journal: ${oneLine(out)}`,
    `Report: ${oneLine(join(out, FILES.html))}`,
  ]
    .filter((line) => line !== undefined)
    .join("\n");
}
