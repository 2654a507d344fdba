import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { expect, test } from "vitest";
import { GRIPPER, HOPELESS, scratch } from "./plan-support.js";

const { folder, file } = scratch();
const MAIN = ["--import", "tsx", "src/cli/main.ts"];
const assay = (...args) => spawnSync(process.execPath, [...MAIN, ...args], { encoding: "utf8" });
const hopeless = file("hopeless.pddl", HOPELESS);

test("what plan prints is a plan that validate reads", () => {
  const { status, stdout } = assay("plan", "gripper", "gripper", "--optimal");
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^(\(.*\)\n){9}; cost = 9\n$/)]);
  expect(assay("validate", "gripper", "gripper", file("good.plan", stdout)).status).toBe(0);
  const broken = assay("validate", "gripper", hopeless, join(folder, "good.plan"), "--json");
  expect([broken.status, JSON.parse(broken.stdout).executed]).toEqual([1, 0]);
});

test("no plan exits 1, unless the search gave up or the model is partial", () => {
  expect(assay("plan", "gripper", hopeless)).toMatchObject({ status: 1, stdout: "No plan exists.\n" });
  expect(assay("plan", "gripper", "gripper", "--memory-limit", "0.001").status).toBe(4);
  assay("learn", "gripper", "--skip", "go", "--out", join(folder, "partial"));
  const { status, stdout } = assay("plan", join(folder, "partial"), hopeless, "--json");
  expect([status, JSON.parse(stdout).status]).toEqual([4, "not-observed"]);
});

test("an agent that departs exits 1, and one that fails exits 3 after the plan", () => {
  const clumsy = file("clumsy.pddl", GRIPPER.replace("(not (robot-in ?from))", ""));
  const departed = assay("plan", "gripper", "gripper", "--agent-pddl", clumsy);
  expect(departed).toMatchObject({ status: 1, stdout: expect.stringContaining("but true: (robot-in hall)") });
  const failed = assay("plan", "gripper", "gripper", "--agent-cmd", "exit 7");
  expect(failed).toMatchObject({ status: 3, stdout: expect.stringContaining("; cost = ") });
});

test("Ctrl-C ends the wait for an agent", async () => {
  const silent = `"${process.execPath}" -e "process.stdin.resume()"`;
  const child = spawn(process.execPath, [...MAIN, "plan", "gripper", "gripper", "--agent-cmd", silent]);
  await once(child.stdout, "data");
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([130, null]);
});
