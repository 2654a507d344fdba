/** `assay track` as a process: a live stream, signals, and a person at a terminal. */
import { spawn } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { assay, assessmentIn, linesOf, root, scratch, shell, start, textOf } from "../support/cli.js";

const EXAMPLE = "examples/track/observations.jsonl";
const TRACK = ["track", "gripper", "gripper"];
const LINES = linesOf(root, EXAMPLE).filter((line) => !line.startsWith("#"));
const until = (condition: () => unknown) => vi.waitUntil(condition, { timeout: 120_000 });

test("the example prints what the docs say, and plan does not trust its model", async () => {
  const out = join(scratch(), "out");
  const { code, stdout } = await assay([...TRACK, "--observations", EXAMPLE, "--out", out]);
  expect(code).toBe(1);
  expect(stdout).toContain(/```\n(Change detected[^`]*)```/.exec(textOf(root, "docs/tracking.md"))?.[1]);
  const planned = await assay(["plan", out, out]);
  expect(planned.code).toBe(0);
  expect(planned.stdout + planned.stderr).toMatch(/Not guaranteed/);
});

test.each(["SIGINT", "SIGKILL"] as const)("a live stream is handled as it arrives, and survives %s", async (signal) => {
  const [pipe, whole, cut] = ["pipe", "whole", "cut"].map((name) => join(scratch(), name));
  await new Promise((done) => spawn("mkfifo", [pipe]).on("close", done));
  const { child, done } = start([...TRACK, "--observations", pipe, "--out", cut]);
  const writer = await open(pipe, "w");
  await writer.write(`${LINES.slice(0, 6).join("\n")}\n`);
  await until(() => linesOf(cut, "belief.jsonl").length === 7);
  child.kill(signal);
  expect((await done).code).toBe(signal === "SIGINT" ? 130 : null);
  await writer.close();
  expect(existsSync(join(cut, "report.html"))).toBe(signal === "SIGINT");
  await assay([...TRACK, "--observations", "-", "--out", cut, "--resume"], { input: LINES.join("\n") });
  await assay([...TRACK, "--observations", EXAMPLE, "--out", whole]);
  expect(textOf(cut, "belief.jsonl")).toBe(textOf(whole, "belief.jsonl"));
});

test("a person answers in plain words, and the end of their input ends the questions", async () => {
  const out = join(scratch(), "out");
  const args = [...TRACK, "--observations", EXAMPLE, "--out", out, "--interactive"];
  const { stderr } = await assay(args, { input: "what?\nI don’t know\n" });
  expect(stderr).toMatch(/Does “.*” require that the robot is in the room\?/);
  expect(assessmentIn(out)).toMatchObject({ questions: 1, observations: 10 });
});

test("the built pool gives the same belief as one thread", async () => {
  const folder = scratch();
  writeFileSync(join(folder, "stream"), LINES.join("\n"));
  const run = (workers: number) =>
    `assay ${TRACK.join(" ")} --observations stream --particles 262144 --workers ${workers} --out ${workers} || test $? = 1`;
  expect((await shell(`${run(1)}\n${run(2)}`, { cwd: folder })).code).toBe(0);
  expect(textOf(folder, "2/belief.jsonl")).toBe(textOf(folder, "1/belief.jsonl"));
});
