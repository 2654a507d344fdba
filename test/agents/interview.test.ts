import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { type Agent, Refusal } from "../../src/agents/agent.js";
import { OutOfBudget } from "../../src/agents/exchange.js";
import { readJournal } from "../../src/agents/index.js";
import { AgentError, InputError } from "../../src/core/errors.js";
import { failure, onward, open, scratch, tour, walker } from "./support.js";

const ids = (exchanges: readonly { id: number }[]): number[] => exchanges.map(({ id }) => id);

test("only a repeated learning query is free, whatever the order of its atoms", async () => {
  const execute = vi.fn(walker.execute);
  const interview = await open({ execute }, { budget: 10, stepBudget: 20 });
  const state = ["at", "lit"].map((predicate) => [predicate, "a"]);
  const [first, again] = [state, [...state, ...state].reverse()].map((state) => tour("aba", { state }));
  expect(ids(await interview.ask([first, tour("ab"), again]))).toEqual([1, 2, 1]);
  expect(ids(await interview.ask([again, { ...first, purpose: "audit" }, onward("ba")]))).toEqual([1, 3, 4]);
  expect(execute).toHaveBeenCalledTimes(4);
  expect(interview.remaining).toEqual({ queries: 6, steps: 14 });
});

test("a refusal costs a query and no step, and a batch past the budget is not asked", async () => {
  const execute = vi.fn(() => Promise.reject(new Refusal("never")));
  const interview = await open({ execute }, { budget: 2, stepBudget: 3 });
  expect(await interview.ask([tour("ab")])).toMatchObject([{ id: 1, refusal: "never" }]);
  expect(interview.remaining).toEqual({ queries: 1, steps: 3 });
  await expect(interview.ask([tour("ac"), tour("bc")])).rejects.toThrow("exceeds the budget");
  expect(execute).toHaveBeenCalledTimes(1);
});

test("after a fatal failure the queries in flight are kept, by id, and no other starts", async () => {
  const path = join(scratch(), "queries.jsonl");
  const started: string[] = [];
  const agent: Agent = {
    async execute(query, context) {
      const room = query.state[0][1];
      started.push(room);
      for (let turns = { a: 20, b: 1, c: 10 }[room] ?? 0; turns > 0; turns--) await setImmediate();
      if (room === "b") throw new Error("broken");
      return walker.execute(query, context);
    },
  };
  const interview = await open(agent, { workers: 3, journal: { path, resume: false } });
  const error = await failure(interview.ask([tour("ab"), tour("bc"), tour("ca"), tour("ac")]));
  expect(error).toBeInstanceOf(AgentError);
  expect(error.message).toContain("the agent threw Error: broken");
  expect(started).toEqual(["a", "b", "c"]);
  expect(ids(interview.exchanges)).toEqual([1, 3]);
  expect((await readJournal(path)).exchanges).toEqual(interview.exchanges);
  await expect(interview.ask([tour("cb")])).rejects.toBe(error);
});

test("an abort reaches the agent, keeps earlier answers and throws its reason", async () => {
  const controller = new AbortController();
  const close = vi.fn();
  let seen: AbortSignal | undefined;
  const execute: Agent["execute"] = (query, context) => {
    if (query.state[0][1] === "a") return walker.execute(query, context);
    seen = context.signal;
    controller.abort("enough");
    return new Promise(() => {});
  };
  const interview = await open({ execute, close }, { signal: controller.signal });
  await expect(interview.ask([tour("ab"), tour("bc")])).rejects.toBe("enough");
  expect(seen?.aborted).toBe(true);
  expect(ids(interview.exchanges)).toEqual([1]);
  await Promise.all([interview.close(), interview.close()]);
  expect(close).toHaveBeenCalledTimes(1);
});

test("an agent cannot edit the evidence", async () => {
  const execute: Agent["execute"] = ({ state }) => {
    (state[0] as string[])[1] = "b";
    return { executed: 1, state };
  };
  expect(await (await open({ execute })).ask([tour("ab")])).toMatchObject([{ query: { state: [["at", "a"]] } }]);
});

test("a replay that the budget cannot cover is not begun, and the interview goes on", async () => {
  const interview = await open(walker, { budget: 3 });
  await interview.ask([tour("ab"), tour("ac")]);
  await expect(interview.ask([onward("ba")])).rejects.toBeInstanceOf(OutOfBudget);
  expect(await interview.ask([onward("ca")])).toMatchObject([{ answer: { executed: 1 } }]);
});

test("a replay that ends elsewhere is the agent's failure", async () => {
  const execute = vi.fn(walker.execute);
  const interview = await open({ execute });
  await interview.ask([tour("ab"), tour("ac")]);
  execute.mockReturnValueOnce({ executed: 0, state: [["at", "a"]] });
  await expect(interview.ask([onward("ba")])).rejects.toThrow("query 1, replayed as query 4, ended in another state");
  expect(execute).toHaveBeenCalledTimes(3);
});

test.each([{ workers: 0 }, { workers: 1.5 }, { timeout: 0 }, { timeout: Number.NaN }])(
  "rejects %o",
  async (options) => {
    await expect(open(walker, options)).rejects.toBeInstanceOf(InputError);
  },
);
