import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { assay, assessmentIn, journalIn, linesOf, start, textOf } from "../support/cli.js";
import { dataDir } from "../support/data.js";
import { aia } from "../support/referee.js";
import { expectFailure, expectSuccess, processesWith } from "./support.js";

type World = ReturnType<typeof aia>;

const PATIENCE = { timeout: 60_000, interval: 10 };
let undisturbed: ReturnType<typeof resultOf> | undefined;

/** A resumed audit draws other probes, so only the learning queries must be the same. */
const resultOf = ({ out }: World) => ({
  model: textOf(out, "model.pddl"),
  learning: journalIn(out).filter(({ purpose }) => purpose === "learn"),
});

/** The run must end just as one that was never stopped, at the price of the missing queries alone. */
async function expectToResume(world: World): Promise<void> {
  if (!undisturbed) {
    const other = aia("satellite");
    expectSuccess(await assay(other.learn()));
    undisturbed = resultOf(other);
  }
  await vi.waitFor(() => expect(processesWith(world.folder)).toEqual([]), PATIENCE);
  const [kept, asked] = [journalIn(world.out).length, world.asked().length];
  expect(asked - kept).toBeLessThanOrEqual(1);
  expectSuccess(await assay([...world.learn(), "--resume"]));
  expect(world.asked().length - asked).toBe(journalIn(world.out).length - kept);
  expect(resultOf(world)).toEqual(undisturbed);
  expect(world.score().exact).toBe(true);
}

async function started(world: World, answers: number, args: string[]) {
  const running = start(args);
  await vi.waitFor(() => expect(linesOf(world.out, "queries.jsonl").length).toBeGreaterThan(answers), PATIENCE);
  return running;
}

describe.skipIf(!dataDir)("nothing paid for is lost, and no process is left", () => {
  test.each([
    ["exit", 5, ["exited with code 1", "agent: simulated crash"]],
    ["exit", 30, ["agent: simulated crash"]],
    ["hang", 5, ["timed out", "--timeout"]],
    ["garbage", 5, ["Traceback (most recent call last):", "log to stderr"]],
  ])("on --fault %s after %i answers", async (fault, after, texts) => {
    const world = aia("satellite");
    const run = await assay([...world.learn("--fault", fault, "--after", String(after)), "--timeout", "3"]);
    expectFailure(run, 3, ...texts, "--resume");
    expect(processesWith(world.folder)).toEqual([]);
    expect(journalIn(world.out)).toHaveLength(after);
    expect(world.score("model.safe.pddl").safe).toBe(true);
    await expectToResume(world);
  });

  test.each([
    ["SIGINT", 130],
    ["SIGTERM", 143],
    ["SIGHUP", 129],
  ] as const)("on %s while the agent hangs", async (signal, code) => {
    const world = aia("satellite");
    const { child, done } = await started(world, 8, world.learn("--fault", "hang", "--after", "8"));
    child.kill(signal);
    expectFailure(await done, code, signal, "--resume");
    expect(processesWith(world.folder)).toEqual([]);
    expect(assessmentIn(world.out)).toMatchObject({ status: "partial", ending: "interrupted" });
    await expectToResume(world);
  });

  test("on kill -9, with a torn last line", async () => {
    const world = aia("satellite");
    const { child, done } = await started(world, 4, world.learn("--delay", "0.2"));
    expectFailure(await assay([...world.learn(), "--resume"]), 2, "another run is writing");
    child.kill("SIGKILL");
    await done;
    appendFileSync(join(world.out, "queries.jsonl"), '{"id":99,"purpose":"learn","method":"exec');
    await expectToResume(world);
  });

  test("on Ctrl-C twice with four workers, and a resumed run may have fewer", async () => {
    const world = aia("rovers");
    const { child, done } = await started(world, 8, [
      ...world.learn("--fault", "hang", "--after", "3"),
      "--workers",
      "4",
    ]);
    child.kill("SIGINT");
    setTimeout(() => child.kill("SIGINT"), 50);
    expect((await done).code).toBe(130);
    await vi.waitFor(() => expect(processesWith(world.folder)).toEqual([]), PATIENCE);
    const kept = journalIn(world.out);
    expectSuccess(await assay([...world.learn(), "--resume", "--audit", "0"]));
    const queries = journalIn(world.out).map(({ params }) => JSON.stringify(params));
    expect(journalIn(world.out).slice(0, kept.length)).toEqual(kept);
    expect(new Set(queries).size).toBe(queries.length);
    expect(world.score().exact).toBe(true);
  });

  test.each(["exit", "hang"])("when one replica after another has --fault %s", async (fault) => {
    const world = aia("satellite");
    const run = await assay([...world.learn("--fault", fault, "--after", "9"), "--workers", "3", "--timeout", "3"]);
    expectSuccess(run);
    expect(run.stderr).toContain("replica");
    expect(world.asked()).toHaveLength(journalIn(world.out).length);
    expect(processesWith(world.folder)).toEqual([]);
    expect(world.score().exact).toBe(true);
  });
});
