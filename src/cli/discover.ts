import { join } from "node:path";
import type { Command } from "commander";
import type { DiscoverOptions, DiscoveryProgress } from "../commands/discover/options.js";
import type { DiscoveryAssessment } from "../commands/discover.js";
import type { RunOptions } from "../commands/learn/options.js";
import { FILES } from "../folder/layout.js";
import { addClosingOptions, addOpeningOptions, type RunFlags, runAndPrint } from "./assessing.js";
import { EXIT } from "./exit.js";
import { wholeNumber } from "./options.js";
import { counted, status } from "./terminal.js";

type Flags = RunFlags & Pick<DiscoverOptions, "rules" | "size" | "patience">;

const ENDINGS: Partial<Record<DiscoveryAssessment["ending"], string>> = {
  budget: "The budget of queries ran out. Raise it and add --resume to go on.",
  "explore-limit": "The agent kept showing new behaviour, so the run stopped at its limit.",
  refused: "The agent refused to demonstrate.",
};

const UNEXPLAINED =
  "It needs more, but Assay's search found no precondition that says what. One may exist, or a predicate may be missing.";

export function addDiscover(program: Command): void {
  const command = program
    .command("discover")
    .description("find and describe the capabilities of an agent that names no actions")
    .argument("<vocabulary>", "a PDDL domain with only types and predicates, or a bundled game such as zelda");
  addOpeningOptions(command)
    .optionsGroup("A bundled game:")
    .option("--rules", "assess its rule-based agent, in place of the one that searches")
    .option("--size <n>", "levels of n by n cells (default: 6)", wholeNumber)
    .optionsGroup("What to ask:")
    .option("--patience <n>", "stop after n demonstrations in a row with nothing new (default: 20)", wholeNumber)
    .option("--budget <n>", "at most n queries, demonstrations included", wholeNumber);
  addClosingOptions(command).action(run);
  command.options.find(({ long }) => long === "--agent-pddl")?.hideHelp();
}

async function run(vocabulary: string, { rules, size, patience, ...flags }: Flags): Promise<void> {
  const own = { vocabulary, rules, size, patience, onProgress: flags.quiet ? undefined : showProgress };
  const assess = async (options: RunOptions): Promise<DiscoveryAssessment> => {
    const { discover } = await import("../commands/discover.js");
    // `discover` explains why it takes no simulated agent.
    return discover({ ...options, ...own, agent: options.agent as DiscoverOptions["agent"] });
  };
  const assessment = await runAndPrint(vocabulary, flags, assess, summary);
  if (assessment.status === "contradicted") process.exitCode = EXIT.finding;
}

function showProgress({ phase, queries, capabilities }: DiscoveryProgress): void {
  status(`${phase}: ${counted(capabilities, "kind")} of step seen, ${counted(queries, "query", "queries")}`);
}

function summary({ domain, capabilities, discovery, cost, ending }: DiscoveryAssessment, out: string): string {
  const { demonstrations, quietDemonstrations, reaches, undescribed, transitions } = discovery;
  const cards = capabilities.flatMap(({ name, parameters, claims, contradiction }) => {
    const held = (part: string): string =>
      claims.flatMap((claim) => (claim.holds && claim.part === part ? claim.literal : [])).join(" ") || "nothing";
    const cited = contradiction?.evidence.flatMap((step) => ("query" in step ? step.query : []));
    const unexplained = contradiction ? undefined : discovery.ambiguities.find((one) => one.capability === name);
    return [
      `  ${[name, ...parameters.map((parameter) => parameter.name)].join(" ")}`,
      `    needs    ${held("precondition")}`,
      `    achieves ${held("effect")}`,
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
    `Model, evidence and journal: ${out}`,
    `Report: ${join(out, FILES.html)}`,
  ]
    .filter((line) => line !== undefined)
    .join("\n");
}
