import { z } from "zod";
import { planOptions } from "../commands/plan/options.js";
import type { FoundPlan, PlanResult } from "../commands/plan.js";
import { atomText } from "../core/atom.js";
import type { Given } from "../core/options.js";
import { agentFlags, agentOf } from "./agent.js";
import { EXIT, interruption } from "./exit.js";
import { json, quiet } from "./flags.js";
import { executionLines, guaranteeLines, noPlanLines } from "./plan-text.js";
import { counted, note, print, printJson, status } from "./terminal.js";

const EXITS = {
  solved: EXIT.done,
  "as-predicted": EXIT.done,
  unsolvable: EXIT.finding,
  departed: EXIT.finding,
  "not-observed": EXIT.inconclusive,
  "gave-up": EXIT.inconclusive,
  refused: EXIT.inconclusive,
};

const { timeout, ...search } = planOptions.shape;

/** In the order of the help. */
export const flags = z.object({
  ...search,
  json: json("print the result as JSON"),
  quiet: quiet(),
  ...agentFlags.shape,
  timeout,
});

export async function run(model: string, problem: string, given: Given<typeof flags>): Promise<void> {
  const signal = interruption();
  const { plan } = await import("../commands/plan.js");
  const agent = agentOf(given);
  const progress = given.quiet ? () => {} : status;
  const result = await plan({
    ...given,
    model,
    problem,
    agent,
    signal,
    onProgress: ({ phase, expanded }) =>
      progress(phase === "grounding" ? "grounding" : `searching: ${counted(expanded, "state")} expanded`),
    onPlan: (found) => {
      if (!given.json) printPlan(found);
    },
    onWarning: given.quiet ? undefined : (text) => note(`assay: ${text}`),
  });
  if (given.json) printJson(result);
  else if (result.status !== "solved") print(noPlanLines(result, agent !== undefined).join("\n"));
  else if (result.execution) {
    const { execution, plan, guarantee } = result;
    const refuted = guarantee?.status === "unknown" && guarantee.obstacle === "refuted";
    print(
      comments([...executionLines(execution, plan), ...(refuted ? guaranteeLines(guarantee, plan.length) : [])]).join(
        "\n",
      ),
    );
  }
  process.exitCode = exitOf(result);
}

function exitOf(result: PlanResult): number {
  return EXITS[(result.status === "solved" && result.execution?.status) || result.status];
}

function printPlan({ plan, cost, costsUnknown, modelStatus, guarantee }: FoundPlan): void {
  const remarks =
    modelStatus === "exact" && guarantee?.status === "guaranteed" ? [] : guaranteeLines(guarantee, plan.length);
  if (costsUnknown) remarks.push("A learned model knows no costs, so each step counts 1.");
  print([...plan.map(atomText), ...comments([`cost = ${cost}`, ...remarks])].join("\n"));
}

/** So that the output stays a plan file, whatever lines an agent's words hold. */
function comments(lines: readonly string[]): string[] {
  return lines.flatMap((line) => line.split("\n")).map((line) => `; ${line}`);
}
