import { expect, test } from "vitest";
import { runJobs } from "../../../src/io/workers/run-jobs.js";

const module = new URL("job.mjs", import.meta.url);

async function outcomesOf(jobs, limits, more = {}) {
  const outcomes = new Map();
  await runJobs({ module, jobs, workers: 1, limits, onOutcome: (job, outcome) => outcomes.set(job, outcome), ...more });
  return jobs.map((job) => outcomes.get(job));
}

test("jobs that use up memory or crash are told apart, and the rest go on", async () => {
  const jobs = ["fill the heap", "fill typed arrays", "throw", "die", "nothing"].map((does) => ({ does }));
  expect(await outcomesOf(jobs, { seconds: 100, megabytes: 400 }, { workers: 2 })).toMatchObject([
    { kind: "out-of-memory" },
    { kind: "out-of-memory" },
    { kind: "crashed", reason: "a defect" },
    { kind: "crashed", reason: expect.stringContaining("SIGKILL") },
    { kind: "done" },
  ]);
});

test("a job that hangs is stopped, and no process is left", async () => {
  const jobs = ["nothing", "hang", "nothing"].map((does) => ({ does }));
  const [before, hung, after] = await outcomesOf(jobs, { seconds: 1, megabytes: 400 });
  expect([before.kind, hung.kind, after.kind]).toEqual(["done", "timeout", "done"]);
  for (const { result } of [before, after]) expect(() => process.kill(result, 0)).toThrow("ESRCH");
});

test("memory that an earlier job left does not count against the next", async () => {
  const jobs = [1, 2].map(() => ({ does: "keep", megabytes: 300 }));
  expect(await outcomesOf(jobs, { seconds: 100, megabytes: 600 })).toMatchObject([{ kind: "done" }, { kind: "done" }]);
});

test("a signal stops a job that hangs, which then has no outcome", async () => {
  const [controller, ended] = [new AbortController(), []];
  const onOutcome = (job) => {
    ended.push(job.does);
    setTimeout(() => controller.abort(new Error("enough")), 100);
  };
  const jobs = ["nothing", "hang", "nothing"].map((does) => ({ does }));
  const run = outcomesOf(jobs, { seconds: 500, megabytes: 400 }, { signal: controller.signal, onOutcome });
  await expect(run).rejects.toThrow("enough");
  expect(ended).toEqual(["nothing"]);
});
