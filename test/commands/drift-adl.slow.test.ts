import { expect, test } from "vitest";
import { randomAdl, writeTask } from "../../benchmarks/support/random-adl.js";
import { driftSummary } from "../../src/cli/drift-summary.js";
import { drift } from "../../src/commands/drift.js";
import { learn } from "../../src/commands/learn.js";
import { seeded } from "../../src/core/random.js";
import { assay, scratch, textOf } from "../support/cli.js";
import { alike, EMPTYING, following, LIFT, resetOnly, setUp } from "./drift-support.js";

test("from any state, a folder supplies the class, costs far less than learning, and gives a folder to start from", async () => {
  const { path, model, problems } = setUp();
  const old = await learn({ vocabulary: model, problems, modelClass: "adl", out: path("monday") });
  const from = (oldModel, text, out) =>
    drift({ oldModel: path(oldModel), agent: following(text), newObjects: true, out: out && path(out) });
  const same = await from("monday", LIFT, "tuesday");
  expect(same).toMatchObject({ drift: "unchanged", status: "tested", ruleChanges: [], mismatches: [] });
  expect(same.cost.queries).toBeLessThan(old.cost.queries / 3);

  const changed = await from("tuesday", EMPTYING, "wednesday");
  expect(alike(changed.model, EMPTYING)).toBe(true);
  const [{ words }] = changed.ruleChanges;
  expect(changed.ruleChanges).toMatchObject([{ capability: "open", part: "effect", status: "tested" }]);
  expect(words.before[0]).toContain("wants");
  expect(words.after[0]).not.toContain("wants");
  expect(driftSummary(changed, "out")).toContain(`- ${words.before[0]}`);
  expect(textOf(path("wednesday"), "report.md")).toContain("Its effect has changed.");
  expect((await from("wednesday", EMPTYING)).drift).toBe("unchanged");
});

test("a reset-only agent takes at most a quarter of the steps of learning, also from its own folder", async () => {
  const { path, model, problems } = setUp();
  const options = { vocabulary: model, problems, modelClass: "adl", start: "reachable" } as const;
  const old = await learn({ ...options, agent: resetOnly(LIFT), out: path("monday") });
  const same = await drift({ oldModel: path("monday"), agent: resetOnly(LIFT), out: path("tuesday") });
  expect(same).toMatchObject({ drift: "unchanged", start: "reachable", cost: { refusals: 0 } });
  expect(same.cost.steps).toBeLessThanOrEqual(old.cost.steps / 4);
  const changed = await drift({ oldModel: path("tuesday"), agent: resetOnly(EMPTYING) });
  expect(changed).toMatchObject({ learningSteps: old.cost.steps, ruleChanges: [{ capability: "open" }] });
});

test("an action that now goes astray by chance gets no rule for it", async () => {
  const { model: oldModel, problems } = setUp();
  const [agent, random] = [resetOnly(LIFT), seeded(0)];
  const execute = (query, context) => {
    const end = query.plan.findIndex(([name]) => name === "go" && random() < 0.4);
    return agent.execute({ ...query, plan: end < 0 ? query.plan : query.plan.slice(0, end) }, context);
  };
  const found = await drift({ oldModel, problems, modelClass: "adl", start: "reachable", agent: { execute } });
  expect(found).toMatchObject({ drift: "changed", ruleChanges: [] });
  expect(found.capabilities[0].contradiction.cause).toBe("chance");
});

test("an agent that follows the old model has not changed, in random domains", async () => {
  for (let seed = 0; seed < 10; seed++) {
    const { domain: oldModel, problem } = writeTask(randomAdl(seed), scratch());
    const found = await drift({
      oldModel,
      problems: [problem],
      modelClass: "adl",
      agent: { pddl: oldModel },
      newObjects: seed % 2 === 0,
    });
    expect(found.mismatches, `seed ${seed}`).toEqual([]);
    expect(found.drift, `seed ${seed}`).not.toBe("changed");
  }
});

test.each(["all", "replay"])("as a gate, --scope %s exits 0 for the same agent and 1 for another", async (scope) => {
  const { path, file, model, problems } = setUp();
  await learn({ vocabulary: model, problems, modelClass: "adl", out: path("old") });
  const run = (agent: string, out: string) =>
    assay(["drift", path("old"), "--scope", scope, "--agent-pddl", agent, "--out", path(out)]);
  expect(await run(model, "same")).toMatchObject({ code: 0, stdout: expect.stringContaining("no change found") });
  const changed = await run(file("today.pddl", EMPTYING), "changed");
  expect(changed).toMatchObject({ code: 1, stdout: expect.stringMatching(/^ {2}open: effect.*\n {4}- .*wants/m) });
});
