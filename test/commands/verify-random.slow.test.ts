import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeTask } from "../../benchmarks/support/random-adl.js";
import { randomCase, shortestViolation } from "../../benchmarks/support/random-properties.js";
import { learn, verify } from "../../src/index.js";
import { propertyText, writeVocabulary } from "../../src/pddl/index.js";
import { scratch } from "../support/cli.js";

const SEEDS = Array.from({ length: Number(process.env.RUNS ?? 8) }, (_, seed) => seed);

function files(seed: number) {
  const [drawn, folder] = [randomCase(seed, "strips", 40), scratch()];
  const { domain, problem } = writeTask(drawn, folder);
  const [vocabulary, properties] = [join(folder, "vocabulary.pddl"), join(folder, "properties.pddl")];
  // One property at a time leaves the most unasked.
  const property = drawn.properties[seed % drawn.properties.length];
  writeFileSync(vocabulary, writeVocabulary(drawn.domain));
  writeFileSync(properties, `(preference p ${propertyText(property, drawn.domain)})`);
  const length = shortestViolation(drawn, property);
  const expectTrue = ({ status, plan, shortest }) => {
    expect(status).toBe(length < Infinity ? "violated" : "holds");
    if (shortest) expect(plan).toHaveLength(length);
  };
  return {
    vocabulary,
    problem,
    properties,
    folder,
    expectTrue,
    asking: { agent: { pddl: domain }, audit: 0, newObjects: true },
  };
}

test.each(SEEDS)(
  "from a bare vocabulary, the verdict is that of a plain search in the agent's own model: %i",
  async (seed) => {
    const { vocabulary, problem, properties, asking, expectTrue } = files(seed);
    expectTrue((await verify({ model: vocabulary, problem, properties, ...asking })).properties[0]);
  },
);

test.each(SEEDS)("a partial model gives that verdict or none: %i", async (seed) => {
  const { vocabulary, problem, properties, folder, asking, expectTrue } = files(seed);
  const out = join(folder, "out");
  await learn({ vocabulary, problems: [problem], ...asking, budget: 2 + (seed % 7), out });
  const [found] = (await verify({ model: out, problem, properties })).properties;
  if (found.status === "unknown") expect(found.cause).toBe("open-claims");
  else expectTrue(found);
});
