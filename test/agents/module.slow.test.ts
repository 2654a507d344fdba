import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { InputError } from "../../src/core/errors.js";
import { fixture, open, order, scratch } from "./support.js";

const agent = { module: fixture("module.ts") };

test("each worker has an agent and a thread of its own, and closes it", async () => {
  const diary = join(scratch(), "diary");
  const interview = await open(agent, { workers: 2 });
  const exchanges = await interview.ask([order("diary", diary), order("diary", diary, "too"), order("refuse")]);
  expect(exchanges.map(({ refusal }) => refusal)).toEqual([undefined, undefined, "no such state"]);
  await interview.close();
  expect(new Set(readFileSync(diary, "utf8").trim().split("\n")).size).toBe(2);
});

test.each([
  [
    "throw",
    /threw RangeError: out of range.*module\.ts:\d+:\d+\)\n {2}query.*printed:\n {2}thinking\n {2}still thinking$/s,
  ],
  ["exit", /crashed: .*code: 5\n {2}query/],
])("an agent that does %s is reported", async (what, explanation) => {
  await expect((await open(agent)).ask([order(what)])).rejects.toThrow(explanation);
});

test("a synchronous hang times out", async () => {
  await expect((await open(agent, { timeout: 1 })).ask([order("spin")])).rejects.toThrow("no answer within 1 s");
});

test("a module that is missing or exports no agent is explained", async () => {
  const module = join(scratch(), "agent #1.mjs");
  await expect(open({ module })).rejects.toBeInstanceOf(InputError);
  writeFileSync(module, "export function execute() {}");
  await expect((await open({ module })).ask([order("stay")])).rejects.toThrow("its default export must be");
});
