import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assay, assessmentIn, journalIn, root, scratch, shell, textOf } from "../support/cli.js";
import { expectFailure, expectSuccess } from "./support.js";

test.each(["gripper", "blocksworld", "miconic", "satellite", "logistics", "termes", "rovers"])(
  "learn %s works from any folder, and diff finds its model true",
  async (name) => {
    const cwd = scratch();
    const run = await assay(["learn", name], { cwd });
    expect(run).toMatchObject({ code: 0, stdout: expect.stringMatching(/: exact.*simulated/s), stderr: "" });
    const truth = join(root, "domains", name, "domain.pddl");
    expectSuccess(await assay(["diff", truth, `assay-out/${name}/model.pddl`], { cwd }));
  },
);

test("without --out each run gets a new folder, and --resume takes the last", async () => {
  const cwd = scratch();
  expectSuccess(
    await shell("for i in 1 2; do assay learn gripper --budget 2; done; assay learn gripper --resume", { cwd }),
  );
  const folders = readdirSync(join(cwd, "assay-out"));
  expect(folders.map((name) => [name, assessmentIn(join(cwd, "assay-out", name)).status])).toEqual([
    ["gripper", "partial"],
    ["gripper-2", "exact"],
  ]);
  expect((await assay(["diff", ...folders.map((name) => `assay-out/${name}/model.safe.pddl`)], { cwd })).code).toBe(1);
});

test("--json prints the assessment alone, and each flag reaches the learner", async () => {
  const out = scratch();
  const flags = "--skip go --audit 3 --max-plan-length 2 --no-new-objects --positive-preconditions --minimize steps";
  const run = await assay(["learn", "gripper", ...flags.split(" "), "--seed", "4", "--json", "--out", out]);
  const record = JSON.parse(run.stdout);
  expect(assessmentIn(out)).toMatchObject(record);
  expect(record).toMatchObject({ format: 1, command: "learn", cost: { auditQueries: 3 } });
  expect(record.assumptions).toContain("positive-preconditions");
  expect(record.capabilities.map(({ status }) => status)).toEqual(["not-assessed", "exact", "exact"]);
  for (const { params } of journalIn(out)) {
    expect(params.plan.length).toBeLessThanOrEqual(2);
    for (const name of Object.keys(params.objects)) expect(textOf(out, "inputs/problem.pddl")).toContain(name);
  }
});

test.each([
  ["lern", "Did you mean learn?"],
  ["learn", "missing required argument"],
  ["learn gripper --budgte 3", "Did you mean --budget?"],
  ["learn gripper --budget 1.5", "whole number"],
  ["learn gripper --timeout 0", "above 0"],
  ["learn gripper --minimize time", "queries, steps"],
  ["learn gripper --agent-cmd true --agent-module a.ts", "cannot be used with"],
  ["learn gripper --agent-header A:b", "goes with --agent-url"],
  ["learn gripper no-such.pddl", "no-such.pddl: no such file"],
  ["init here --language cobol", "typescript, python"],
])("assay %s exits 2 and writes nothing", async (line, message) => {
  const cwd = scratch();
  expectFailure(await assay(line.split(" "), { cwd }), 2, message);
  expect(readdirSync(cwd)).toEqual([]);
});

test("a reader that closes the pipe is no error", async () => {
  const cwd = scratch();
  expect(await shell("assay learn rovers --json | true", { cwd })).toMatchObject({ stderr: "" });
  expect(assessmentIn(join(cwd, "assay-out/rovers")).status).toBe("exact");
});

test.skipIf(process.platform !== "linux")("a terminal shows progress, unless --quiet, and then erases it", async () => {
  const onTerminal = (flags: string) =>
    shell(`script -qec 'assay learn rovers ${flags}' /dev/null`, { cwd: scratch() });
  const pieces = (await onTerminal("")).stdout.split("\r\u001b[K");
  expect(pieces[1]).toMatch(/^learning \[[#-]+\] \d+% settled/);
  expect(pieces.at(-1)).toMatch(/^rovers: exact/);
  expect((await onTerminal("--quiet")).stdout).toMatch(/^rovers: exact/);
});
