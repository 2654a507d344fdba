import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readDiscoveryJournal } from "../../src/agents/index.js";
import { atomText } from "../../src/core/atom.js";
import { assay, root, scratch } from "../support/cli.js";

test("a module is discovered by two replicas, with pictures, and carries out a plan through reach", async () => {
  const folder = scratch();
  const [out, problem] = [join(folder, "out"), join(folder, "level.pddl")];
  const agent = ["--agent-module", join(root, "simulators/escape/agent.ts")];
  const vocabulary = join(root, "simulators/escape/vocabulary.pddl");
  const found = await assay(["discover", vocabulary, ...agent, "--workers", "2", "--out", out, "--json"]);
  expect(found).toMatchObject({ code: 0, stderr: "" });
  const { capabilities } = JSON.parse(found.stdout);
  expect(capabilities.map(({ name }) => name).sort()).toEqual(["escape", "move-block", "move-player", "sink-block"]);
  expect(capabilities[0].example.before.rows).not.toEqual(capabilities[0].example.after.rows);

  const [{ answer }] = (await readDiscoveryJournal(join(out, "queries.jsonl"))).exchanges;
  const objects = Object.entries(answer.objects).map(([name, type]) => `${name} - ${type}`);
  const init = answer.trace[0].map(atomText);
  writeFileSync(
    problem,
    `(define (problem level) (:domain escape) (:objects ${objects.join(" ")}) (:init ${init.join(" ")}) (:goal (escaped)))`,
  );
  const planned = await assay(["plan", out, problem, ...agent, "--json"]);
  expect(JSON.parse(planned.stdout)).toMatchObject({ status: "solved", execution: { status: "as-predicted" } });
});
