import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import type { Request } from "../../src/agents/exchange.js";
import { AgentError } from "../../src/core/errors.js";
import { failure, fixture, open, order, puppet, scratch, vocabulary, walker } from "./support.js";

const PATIENCE = { timeout: 20_000 };

test.each([
  [order("print", "loading..."), /not a JSON-RPC response to stdout:\n {2}loading\.\.\.\n.*log to stderr/],
  [order("print", '{"level":"info"}'), /log to stderr/],
  [order("print", '{"id":9,"result":{}}'), /repeat the id of its request, 1/],
  [order("error", "-32602"), /reported an error: .*-32602.*stderr:\n {2}details$/s],
  [order("crash"), /exited with code 7\n {2}query 1: .*noise\n {2}last words\\u001b\]0;title\\u0007$/s],
  [order("flood"), /larger than the limit of 64 MiB/],
])("failure %# is explained", async (request, explanation) => {
  const error = await failure((await open(puppet)).ask([request]));
  expect(error).toBeInstanceOf(AgentError);
  expect(error.message).toMatch(explanation);
  expect(error.message.length).toBeLessThan(1000);
});

test("a command that is empty or does not exist is explained", async () => {
  await expect(open({ command: " " })).rejects.toThrow("is empty");
  await expect((await open({ command: "./no-such-agent" })).ask([order("stay")])).rejects.toThrow(
    /127.*no-such-agent/s,
  );
});

test("error 1 is a refusal, blank lines are ignored, and the agent may end by itself", async () => {
  const farewell = join(scratch(), "farewell");
  const interview = await open(puppet);
  const exchanges = await interview.ask([order("error", "1"), order("print", " \r"), order("farewell", farewell)]);
  expect(exchanges.map(({ refusal }) => refusal)).toEqual(["no\\u001b[2J", undefined, undefined]);
  await interview.close();
  expect(existsSync(farewell)).toBe(true);
});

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
});

test("an agent that never answers times out", async () => {
  const interview = await open({ command: "sleep 600" }, { timeout: 0.05 });
  await expect(interview.ask([order("stay")])).rejects.toThrow("no answer within 0.05 s");
});
