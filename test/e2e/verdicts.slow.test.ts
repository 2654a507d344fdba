import { describe, expect, test } from "vitest";
import { assay, assessmentIn, journalIn } from "../support/cli.js";
import { dataDir } from "../support/data.js";
import { aia, data, hidden } from "../support/referee.js";
import { expectFailure, expectSuccess } from "./support.js";

const total = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);

describe.skipIf(!dataDir)("against the referee", () => {
  test.each(["1", "4"])("Rovers is exact with %s workers, at the cost that the referee counted", async (workers) => {
    const world = aia("rovers");
    expectSuccess(await assay([...world.learn("--new-objects"), "--new-objects", "--workers", workers]));
    const { status, cost } = assessmentIn(world.out);
    expect([status, world.score().exact, world.score("model.safe.pddl").exact]).toEqual(["exact", true, true]);
    expect(world.asked()).toHaveLength(cost.queries + cost.auditQueries);
    expect(total(world.asked())).toBe(cost.steps + cost.auditSteps);
  });

  test.each(["gripper", "rovers"])("--confirm 5 gives the true model of flaky %s", async (name) => {
    const world = aia(name);
    const run = await assay([...world.learn("--flaky", "0.1"), "--confirm", "5"]);
    expect(run).toMatchObject({ code: 0, stdout: expect.stringMatching(/fails \d+% of the time/) });
    expect(world.score().exact).toBe(true);
    for (const { claims, failureRate } of assessmentIn(world.out).capabilities) {
      const required = claims.filter(({ part, holds }) => part === "precondition" && holds);
      expect(new Set(required.map(({ status }) => status))).toEqual(new Set(["likely"]));
      expect(failureRate.interval[0]).toBeLessThanOrEqual(failureRate.rate);
      expect(failureRate.interval[1]).toBeGreaterThan(failureRate.rate);
    }
    expectFailure(await assay([...world.learn("--flaky", "0.1"), "--resume"]), 2, "--confirm");
  });

  test("--new-objects for an agent that refuses them falls back, and gives its reason", async () => {
    const world = aia("gripper");
    const run = await assay([...world.learn(), "--new-objects"]);
    expect(run).toMatchObject({ code: 0, stderr: expect.stringContaining("only the problem's objects exist") });
    expect(world.score().exact).toBe(true);
  });

  test("flaky Rovers is flagged, with chance as the cause", async () => {
    const world = aia("rovers");
    expect(await assay(world.learn("--flaky", "0.1"))).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/: contradicted.*from one time to the next.*--confirm/s),
    });
  });

  test.each([
    ["miconic-simpleadl", "s1-0", ["stop"]],
    ["miconic-fulladl", "f1-0", ["stop", "up", "down"]],
    ["citycar-opt14-adl", "p2-2-2-1-2", ["destroy_road"]],
    ["trucks", "p01", ["load", "unload"]],
  ])("%s is flagged, and its other capabilities are reported", async (name, problem, outside) => {
    const world = hidden(data("ipc", name, "domain.pddl"), data("ipc", name, `${problem}.pddl`));
    const run = await assay(world.learn());
    const { status, capabilities } = assessmentIn(world.out);
    expect([run.code, status]).toEqual([1, "contradicted"]);
    expect(run.stdout).toContain("--resume --class adl");
    const journal = new Map(journalIn(world.out).map(({ id, params }) => [id, params.plan]));
    for (const { name, status, contradiction } of capabilities) {
      if (!outside.includes(name)) expect(status, name).toBe("exact");
      if (!contradiction) continue;
      expect(run.stdout).toContain(contradiction.explanation);
      // The end of an episode is also shown by other actions that fail in the same state.
      const own = contradiction.cause === "episode-end" ? contradiction.evidence.slice(0, 1) : contradiction.evidence;
      for (const { query, step } of own) expect(journal.get(query)[step][0]).toBe(name);
    }
  });
});
