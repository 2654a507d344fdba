import type { Command } from "commander";
import type { FoundPlan, PlanOptions, PlanResult } from "../commands/plan.js";
import { atomText } from "../core/atom.js";
import { EXIT, interruption } from "./exit.js";
import { type AgentFlags, addAgentOptions, agentOf, positiveNumber } from "./options.js";
import { executionLines, guaranteeLines, noPlanLines } from "./plan-text.js";
import { counted, note, print, printJson, status } from "./terminal.js";

type Flags = AgentFlags &
  Pick<PlanOptions, "optimal" | "timeLimit" | "memoryLimit"> & { readonly json?: boolean; readonly quiet?: boolean };

const EXITS = {
  solved: EXIT.done,
  "as-predicted": EXIT.done,
  unsolvable: EXIT.finding,
  departed: EXIT.finding,
  "not-observed": EXIT.inconclusive,
  "gave-up": EXIT.inconclusive,
  refused: EXIT.inconclusive,
};

export function addPlan(program: Command): void {
  const command = program
    .command("plan")
    .description("find a plan in a model, and have an agent carry it out; exit 1 if none exists, 4 if that is unknown")
    .argument("<model>", "a PDDL domain, an output folder or a bundled domain")
    .argument("<problem>", "a PDDL problem, or an output folder or bundled domain for the one that it holds")
    .option("--optimal", "find a cheapest plan, which takes longer")
    .option("--time-limit <seconds>", "give up after this long (default: none)", positiveNumber)
    .option("--memory-limit <megabytes>", "give up when the search needs more (default: 2048)", positiveNumber)
    .option("--json", "print the result as JSON")
    .option("--quiet", "show no progress");
  addAgentOptions(command).action(run);
}

async function run(model: string, problem: string, flags: Flags): Promise<void> {
  const signal = interruption();
  const { plan } = await import("../commands/plan.js");
  const agent = agentOf(flags);
  const progress = flags.quiet ? () => {} : status;
  const result = await plan({
    ...flags,
    model,
    problem,
    agent,
    signal,
    onProgress: ({ phase, expanded }) =>
      progress(phase === "grounding" ? "grounding" : `searching: ${counted(expanded, "state")} expanded`),
    onPlan: (found) => {
      if (!flags.json) printPlan(found);
    },
    onWarning: flags.quiet ? undefined : (text) => note(`assay: ${text}`),
  });
  if (flags.json) printJson(result);
  else if (result.status !== "solved") print(noPlanLines(result, agent !== undefined).join("\n"));
  else if (result.execution) print(comments(executionLines(result.execution, result.plan)).join("\n"));
  process.exitCode = exitOf(result);
}

function exitOf(result: PlanResult): number {
  return EXITS[(result.status === "solved" && result.execution?.status) || result.status];
}

function printPlan({ plan, cost, costsUnknown, modelStatus, guarantee }: FoundPlan): void {
  const remarks = modelStatus === "exact" ? [] : guaranteeLines(guarantee, plan.length);
  if (costsUnknown) remarks.push("A learned model knows no costs, so each step counts 1.");
  print([...plan.map(atomText), ...comments([`cost = ${cost}`, ...remarks])].join("\n"));
}

/** So that the output stays a plan file, whatever lines an agent's words hold. */
function comments(lines: readonly string[]): string[] {
  return lines.flatMap((line) => line.split("\n")).map((line) => `; ${line}`);
}
