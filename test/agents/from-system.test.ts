import { expect, test } from "vitest";
import { agentFromSystem, type System } from "../../src/agents/from-system.js";
import { AgentError } from "../../src/core/errors.js";
import { failure, onward, open, tour } from "./support.js";

/** Walks between the rooms a, b and c. */
function walker(changes: Partial<System> = {}) {
  const state = { at: "", resets: 0 };
  const system: System = {
    reset: () => Object.assign(state, { at: "a", resets: state.resets + 1 }),
    observe: async () => new Set([["AT", state.at]]),
    step: (_, from, to) => from === state.at && !!Object.assign(state, { at: to }),
    ...changes,
  };
  return { state, agent: agentFromSystem(system) };
}

test("a query resets unless it continues, and the answer has a trace", async () => {
  const { state, agent } = walker();
  const interview = await open(agent);
  const [first] = await interview.ask([tour("abc")]);
  expect(first.answer).toEqual({ executed: 2, state: [["at", "c"]], trace: [[["at", "b"]], [["at", "c"]]] });
  expect(await interview.ask([onward("cb")])).toMatchObject([{ answer: { state: [["at", "b"]] } }]);
  expect(state.resets).toBe(1);
  const [other] = await interview.ask([tour("bc")]);
  expect(other).toMatchObject({ refusal: expect.stringContaining("(at b) is false"), reset: [["at", "a"]] });
});

test("a failure that ends the episode counts as tried", async () => {
  const { agent } = walker({ step: (_, from) => from === "a" || { success: false, ended: true } });
  const [{ answer }] = await (await open(agent)).ask([tour("abca")]);
  expect(answer).toMatchObject({ executed: 1, ended: true, message: "the step failed" });
});

test("a time limit that falls on a failed step is not blamed on the state", async () => {
  const { agent } = walker({ step: () => ({ success: false, truncated: true }) });
  const [{ answer }] = await (await open(agent)).ask([tour("ab")]);
  expect(answer).toMatchObject({ executed: 0, ended: true, truncated: true });
});

const likeRefusal = () => Promise.reject(Object.assign(new Error("exit 1"), { code: 1 }));

test.each([
  [{ reset: likeRefusal }, "reset() threw Error: exit 1"],
  [{ observe: likeRefusal }, "observe() threw Error: exit 1"],
  [{ step: likeRefusal }, 'step("move", "a", "b") threw Error: exit 1'],
  [{ step() {} }, "must return true, false or { success, message, ended }, not nothing"],
  [{ observe() {} }, "must return a list of atoms"],
  [{ observe: () => ["at a"] }, 'observe() gave "at a"'],
  [{ observe: () => [["at", "attic"]] }, 'no object "attic"'],
])("a mistake is an agent fault, and never a refusal (%#)", async (changes, text) => {
  const error = await failure((await open(walker(changes as Partial<System>).agent)).ask([tour("ab")]));
  expect(error).toBeInstanceOf(AgentError);
  expect(error.message).toContain(text);
});

test("a change by a failed step, or between queries, is a fault", async () => {
  const sly = walker({ step: () => !Object.assign(sly.state, { at: "c" }) });
  await expect((await open(sly.agent)).ask([tour("ab")])).rejects.toThrow("(move a b) failed, and yet afterwards");
  const { state, agent } = walker();
  const interview = await open(agent);
  await interview.ask([tour("ab")]);
  state.at = "c";
  await expect(interview.ask([onward("ba")])).rejects.toThrow("changed between two queries");
});

test("one object takes no overlapping queries", async () => {
  const { agent } = walker({ reset: () => new Promise((resolve) => setTimeout(resolve, 20)) });
  await expect((await open(agent, { workers: 2 })).ask([tour("ab"), tour("ac")])).rejects.toThrow(
    "two queries at once",
  );
});
