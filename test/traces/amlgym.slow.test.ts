import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { learn } from "../../src/index.js";
import { loadSource, readProblem, readVocabulary } from "../../src/pddl/index.js";
import { readTraces, readTrajectory } from "../../src/traces/index.js";
import { scratch, textOf } from "../support/cli.js";
import { dataDir } from "../support/data.js";
import { data, referee } from "../support/referee.js";
import { all, plain, saved } from "./support.js";

const DOMAINS = ["barman", "blocksworld", "childsnack", "depots", "ferry", "grippers", "miconic", "satellite"];

const tracesOf = (name: string): string[] =>
  readdirSync(data("traces", name))
    .filter((file) => file.endsWith("_traj"))
    .map((file) => data("traces", name, file));

test.skipIf(!dataDir).each(DOMAINS)("AMLGym's traces of %s read whole, and alike as JSON Lines", async (name) => {
  const vocabulary = readVocabulary(await loadSource(data("traces", name, "domain.pddl")));
  expect(tracesOf(name)).not.toEqual([]);
  for (const path of tracesOf(name)) {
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
    expect(plain(again).map((one) => ({ ...one, trace: path }))).toEqual(plain(steps));
  }
});

test.skipIf(!dataDir).each(DOMAINS)("the safe model of the traces of %s is safe by the referee", async (name) => {
  const [domain, out] = [data("traces", name, "domain.pddl"), scratch()];
  await learn({ vocabulary: saved(referee("vocabulary.py", domain)), traces: tracesOf(name), out });
  const { safe, recall } = JSON.parse(referee("score.py", domain, join(out, "model.safe.pddl")));
  expect(safe).toBe(true);
  expect(recall).toBeGreaterThan(0.75);
});
