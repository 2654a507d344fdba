import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { loadSource, readProblem, readVocabulary } from "../../src/pddl/index.js";
import { readTraces, readTrajectory } from "../../src/traces/index.js";
import { textOf } from "../support/cli.js";
import { dataDir } from "../support/data.js";
import { data } from "../support/referee.js";
import { all, saved } from "./support.js";

const DOMAINS = ["barman", "blocksworld", "childsnack", "depots", "ferry", "grippers", "miconic", "satellite"];

test.skipIf(!dataDir).each(DOMAINS)("AMLGym's traces of %s read whole, and alike as JSON Lines", async (name) => {
  const vocabulary = readVocabulary(await loadSource(data("traces", name, "domain.pddl")));
  const files = readdirSync(data("traces", name)).filter((file) => file.endsWith("_traj"));
  expect(files).not.toEqual([]);
  for (const path of files.map((file) => data("traces", name, file))) {
    const problem = readProblem(await loadSource(path.replace(/traj$/, "prob.pddl")), vocabulary);
    const steps = await all(readTraces([path], vocabulary, [problem], expect.unreachable));
    expect(steps.map(({ step }) => `(:action (${step.join(" ")}))`)).toEqual(textOf(path).match(/\(:action.*/g));
    expect(steps[0].before.toSorted()).toEqual(problem.init.toSorted());
    const entries = [
      { state: steps[0].before },
      ...steps.flatMap((one) => [{ action: one.step }, { state: one.after }]),
    ];
    const again = await all(
      readTrajectory(saved(entries.map((entry) => JSON.stringify(entry)).join("\n")), vocabulary),
    );
    expect(again.map((one) => ({ ...one, trace: path }))).toEqual(steps);
  }
});
