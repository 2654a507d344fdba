/** The independent agent and scorer that come with the benchmark files. Skip tests that use them without `dataDir`. */
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { linesOf, quoted, scratch } from "./cli.js";
import { dataDir } from "./data.js";

export const data = (...path: string[]): string => join(dataDir ?? "", "data", ...path);
const script = (name: string): string => join(dataDir ?? "", "referee", name);

/** What one of the referee's scripts prints. */
export function referee(name: string, ...args: string[]): string {
  const { stdout, stderr } = spawnSync("python3", ["-B", script(name), ...args], { encoding: "utf8" });
  if (!stdout) throw new Error(`${name}: ${stderr}`);
  return stdout;
}

/** Hides a domain behind the referee's agent, in a scratch folder. */
export function hidden(domain: string, problem: string) {
  const folder = scratch();
  const [vocabulary, log, out] = ["vocabulary.pddl", "log", "out"].map((name) => join(folder, name));
  writeFileSync(vocabulary, referee("vocabulary.py", domain));
  const agent = (...flags: string[]): string =>
    quoted("python3", script("agent.py"), domain, problem, "--log", log, ...flags);
  return {
    folder,
    vocabulary,
    out,
    agent,
    /** The arguments of `assay`, with these flags for the agent. */
    learn: (...flags: string[]) => ["learn", vocabulary, problem, "--out", out, "--agent-cmd", agent(...flags)],
    /** The steps attempted in each query that the agent has answered. */
    asked: () => linesOf(log).map(Number),
    score: (model = "model.pddl") => JSON.parse(referee("score.py", domain, join(out, model))),
  };
}

export const aia = (name: string) => hidden(data("aia", name, "domain.pddl"), data("aia", name, "problem.pddl"));
