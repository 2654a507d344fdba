/** The referee of benchmarks/, on the benchmark files. Skip tests that use those without `dataDir`. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { referee, refereeCommand } from "../../benchmarks/support/referee.js";
import { linesOf, scratch } from "./cli.js";
import { dataDir } from "./data.js";

export const data = (...path: string[]): string => join(dataDir ?? "", "data", ...path);

export { referee };

/** Hides a domain behind the referee's agent, in a scratch folder. */
export function hidden(domain: string, problem: string) {
  const folder = scratch();
  const [vocabulary, log, out] = ["vocabulary.pddl", "log", "out"].map((name) => join(folder, name));
  writeFileSync(vocabulary, referee("vocabulary.py", domain));
  const agent = (...flags: string[]): string => refereeCommand("agent.py", domain, problem, "--log", log, ...flags);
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
