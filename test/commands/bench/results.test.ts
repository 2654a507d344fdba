import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { openLedger, readLedger } from "../../../src/commands/bench/ledger.js";
import { publish } from "../../../src/commands/bench/output.js";
import { jobsOf, keyOf } from "../../../src/commands/bench/sweep.js";
import { bench, mergeShards, terminalText } from "../../../src/commands/bench.js";
import { scratch, textOf } from "../../support/cli.js";
import { headerFor, tree } from "./support.js";

const TASKS = ["a", "b", "c"];
const rowFor = (job) => ({ ...job, outcome: "exact", floor: 3, queries: 10 + (job.seed ?? 20), steps: 40, seconds: 1 });

/** A folder in which the first `done` jobs have ended. */
async function record(header, done = Infinity, folder = scratch()) {
  const ledger = await openLedger(header, folder, false);
  for (const job of jobsOf(header).slice(0, done)) ledger.add(rowFor(job));
  ledger.close();
  return folder;
}

describe("the ledger", () => {
  test("drops a line that a kill cut short", async () => {
    const header = headerFor(TASKS);
    const folder = await record(header, 2);
    appendFileSync(join(folder, "jobs.jsonl"), '{"task":"b","met');
    const ledger = await openLedger(header, folder, true);
    ledger.add(rowFor(jobsOf(header)[2]));
    ledger.close();
    expect([...readLedger(folder).rows.keys()]).toEqual(jobsOf(header).slice(0, 3).map(keyOf));
  });

  test("refuses what is not its own, and leaves it alone", async () => {
    const header = headerFor(TASKS);
    const folder = await record(header);
    const before = textOf(folder, "jobs.jsonl");
    await expect(openLedger(header, folder, false)).rejects.toThrow("add --resume");
    await expect(openLedger(headerFor(TASKS, 1, 1, { seeds: 5 }), folder, true)).rejects.toThrow("--seeds is 2, not 5");
    await expect(openLedger(headerFor(TASKS, 1, 2), folder, true)).rejects.toThrow("--shard is 1/1, not 1/2");
    await expect(openLedger(header, tree({ "report.html": "" }), true)).rejects.toThrow("would be overwritten");
    const first = await openLedger(header, folder, true);
    await expect(openLedger(header, folder, true)).rejects.toThrow("another sweep is writing");
    first.close();
    expect(textOf(folder, "jobs.jsonl")).toBe(before);
  });

  test("reads Windows line ends, and names a bad line or a newer format", async () => {
    const folder = await record(headerFor(TASKS));
    const text = textOf(folder, "jobs.jsonl");
    const read = (changed) => {
      writeFileSync(join(folder, "jobs.jsonl"), changed);
      return readLedger(folder).rows.size;
    };
    expect(read(`\uFEFF${text.replaceAll("\n", "\r\n")}`)).toBe(9);
    expect(read(text.trimEnd())).toBe(9);
    expect(() => read(text.replace('"exact"', '"fine"'))).toThrow("jobs.jsonl:2: outcome");
    expect(() => read(text.replace('{"task"', "{task"))).toThrow("jobs.jsonl:2: not valid JSON");
    expect(() => read(text.replace('"format":1', '"format":2'))).toThrow("has format 2");
  });
});

describe("merging", () => {
  test.each([1, 2, 4, 11])("%i shards give the results of one run", async (count) => {
    const base = scratch();
    for (let index = 1; index <= count; index++)
      await record(headerFor(TASKS, index, count), Infinity, join(base, `${index}`));
    const whole = readLedger(await record(headerFor(TASKS)));
    const out = scratch();
    expect(await mergeShards({ folders: [base], out })).toEqual(await publish(whole.header, whole.rows));
    expect((await mergeShards({ folders: [base], out, resume: true })).rows).toHaveLength(9);
  });

  test("names the missing and the unfinished", async () => {
    const folders = [await record(headerFor(TASKS, 1, 4), 1), await record(headerFor(TASKS, 3, 4))];
    await expect(mergeShards({ folders })).rejects.toThrow(/missing shards: 2\/4, 4\/4\n.*1\/4 has done 1 of 3 jobs/);
  });

  const edited = headerFor(TASKS, 2, 2);
  edited.sweep.tasks[1].digest = "1";
  test.each([
    [headerFor(TASKS, 2, 2, { audit: 0 }), "its --audit is 0, not unset"],
    [headerFor(["a", "b"], 2, 2), "it lacks the task c"],
    [headerFor([...TASKS, "d"], 2, 2), "it also has the task d"],
    [edited, "task b have other contents"],
    [headerFor(TASKS, 2, 3), "number of shards is 3, not 2"],
    [headerFor(TASKS, 1, 2), "is shard 1/2, as"],
  ])("refuses a stranger (%#)", async (other, message) => {
    const folders = [await record(headerFor(TASKS, 1, 2)), await record(other)];
    await expect(mergeShards({ folders })).rejects.toThrow(message);
  });
});

test("a task's name stays text in the table, the spreadsheet and the page", async () => {
  const out = await record(headerFor(['=SUM(1,"2")', "<script>x</script>", "\u001b[2Jbell\u0007"]));
  const { header, rows } = readLedger(out);
  const table = terminalText(await publish(header, rows, out));
  expect(table).toMatch(/^<script>x<\/script> +exact +2 +3 +30 +10.5 +10-11 +40 +1.00 +- +-$/m);
  expect(table).toContain("31.5, against a floor of 9 and the baseline's 90");
  expect(table).toContain("\\u001b[2Jbell\\u0007");
  expect(textOf(out, "results.csv").split("\n")[1]).toBe(`"'=SUM(1,""2"")",assay,0,exact,,,3,10,40,,1,,,,`);
  const page = textOf(out, "report.html");
  expect(page).not.toMatch(/<script|NaN|undefined/);
  expect(page.match(/<svg class="broad"/g)).toHaveLength(4);
});

test.each([
  [{ seeds: 0 }, "--seeds"],
  [{ shard: { index: 0, count: 4 } }, "K must be a whole number from 1 to 4"],
  [{ shard: { index: 5, count: 4 } }, "K must be"],
  [{ memoryLimit: 4 }, "in megabytes"],
  [{ workers: 0 }, "--workers"],
  [{ resume: true }, "--resume needs"],
])("refuses %j", async (options, message) => {
  await expect(bench(options)).rejects.toThrow(message);
});
