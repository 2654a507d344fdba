/** The games' agents, and runs of the built `assay discover` on them. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Game } from "../../simulators/grid/game.js";
import type { View } from "../../simulators/grid/vocabulary.js";
import type { DiscoveryAgent } from "../../src/agents/agent.js";
import { type Model, modelOf } from "../../src/core/model.js";
import { readDomain } from "../../src/pddl/index.js";
import { assay, inScratch, type Run } from "../support/command.js";

export interface Subject {
  readonly label: string;
  readonly name: string;
  readonly flags: readonly string[];
  readonly game: Game;
  readonly view: View;
  agent(options: { size: number }): DiscoveryAgent;
}

async function subject(name: string, rules = false): Promise<Subject> {
  const load = (file: string) => import(`../../simulators/${name}/${file}.js`);
  const [{ game }, { view }, { default: agent }] = await Promise.all(
    ["game", "view", rules ? "rule-agent" : "agent"].map(load),
  );
  return { label: rules ? `${name}, by rules` : name, name, flags: rules ? ["--rules"] : [], game, view, agent };
}

export const AGENTS = await Promise.all([
  subject("zelda"),
  subject("zelda", true),
  subject("escape"),
  subject("pasta"),
  subject("snowman"),
]);

export interface Discovered extends Run {
  readonly model: Model;
  readonly report: string;
  /** Counted in the journal: demonstrations, targets and refusals alike. */
  readonly queries: number;
}

const runs = new Map<string, Discovered>();

/** The parts of the benchmark share their runs. */
export function discovered({ name, flags }: Subject, size: number, seed: number): Discovered {
  const args = [name, ...flags, "--size", `${size}`, "--seed", `${seed}`];
  const run = runs.get(`${args}`) ?? inScratch((folder) => discover(args, join(folder, "out")));
  runs.set(`${args}`, run);
  return run;
}

function discover(args: readonly string[], out: string): Discovered {
  const run = assay("discover", ...args, "--out", out);
  const read = (file: string): string => readFileSync(join(out, file), "utf8");
  const model = modelOf(readDomain({ name: "model.pddl", text: read("model.pddl") }), "model.pddl");
  return { ...run, model, report: read("report.md"), queries: read("queries.jsonl").trim().split("\n").length - 1 };
}
