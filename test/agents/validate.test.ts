import { expect, test } from "vitest";
import type { Answer } from "../../src/agents/agent.js";
import type { Exchange } from "../../src/agents/exchange.js";
import { quoted } from "../../src/agents/transports/connection.js";
import { AgentError } from "../../src/core/errors.js";
import { oneLine, printable } from "../../src/core/text.js";
import { failure, open, tour } from "./support.js";

const [a, b, c] = ["a", "b", "c"].map((room) => [["at", room]]);

async function answered(result: unknown, request = tour("abc")): Promise<Exchange> {
  return (await (await open({ execute: () => result as Answer })).ask([request]))[0];
}

test.each([
  [undefined, "must be an object"],
  [{ state: a }, "but is nothing"],
  [{ executed: 3, state: a }, "from 0 to 2"],
  [{ executed: -1, state: a }, "but is -1"],
  [{ executed: 0.5, state: a }, "but is 0.5"],
  [{ executed: "1", state: a }, 'but is "1"'],
  [{ executed: 1n, state: a }, "not JSON"],
  [{ executed: 0 }, '"state" must be a list'],
  [{ executed: 0, state: ["at a"] }, "a list of strings"],
  [{ executed: 0, state: [[]] }, "a list of strings"],
  [{ executed: 0, state: [["at a"]] }, 'no predicate "at a"'],
  [{ executed: 0, state: [["at"]] }, "takes 1 argument"],
  [{ executed: 0, state: [["at", "constructor"]] }, 'no object "constructor"'],
  [{ executed: 2, state: c, trace: [c] }, "one state for each"],
  [{ executed: 2, state: c, trace: [b, b, c] }, "not the start state"],
  [{ executed: 2, state: c, trace: [a, b] }, "does not end"],
  [{ executed: 2, state: c, trace: [[["up"]], c] }, 'state 0 of "trace"'],
])("rejects answer %#, showing the fault, the query and the answer", async (result, fault) => {
  const error = await failure(answered(result));
  expect(error).toBeInstanceOf(AgentError);
  expect(error.message).toContain(fault);
  expect(error.message).toMatch(/query 1: \{"plan":\[\["move","a","b"\].*\n {2}answer: /);
});

test("case, order, duplicates and unknown fields make no difference, and types are not checked", async () => {
  const atoms = (text: string): string[][] => text.split(",").map((atom) => atom.split(" "));
  const tidy = { executed: 0, state: atoms("at a,lit b,lit k") };
  const untidy = { executed: 0, state: atoms("LIT K,lit b,At A,lit B,at a"), trace: null, mood: "fine" };
  expect((await answered(untidy)).answer).toEqual(tidy);
});

test("a trace has one state a step, with or without the start state", async () => {
  expect((await answered({ executed: 2, state: c, trace: [a, b, c] })).answer?.trace).toEqual([b, c]);
  expect((await answered({ executed: 2, state: c, trace: [b, c] })).answer?.trace).toEqual([b, c]);
  expect((await answered({ executed: 0, state: a, trace: [a] })).answer?.trace).toEqual([]);
});

test("an object of one query is unknown in the next", async () => {
  const interview = await open({ execute: () => ({ executed: 0, state: c }) });
  await interview.ask([tour("ca")]);
  await expect(interview.ask([tour("ab", { objects: { a: "room", b: "room" } })])).rejects.toThrow('no object "c"');
});

test("a huge query and answer give a short message", async () => {
  const state = Array.from({ length: 5000 }, () => a[0]);
  const { message } = await failure(answered({ executed: 0, state: [...state, ["up"]] }, tour("ab", { state })));
  expect(message).toContain("(up)");
  expect(message.length).toBeLessThan(2000);
});

test("printable keeps text and disarms controls", () => {
  expect(quoted("\u001b[1;31mé\u001b[0m\t✓\r\n")).toBe("é\t✓\n");
  expect(oneLine("\u001b[31mé\t✓\r\n")).toBe("\\u001b[31mé\\t✓\\n");
  expect(printable("\u001b[2J\r\u009b\u202e\0")).toBe("\\u001b[2J\\u000d\\u009b\\u202e\\u0000");
});

test("only the ends of a huge text are searched for secrets, and its length is still told", () => {
  let searched = 0;
  const conceal = (text: string): string => {
    searched += text.length;
    return text;
  };
  expect(quoted(`a${"-".repeat(5_000_000)}z`, conceal, 4)).toBe("a- ... (4999998 more characters) ... -z");
  expect(searched).toBeLessThan(1_000_000);
});
