import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import type { Request } from "../../src/agents/exchange.js";
import { failure, fixture, open, order, puppet, scratch, vocabulary, walker } from "./support.js";

const PATIENCE = { timeout: 20_000 };

function holder(path: string, request: Request, exit: boolean): ChildProcessWithoutNullStreams {
  const settings = { ...puppet, vocabulary: { ...vocabulary, types: [...vocabulary.types] }, path, request, exit };
  const child = spawn("node", ["--import", "tsx", fixture("holder.ts"), JSON.stringify(settings)]);
  onTestFinished(() => void child.kill("SIGKILL"));
  return child;
}

test("a run resumes at once after kill -9, but not before", async () => {
  const journal = { path: join(scratch(), "queries.jsonl"), resume: true };
  const child = holder(journal.path, order("stay"), false);
  await once(child.stdout, "data");
  await expect(open(walker, { journal })).rejects.toThrow("another run");
  child.kill("SIGKILL");
  await once(child, "exit");
  expect((await open(walker, { journal })).exchanges).toHaveLength(1);
});

describe.skipIf(process.platform !== "linux")("the process tree ends", () => {
  /** A process that has ended stays a zombie until someone reaps it. */
  function isRunning(pid: number): boolean {
    try {
      return !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z ");
    } catch {
      return false;
    }
  }
  const survivors = (file: string): number[] => JSON.parse(readFileSync(file, "utf8")).filter(isRunning);

  test("on a failure", async () => {
    const pids = join(scratch(), "pids");
    const interview = await open(puppet);
    await interview.ask([order("breed", pids)]);
    expect(survivors(pids)).toHaveLength(2);
    await failure(interview.ask([order("crash")]));
    await expect.poll(() => survivors(pids), PATIENCE).toEqual([]);
  });

  test("on an abort, even if it hangs and ignores SIGTERM", async () => {
    const pids = join(scratch(), "pids");
    const controller = new AbortController();
    const asked = failure((await open(puppet, { signal: controller.signal })).ask([order("breed-and-hang", pids)]));
    await expect.poll(() => survivors(pids), PATIENCE).toHaveLength(2);
    controller.abort();
    expect((await asked).name).toBe("AbortError");
    await expect.poll(() => survivors(pids), PATIENCE).toEqual([]);
  });

  test("when our process exits", async () => {
    const pids = join(scratch(), "pids");
    await once(holder(`${pids}.jsonl`, order("breed", pids), true), "exit");
    await expect.poll(() => survivors(pids), PATIENCE).toEqual([]);
  });

  test.each(["stay", "spin", "exit"])("for a module too, whose last step is %s", async (last) => {
    const pids = join(scratch(), "pids");
    const controller = new AbortController();
    const interview = await open({ module: fixture("module.ts") }, { signal: controller.signal });
    await interview.ask([order("breed", pids)]);
    expect(survivors(pids)).toHaveLength(2);
    if (last === "spin") setTimeout(() => controller.abort(), 200);
    await Promise.allSettled([interview.ask([order(last)])]);
    await interview.close();
    await expect.poll(() => survivors(pids), PATIENCE).toEqual([]);
  });
});
