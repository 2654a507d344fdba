/** Runs `assay drift` against the referee's agent. */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Model, modelOf } from "../../src/core/model.js";
import type { DriftRecord } from "../../src/formats/drift.js";
import { readDomain, writeModel } from "../../src/pddl/index.js";
import { assay, inScratch, type Run } from "../support/command.js";
import { agentCommand, type Task } from "../support/referee.js";

export interface Drifted extends Run {
  /** As the referee counted them. */
  readonly queries: number;
  readonly assessment: DriftRecord;
  readonly model: string;
}

export const readModel = (name: string): Model => modelOf(readDomain({ name, text: readFileSync(name, "utf8") }), name);

/** Does some work with a model as a file. */
export function asFile<Result>(model: Model, work: (path: string) => Result): Result {
  return inScratch((folder) => {
    writeFileSync(join(folder, "domain.pddl"), writeModel(model));
    return work(join(folder, "domain.pddl"));
  });
}

/** `today` is the agent, and `old` the path of the old model. Only `audited` runs have the default audit. */
export function drift(old: string, today: Task, flags: readonly string[], audited = false): Drifted {
  return inScratch((folder) => {
    const [log, out] = ["log", "out"].map((name) => join(folder, name));
    const agent = agentCommand(today, "--log", log, ...flags.filter((flag) => flag === "--new-objects"));
    const audit = audited ? [] : ["--audit", "0"];
    const run = assay("drift", old, ...today.problems, "--agent-cmd", agent, ...audit, "--out", out, ...flags);
    const read = (name: string): string => readFileSync(join(out, name), "utf8");
    return {
      ...run,
      queries: existsSync(log) ? readFileSync(log, "utf8").split("\n").length - 1 : 0,
      assessment: JSON.parse(read("assessment.json")),
      model: read("model.pddl"),
    };
  });
}
