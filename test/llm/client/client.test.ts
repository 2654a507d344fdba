import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { AgentError, InputError } from "../../../src/core/errors.js";
import { checkClientOptions, withClient } from "../../../src/llm/client/index.js";
import { optional } from "../../../src/llm/optional.js";
import { claimFolder } from "../../../src/llm/output/folder.js";
import { mockServer, scratch } from "../support.js";

beforeEach(() => {
  vi.stubEnv("OPENAI_API_KEY", undefined);
  vi.stubEnv("OPENAI_BASE_URL", undefined);
});
afterEach(() => vi.unstubAllEnvs());

const request = (content, rest = {}) => ({ model: "m", messages: [{ role: "user", content }], ...rest });
const askAll = (options, prompts, parse = ({ text }) => text) =>
  withClient(options, async (client) => {
    const outcomes = await Promise.all(
      prompts.map((one) => client.ask(typeof one === "string" ? request(one) : one, parse)),
    );
    return { outcomes, values: outcomes.map((one) => one.value ?? one.kind), usage: client.usage() };
  });
const setUp = async (respond, more = {}) => {
  const [server, out] = [await mockServer(respond), scratch()];
  return { server, journal: join(out, "requests.jsonl"), options: { baseUrl: server.baseUrl, out, ...more } };
};
const numbers = (count) => Array.from({ length: count }, (_, index) => String(index));

describe("cost", () => {
  test("concurrency is bounded, and used", async () => {
    const { server, options } = await setUp((prompt) => sleep(30, prompt), { concurrency: 3 });
    expect((await askAll(options, numbers(12))).values).toEqual(numbers(12));
    expect(server.mostAtOnce).toBe(3);
  });

  test("a rerun pays only for what the budget left out", async () => {
    const { server, options } = await setUp((prompt) => prompt, { budget: 3 });
    expect((await askAll(options, numbers(5))).values).toEqual(["0", "1", "2", "unasked", "unasked"]);
    expect((await askAll(options, numbers(5))).usage).toMatchObject({
      requests: 2,
      reused: 3,
      unasked: 0,
      inputTokens: 2,
    });
    expect((await askAll({ ...options, budget: 0 }, numbers(5))).values).toEqual(numbers(5));
    expect(server.requests).toHaveLength(5);
  });

  test("like requests share a reply, but not across samples, models or servers", async () => {
    const { server, options } = await setUp(() => "here");
    await askAll(options, ["a", "a", request("a", { sample: 1 }), request("a", { model: "n" })]);
    expect(server.requests).toHaveLength(3);
    const other = await mockServer(() => "there");
    expect((await askAll({ ...options, baseUrl: other.baseUrl }, ["a"])).values).toEqual(["there"]);
  });

  test("retries count against the budget", async () => {
    const { server, options } = await setUp(() => ({ status: 429 }), { budget: 2, retries: 5 });
    expect((await askAll(options, ["a"])).values).toEqual(["failed"]);
    expect(server.requests).toHaveLength(2);
  });

  test("parameters set and remove fields", async () => {
    const { server, options } = await setUp(() => "x", { parameters: { temperature: null, top_p: 0.5 } });
    await askAll(options, ["a"]);
    expect(server.requests).toEqual([request("a", { top_p: 0.5 })]);
  });
});

describe("failures", () => {
  test("a passing fault is retried", async () => {
    let calls = 0;
    const { options } = await setUp(() => (++calls < 3 ? { status: 503 } : "ok"));
    expect(await askAll(options, ["a"])).toMatchObject({ values: ["ok"], usage: { requests: 3, failed: 0 } });
  });

  test("each is counted, and only the unparsable reply is not asked for again", async () => {
    const answers = {
      long: { status: 400, message: "too long" },
      html: { raw: "<html>" },
      empty: { raw: "{}" },
      odd: "?",
    };
    const { options } = await setUp((prompt) => answers[prompt], { retries: 0 });
    const run = () => askAll(options, Object.keys(answers), () => undefined);
    const { values, usage } = await run();
    expect(values).toEqual(["failed", "failed", "failed", "unparsable"]);
    expect(usage).toMatchObject({ failed: 3, unparsable: 1 });
    expect(usage.causes).toContainEqual({ kind: "failed", cause: "400 too long", count: 1 });
    expect((await run()).usage).toMatchObject({ requests: 3, reused: 1, unparsable: 1 });
  });

  test("a reply that never comes times out", async () => {
    const { options } = await setUp(() => new Promise(() => {}), { timeout: 0.05, retries: 0 });
    expect((await askAll(options, ["a"])).outcomes).toEqual([
      { ok: false, kind: "failed", cause: "no reply in 0.05 s" },
    ]);
  });

  test.each([
    [401, /check the key in OPENAI_API_KEY/, 1],
    [404, /model's name and the URL/, 1],
    [500, /keeps failing/, 10],
  ])("status %i stops the run", async (status, message, sent) => {
    const { server, options } = await setUp(() => ({ status }), { concurrency: 1, retries: 0 });
    await expect(askAll(options, numbers(30))).rejects.toThrow(message);
    expect(server.requests).toHaveLength(sent);
  });

  test("a redirect is not followed", async () => {
    const other = await mockServer(() => "x");
    const { options } = await setUp(() => ({
      status: 307,
      headers: { location: `${other.baseUrl}/chat/completions` },
    }));
    await expect(askAll(options, ["a"])).rejects.toThrow(AgentError);
    expect(other.requests).toEqual([]);
  });

  test("a server that goes down stops the run", async () => {
    const { server, options } = await setUp(() => server.close() ?? "late", { retries: 0 });
    await expect(askAll(options, ["a"])).rejects.toThrow(/cannot be reached/);
  });

  test("a reply under way when the run stops is still kept", async () => {
    const { options } = await setUp((prompt) => (prompt === "bad" ? { status: 401 } : sleep(60, "slow")));
    await expect(askAll(options, ["a", "bad"])).rejects.toThrow(AgentError);
    expect((await askAll({ ...options, budget: 0 }, ["a"])).values).toEqual(["slow"]);
  });

  test("an abort rejects with its reason, and keeps what came before", async () => {
    const controller = new AbortController();
    const { options } = await setUp((prompt) =>
      prompt === "2" ? new Promise(() => controller.abort(new Error("stop"))) : prompt,
    );
    await expect(askAll({ ...options, concurrency: 1, signal: controller.signal }, numbers(5))).rejects.toThrow("stop");
    expect((await askAll({ ...options, budget: 0 }, numbers(3))).values).toEqual(["0", "1", "unasked"]);
  });
});

describe("the journal", () => {
  test("survives being cut anywhere", async () => {
    const { options, journal } = await setUp((prompt) => `é${prompt}`, { concurrency: 1 });
    await askAll(options, ["a", "b"]);
    const whole = readFileSync(journal);
    const header = whole.indexOf("\n");
    for (const [cut, requests] of [
      [0, 2],
      [5, 2],
      [header, 2],
      [header + 9, 2],
      [whole.lastIndexOf("é") + 1, 1],
      [whole.length - 1, 0],
    ]) {
      writeFileSync(journal, whole.subarray(0, cut));
      expect((await askAll(options, ["a", "b"])).usage.requests).toBe(requests);
      expect(readFileSync(journal)).toEqual(whole);
    }
  });

  test.each([
    ["my notes", /not a journal of Assay/],
    ['{"journal":"assay-llm","format":2}\n', /format 2/],
    ['{"journal":"assay-llm","format":1}\n{"key":\n', /requests.jsonl:2: this line is damaged/],
  ])("refuses %j, and leaves it alone", async (text, message) => {
    const { options, journal } = await setUp(() => "x");
    appendFileSync(journal, text);
    await expect(askAll(options, ["a"])).rejects.toThrow(message);
    expect(readFileSync(journal, "utf8")).toBe(text);
  });

  test("has one writer", async () => {
    const { options } = await setUp(() => "x");
    await expect(withClient(options, () => askAll(options, ["a"]))).rejects.toThrow(/another run/);
  });
});

describe("keys", () => {
  const KEY = "made-up-key-0123456789";

  test("one is sent, and neither stored nor shown even if the server echoes it", async () => {
    vi.stubEnv("OPENAI_API_KEY", KEY);
    const answers = {
      a: { tokens: [["is "], [KEY]] },
      b: { status: 400, message: KEY },
      c: { status: 401, message: KEY },
    };
    const { server, options, journal } = await setUp((prompt) => answers[prompt]);
    const results = [await askAll(options, ["a", "b"]), await askAll(options, ["c"]).catch((error) => error.stack)];
    expect(server.headers[0].authorization).toBe(`Bearer ${KEY}`);
    expect(results[0].values[0]).toBe("is [hidden]");
    expect(JSON.stringify(results) + readFileSync(journal, "utf8")).not.toContain(KEY);
  });

  test("none is needed, and a stand-in does not change replies", async () => {
    const { server, options } = await setUp(() => "A");
    await askAll(options, ["a"]);
    expect(server.headers[0].authorization).toBeUndefined();
    vi.stubEnv("OPENAI_API_KEY", "a");
    expect((await askAll(options, ["b"])).values).toEqual(["A"]);
  });
});

test.each([
  [{ baseUrl: undefined }, /name an OpenAI-compatible server/],
  [{ baseUrl: "localhost:8080" }, /http or https URL/],
  [
    { baseUrl: "http://me:hush@127.0.0.1/v1" },
    /^--base-url may hold no password or query; a key goes in OPENAI_API_KEY$/,
  ],
  [{ apiKeyEnv: "typed-key" }, /^--api-key-env must name an environment variable that is set$/],
  [{ concurrency: 0 }, /--concurrency/],
  [{ budget: -1 }, /--budget/],
  [{ parameters: { stream: true } }, /cannot set stream/],
])("%j is refused before anything is sent", (options, message) => {
  expect(() => checkClientOptions({ baseUrl: "http://127.0.0.1/v1", ...options })).toThrow(message);
});

test("a missing optional package is named", async () => {
  const missing = Object.assign(new Error("Cannot find package"), { code: "ERR_MODULE_NOT_FOUND" });
  await expect(optional("highs", () => Promise.reject(missing))).rejects.toThrow(/npm install highs/);
});

test("a folder with someone else's results is refused", () => {
  const [ours, theirs] = [scratch(), scratch()];
  claimFolder(ours, "llm truth");
  claimFolder(ours, "llm truth");
  expect(() => claimFolder(ours, "llm judge")).toThrow(InputError);
  writeFileSync(join(theirs, "report.html"), "mine");
  expect(() => claimFolder(theirs, "llm truth")).toThrow(/would be overwritten/);
});
