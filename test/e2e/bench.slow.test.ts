import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bundledText, lamp, tree, untimed } from "../commands/bench/support.js";
import { assay, linesOf, quoted, root, scratch, shell, start, textOf } from "../support/cli.js";
import { expectFailure, expectSuccess } from "./support.js";

const resultsIn = (out) => JSON.parse(textOf(out, "results.json"));

async function sweep(out, ...args) {
  expectSuccess(await assay(["bench", ...args, "--out", out]));
  return resultsIn(out);
}

const suite = () =>
  tree({
    "gripper/domain.pddl": bundledText("gripper"),
    "gripper/instances/p1.pddl": bundledText("gripper", "problem.pddl"),
    "miconic/p01-domain.pddl": bundledText("miconic"),
    "miconic/p01.pddl": bundledText("miconic", "problem.pddl"),
    "either/domain.pddl": lamp("(or (plugged ?x) (charged ?x))"),
    "typo/domain.pddl": lamp("(pluged ?x)"),
  });

test("results depend on neither the workers nor the shards of the Slurm example", async () => {
  const [folder, shards] = [suite(), scratch()];
  const one = await sweep(scratch(), folder, "--workers", "1");
  expect(one.summary.map(({ task, outcomes }) => [task, outcomes])).toEqual([
    ["either", { "outside-class": 3 }],
    ["gripper", { exact: 3 }],
    ["miconic/p01", { exact: 3 }],
    ["typo", { "bad-input": 3 }],
  ]);
  expect(untimed(await sweep(scratch(), folder, "--workers", "3"))).toBe(untimed(one));

  const script = quoted("sh", join(root, "examples/slurm/bench.sbatch"), shards, folder);
  const shard = (id) => shell(script, { env: { SLURM_ARRAY_TASK_ID: id, SLURM_ARRAY_TASK_COUNT: "2" } });
  expectSuccess(await shard("2"));
  expectFailure(await assay(["bench", "--merge", shards, "--out", scratch()]), 2, "missing shards: 1/2");
  expectSuccess(await shard("1"));
  expect(untimed(await sweep(scratch(), "--merge", shards))).toBe(untimed(one));
});

test("it resumes after Ctrl-C and after kill -9, and leaves no worker", async () => {
  const [args, out] = [["gripper", "miconic", "--seeds", "20"], scratch()];
  const recorded = () => linesOf(out, "jobs.jsonl");
  for (const signal of ["SIGINT", "SIGKILL"]) {
    const earlier = recorded();
    const { child, done } = start(["bench", ...args, "--workers", "1", "--out", out, "--resume"]);
    await expect.poll(() => recorded().length, { timeout: 60_000, interval: 10 }).toBeGreaterThan(earlier.length + 2);
    // A terminal signals the whole group, and `kill -9` only the parent.
    process.kill(signal === "SIGINT" ? -child.pid : child.pid, signal);
    const outcome = await done;
    if (signal === "SIGINT") {
      expectFailure(outcome, 130, "--resume");
      expect(resultsIn(out).pending).toBeGreaterThan(0);
    }
    const living = () => spawnSync("pgrep", ["-g", `${child.pid}`, "-f", "host"], { encoding: "utf8" }).stdout;
    await expect.poll(living, { timeout: 10_000 }).toBe("");
    expect(recorded().slice(0, earlier.length)).toEqual(earlier);
  }
  expect(untimed(await sweep(out, ...args, "--resume"))).toBe(untimed(await sweep(scratch(), ...args)));
  expect(recorded()).toHaveLength(1 + 2 * 21);
});

test("a job past its limit is a row, and is run again only when the limit is raised", async () => {
  const [args, out] = [["rovers", "--seeds", "1", "--no-baseline", "--resume"], scratch()];
  for (let times = 0; times < 2; times++)
    expect((await sweep(out, ...args, "--time-limit", "0.005")).rows).toMatchObject([{ outcome: "timeout" }]);
  expect(linesOf(out, "jobs.jsonl")).toHaveLength(2);
  expect((await sweep(out, ...args)).rows).toMatchObject([{ outcome: "exact" }]);
});

test("a job past the limit of memory is a row", async () => {
  const terms = (count) => Array.from({ length: count }, (_, at) => `?x${at}`).join(" ");
  const wide = `(define (domain wide) (:predicates (p ${terms(5)}))
    (:action a :parameters (${terms(11)}) :effect (p ${terms(5)})))`;
  const args = [tree({ "wide/domain.pddl": wide }), "--seeds", "1", "--no-baseline", "--memory-limit", "150"];
  expect((await sweep(scratch(), ...args)).rows).toMatchObject([{ outcome: "out-of-memory", limit: 150 }]);
});
