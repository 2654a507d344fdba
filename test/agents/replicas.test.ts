import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { refereeCommand } from "../../benchmarks/support/referee.js";
import type { Agent, Query } from "../../src/agents/agent.js";
import type { Exchange } from "../../src/agents/exchange.js";
import { AgentError } from "../../src/core/errors.js";
import { loadSource, readProblem, readVocabulary } from "../../src/pddl/index.js";
import { dataDir } from "../support/data.js";
import { failure, onward, open, order, puppet, scratch, tour, walker } from "./support.js";

const story = (exchanges: readonly Exchange[]): string[] =>
  exchanges.map(({ id, purpose, answer }) => `${id} ${purpose} ${answer?.state[0][1] ?? "refused"}`);

test("queries that continue stay on their replicas, whatever their place in the batch", async () => {
  const interview = await open(puppet, { workers: 2 });
  await interview.ask([tour("ab"), tour("ac")]);
  await interview.ask([tour("ba"), onward("cb"), onward("bc")]);
  expect(story(interview.exchanges)).toEqual(["1 learn b", "2 learn c", "3 learn a", "4 learn b", "5 learn c"]);
});

test("a replica that dies costs only its query, which is replayed to if it continues", async () => {
  const onWarning = vi.fn();
  const interview = await open(puppet, { workers: 2, onWarning });
  await interview.ask([tour("ab")]);
  await interview.ask([onward("bc")]);
  await interview.ask([tour("ca", { continue: true, crashOnce: join(scratch(), "crashed") } as Partial<Query>)]);
  expect(story(interview.exchanges)).toEqual(["1 learn b", "2 learn c", "3 learn a", "4 replay b", "5 replay c"]);
  expect(onWarning).toHaveBeenCalledExactlyOnceWith(expect.stringContaining("replica 1 of 2: the agent exited"));
  expect(interview.width).toBe(2);
});

test("a resumed run replays the chain, without the links that changed nothing", async () => {
  const journal = { path: join(scratch(), "queries.jsonl"), resume: true };
  const first = await open(puppet, { journal });
  for (const request of [tour("ab"), onward("bb"), onward("bc")]) await first.ask([request]);
  await first.close();
  const second = await open(puppet, { journal, budget: 10 });
  for (const request of [onward("ca"), onward("ab")]) await second.ask([request]);
  expect(story(second.exchanges.slice(3))).toEqual(["4 learn a", "5 replay b", "6 replay c", "7 learn b"]);
  expect(second.remaining.queries).toBe(3);
});

test("a query that kills every replica ends the run", async () => {
  const onWarning = vi.fn();
  const interview = await open(puppet, { workers: 2, onWarning });
  const error = await failure(interview.ask([order("crash"), tour("ab")]));
  expect(error).toBeInstanceOf(AgentError);
  expect(error.message).toContain("last words");
  expect(onWarning).toHaveBeenCalledTimes(2);
  expect(story(interview.exchanges)).toEqual(["2 learn b"]);
});

test("a query that hangs goes to another replica", async () => {
  const execute = vi.fn<Agent["execute"]>(walker.execute).mockReturnValueOnce(new Promise(() => {}));
  const interview = await open({ execute }, { workers: 2, timeout: 0.3 });
  expect(story(await interview.ask([tour("ab"), tour("ac")]))).toEqual(["1 learn b", "2 learn c"]);
  expect(execute).toHaveBeenCalledTimes(3);
});

test.skipIf(!dataDir)("the referee accepts every continued query, though its replicas keep crashing", async () => {
  const [domain, problem] = ["domain", "problem"].map((name) => `${dataDir}/data/aia/gripper/${name}.pddl`);
  const vocabulary = readVocabulary(await loadSource(domain));
  const { objects, init } = readProblem(await loadSource(problem), vocabulary);
  const command = `${refereeCommand("agent.py", domain, problem)} --start reachable --fault exit --after 4`;
  const interview = await open({ command }, { vocabulary, workers: 2 });
  const here = init.find(([name]) => name.includes("robby"))?.at(-1) ?? "";
  const there = [...objects.keys()].find((name) => name.startsWith("room") && name !== here) ?? "";
  const robot = init.find(([name]) => name.includes("robby"))?.slice(1, -1) ?? [];
  const step = (state: Query["state"], from: string, to: string, more: object): Promise<Exchange[]> => {
    const query = { objects: Object.fromEntries(objects), state, plan: [["move", ...robot, from, to]], ...more };
    return interview.ask([{ purpose: "audit", query }]);
  };
  for (let round = 0; round < 2; round++) {
    const [{ answer }] = await step(init, here, there, {});
    for (const to of [there, there, here]) await step(answer?.state ?? [], there, to, { continue: true });
    await step(init, here, here, { continue: true });
  }
  expect(interview.exchanges.filter(({ answer }) => answer?.executed !== 1)).toEqual([]);
  expect(interview.exchanges.some(({ purpose }) => purpose === "replay")).toBe(true);
});
