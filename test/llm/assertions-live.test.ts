/** Grading while assertions are still being proposed and tried. The test decides when each reply comes. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assertions } from "../../src/llm/assertions/assertions.js";
import { jsonLines } from "../../src/llm/output/text.js";
import { mockServer, scratch } from "./support.js";

const JUDGE = { type: "judge", question: "Kind?" };
const proposal = (assertion) => JSON.stringify({ assertions: [assertion] });

async function session(criteria, review, concurrency = 4) {
  const held = new Map();
  let holding = true;
  const server = await mockServer((prompt) => {
    const [, name] = /<(?:criterion|response)>\s*(\w+)/.exec(prompt) ?? [];
    if (!name) return '{"pairs": []}';
    return holding ? new Promise((resolve) => held.set(name, resolve)) : "Answer: yes";
  });
  const until = (read) => expect.poll(read, { interval: 5, timeout: 20_000 });
  const model = {
    until,
    asked: (name) => until(() => held.has(name)).toBe(true),
    async reply(name, text) {
      await model.asked(name);
      held.get(name)(text);
    },
    stopHolding() {
      holding = false;
      for (const resolve of held.values()) resolve("Answer: yes");
    },
  };
  const out = scratch();
  const outputs = join(scratch(), "outputs.jsonl");
  writeFileSync(outputs, jsonLines(["one", "two", "three", "four"].map((output) => ({ output }))));
  writeFileSync(join(out, "criteria.json"), JSON.stringify({ criteria }));
  const options = { outputs, out, model: "m", baseUrl: server.baseUrl, concurrency, method: "baseline" };
  const result = await assertions({ ...options, review: (bench) => review(bench, model) });
  return { result, server, stored: JSON.parse(readFileSync(join(out, "criteria.json"), "utf8")).criteria };
}

test("the order adapts to each result, while another proposal is still out", async () => {
  const criteria = ["Kind", "Slow"].map((text) => ({ text }));
  const { result } = await session(criteria, async (bench, { reply, until, stopHolding }) => {
    bench.start();
    expect(bench.pending()).toEqual({ criteria: 2, verdicts: 0 });
    bench.grade(bench.next("most"), 1);
    expect(bench.next("most").text).toBe("two");
    await reply("Kind", proposal(JUDGE));
    await reply("one", "Answer: yes");
    await reply("three", "Answer: no");
    await until(() => bench.pending()).toEqual({ criteria: 1, verdicts: 2 });
    expect(bench.next("most").text).toBe("three");
    bench.grade(bench.next("most"), 0);
    expect((await bench.select()).alignment).toBe(1);
    await reply("Slow", proposal({ type: "excludes", text: "four" }));
    await until(() => bench.next("most").text).toBe("four");
    stopHolding();
  });
  expect(result.assertions).toMatchObject([1, 1].map((failed) => ({ failed, unknown: 0 })));
});

test("the judge turns to an output as soon as it is graded, and stops when it is deleted", async () => {
  const review = async (bench, { reply, asked, stopHolding }) => {
    bench.start();
    await asked("one");
    bench.grade(bench.inputs.outputs[3], 0);
    await reply("one", "Answer: yes");
    await asked("four");
    await bench.changeCriteria(() => []);
    stopHolding();
  };
  const { server } = await session([{ text: "Kind", assertions: [JUDGE] }], review, 1);
  expect(server.requests).toHaveLength(2);
});

test("a late proposal undoes no edit", async () => {
  const criteria = ["Gone", "Kept"].map((text) => ({ text }));
  const own = { text: "Own", assertions: [{ type: "json" }] };
  const { stored } = await session(criteria, async (bench, { reply, asked }) => {
    bench.start();
    await Promise.all([asked("Gone"), reply("Kept", proposal({ type: "contains", text: "o" }))]);
    await bench.changeCriteria((now) => [...now.slice(1), own]);
    await reply("Gone", proposal(JUDGE));
  });
  expect(stored).toEqual([{ text: "Kept", assertions: [{ type: "contains", text: "o" }] }, own]);
});

test("a server that fails in the background ends the run", () =>
  expect(
    session([{ text: "Kind" }], async (bench, { reply, until }) => {
      bench.start();
      await reply("Kind", { status: 402 });
      await until(() => bench.signal.aborted).toBe(true);
    }),
  ).rejects.toThrow("check the account's credit"));
