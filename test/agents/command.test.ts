import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { AgentError } from "../../src/core/errors.js";
import { failure, open, order, puppet, scratch } from "./support.js";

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

test("an agent that never answers times out", async () => {
  const interview = await open({ command: "sleep 600" }, { timeout: 0.05 });
  await expect(interview.ask([order("stay")])).rejects.toThrow("no answer within 0.05 s");
});

test("a CR within a response is white space, as where only the LFs of indented JSON were removed", async () => {
  const response = String.raw`{\r "id": 1,\r "result": {"executed": 0, "state": [["at", "a"]]}\r}\r\n`;
  const interview = await open({ command: `read request; printf '${response}'; read request` });
  expect(await interview.ask([order("stay")])).toMatchObject([{ answer: { executed: 0 } }]);
});
