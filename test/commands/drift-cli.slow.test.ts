import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { assay, assessmentIn, root, scratch, shell, textOf } from "../support/cli.js";
import { hasData } from "../support/data.js";
import { data, hidden } from "../support/referee.js";

test("the example in the docs prints what they say", async () => {
  const [, script, shown] = /```sh\n([\s\S]*?)```[\s\S]*?```text\n([\s\S]*?)```/.exec(textOf(root, "docs/drift.md"));
  const { code, stdout } = await shell(script, { cwd: scratch() });
  expect(code).toBe(1);
  expect(stdout).toContain(shown);
});

describe.skipIf(!hasData("drift/gripper/optimal.trajectory"))("against the referee", () => {
  function setUp(name: string) {
    const [domain, problem, trace] = ["domain.pddl", "problem.pddl", "optimal.trajectory"].map((file) =>
      data("drift", name, file),
    );
    const referee = hidden(domain, problem);
    const run = (old: string, flags: string[], ...agentFlags: string[]) =>
      assay([
        "drift",
        old,
        problem,
        "--trace",
        trace,
        "--out",
        referee.out,
        "--agent-cmd",
        referee.agent(...agentFlags),
        ...flags,
      ]);
    return { ...referee, domain, run, old: (file: string) => data("drift", name, "before", file) };
  }

  test.each(["gripper", "termes", "rovers"])("%s: the exact model at the floor, and exit 1", async (name) => {
    const { run, old, score, asked } = setUp(name);
    const [file] = readdirSync(data("drift", name, "before")).sort();
    const { code } = await run(old(file), ["--optimal", "--new-objects", "--audit", "0"], "--new-objects");
    expect(code).toBe(1);
    expect(score().exact).toBe(true);
    expect(asked().length).toBeLessThanOrEqual(score().floor + 1);
  });

  test("an old model that differs only in its text is no change", async () => {
    const { run, old, out } = setUp("satellite");
    expect((await run(old("domain_1_0.pddl"), ["--workers", "2"])).code).toBe(0);
    expect(assessmentIn(out).changes).toEqual([]);
  });

  test("carried claims give exit 0 and a safe model that is safe", async () => {
    const { run, domain, asked, score } = setUp("rovers");
    const { code } = await run(domain, ["--scope", "suspects", "--new-objects", "--audit", "0"], "--new-objects");
    expect([code, score("model.safe.pddl").safe]).toEqual([0, true]);
    expect(asked().length).toBeLessThanOrEqual(3);
  });

  test("a budget gives exit 4, a failed agent exit 3, and both can be resumed", async () => {
    const { run, domain, out } = setUp("miconic");
    expect((await run(domain, ["--budget", "2"])).code).toBe(4);
    expect((await run(domain, ["--resume"], "--fault", "exit", "--after", "2")).code).toBe(3);
    expect(textOf(join(out, "report.md"))).toContain("Could not tell");
    expect((await run(domain, ["--resume"])).code).toBe(0);
  });

  test("an agent that refuses impossible states has not changed", async () => {
    const { run, domain, out } = setUp("gripper");
    expect([0, 4]).toContain((await run(domain, ["--scope", "suspects"], "--start", "possible")).code);
    expect(assessmentIn(out)).toMatchObject({ changes: [], suspects: [] });
  });
});
