/** The habits of real servers, as each command meets them. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { proxyAdvice } from "../../../src/agents/transports/proxy.js";
import { faultOfStatus } from "../../../src/llm/client/faults.js";
import { withClient } from "../../../src/llm/client/index.js";
import { seemsCut } from "../../../src/llm/client/tally.js";
import { assertions, judge, truth } from "../../../src/llm/index.js";
import { root } from "../../support/cli.js";
import { mockServer, scratch } from "../support.js";

afterEach(() => vi.unstubAllEnvs());

const example = (name) => join(root, "examples/llm", name);
const COMMANDS = {
  truth: (options) => truth({ models: ["m"], languages: ["regex"], sizes: [4], samples: 2, ...options }),
  judge: (options) => judge({ models: ["m"], file: example("judge.jsonl"), ...options }),
  assertions: (options) =>
    assertions({
      model: "m",
      outputs: example("release-notes/outputs.csv"),
      prompts: [example("release-notes/prompt-1.txt")],
      method: "baseline",
      ...options,
    }),
};

function obliging(prompt) {
  if (prompt.includes("[FORMULA]")) return "In words.";
  if (prompt.includes("[DESCRIPTION]")) return "0*";
  if (prompt.includes("<change>")) return '{"criteria": ["Is kind"]}';
  if (prompt.includes("<criterion>")) return '{"assertions": [{"type": "judge", "question": "Kind?"}]}';
  return "<score>3</score>\nAnswer: yes";
}

async function setUp(respond) {
  const [server, out] = [await mockServer(respond), scratch()];
  const report = () => readFileSync(join(out, "report.md"), "utf8").replaceAll("\\", "");
  return { server, report, options: { baseUrl: server.baseUrl, out } };
}

const askAll = (options, prompts, more = {}) =>
  withClient(options, (client) =>
    client.map(prompts, async (content) => {
      const request = { model: "m", messages: [{ role: "user", content }], ...more };
      const outcome = await client.ask(request, ({ text }) => text);
      return outcome.ok ? outcome.value : outcome.cause;
    }),
  );
const numbers = (count) => Array.from({ length: count }, (_, index) => String(index));
const body = (value, status) => ({ status, raw: JSON.stringify(value) });

describe.each(Object.entries(COMMANDS))("llm %s", (_, run) => {
  test("works with a reasoning model, and says how", async () => {
    const { options, report } = await setUp((prompt, { max_tokens, max_completion_tokens, temperature }) => {
      if (max_tokens) return { status: 400, message: "No 'max_tokens' here. Use 'max_completion_tokens' instead." };
      if (temperature === 0) return { status: 400, message: "Unsupported value: 'temperature'" };
      return max_completion_tokens < 5000 ? { text: "", finish: "length" } : obliging(prompt);
    });
    expect((await run(options)).usage.causes[0].cause).toContain("needs --reasoning");
    expect(report()).toContain("will do so again");
    expect(report()).not.toContain("Run the same command again");
    expect((await run({ ...options, reasoning: true, maxTokens: 100 })).usage.repliesCut).toBeGreaterThan(0);
    expect(report()).toContain("Raise --max-tokens");
    const { usage } = await run({ ...options, reasoning: true });
    expect(usage).toMatchObject({ failed: 0, unparsable: 0 });
    expect(usage.parameters).toEqual([{ max_completion_tokens: 25_000 }]);
  });

  test("reports what was sent, on a rerun too", async () => {
    const { options, report } = await setUp(obliging);
    const parameters = { temperature: null, max_tokens: 77, top_p: 0.5 };
    for (const budget of [100, 0]) {
      await run({ ...options, parameters, budget });
      expect(report()).toContain("Requests were sent with max_tokens=77, top_p=0.5.");
      expect(report()).not.toMatch(/temperature.0|2048/);
      expect(readFileSync(join(options.out, "results.json"), "utf8")).not.toMatch(/"temperature": 0|2048/);
    }
  });
});

describe("a run stops early", () => {
  test.each([
    [{ status: 400, message: "no such field" }, /keeps refusing requests for m: 400 no such field/, 10],
    [{ status: 400, message: "above the maximum context length" }, /keeps refusing/, 10],
    [{ status: 402, message: "pay first" }, /402 pay first; check the account's credit/, 1],
    [body({ error: { message: "spent", code: "insufficient_quota" } }, 429), /429 spent; check the account/, 1],
  ])("on %j", async (answer, message, sent) => {
    const { server, options } = await setUp(() => answer);
    await expect(askAll({ ...options, concurrency: 1 }, numbers(200))).rejects.toThrow(message);
    expect(server.requests).toHaveLength(sent);
  });

  test("if refusals start halfway, but not for long prompts", async () => {
    const from = (message) => setUp((prompt) => (prompt === "0" ? "fine" : { status: 400, message }));
    await expect(askAll((await from("no credit")).options, numbers(30))).rejects.toThrow("no credit");
    expect(await askAll((await from("the prompt is too long")).options, numbers(15))).toHaveLength(15);
  });

  test("but not for one long item with many questions", async () => {
    const { options } = await setUp(() => ({ status: 413 }));
    expect(await askAll(options, numbers(12), { subject: "one" })).toHaveLength(12);
  });

  test("nor on a rerun that has only scattered refusals left", async () => {
    const { options } = await setUp((prompt) => (prompt % 2 === 0 ? { status: 400 } : "fine"));
    const first = await askAll({ ...options, concurrency: 1 }, numbers(24));
    expect(await askAll({ ...options, concurrency: 24 }, numbers(24))).toEqual(first);
  });
});

test.each([
  [body({ object: "error", message: "bad value", code: 400 }, 400), "400 bad value"],
  [body({ detail: "bad value" }, 400), "400 bad value"],
  [body({ detail: [{ loc: ["body", "top_p"], msg: "too high" }] }, 422), "422 body.top_p: too high"],
  [body({ error: "Bad Request", message: "bad value" }, 400), "400 Bad Request: bad value"],
  [body([{ error: { message: "bad value" } }], 400), "400 bad value"],
  [body({ reason: "odd" }, 400), '400 {"reason":"odd"}'],
  [{ status: 400, raw: "plain\nwords" }, "400 plain words"],
  [body({ error: { message: "upstream is down" } }), "the reply is not a chat completion: upstream is down"],
])("the cause in %j", async (answer, cause) => {
  const { options } = await setUp(() => answer);
  expect(await askAll({ ...options, retries: 0 }, ["a"])).toEqual([cause]);
});

test("OpenAI's headers go with OpenAI's key alone", async () => {
  vi.stubEnv("OPENAI_API_KEY", "first-key");
  vi.stubEnv("OTHER", "second-key");
  vi.stubEnv("OPENAI_ORG_ID", "first-org");
  vi.stubEnv("OPENAI_PROJECT_ID", "first-project");
  vi.stubEnv("OPENAI_CUSTOM_HEADERS", "X-Team: first-team\nAuthorization: Bearer first-token");
  const { server, options } = await setUp(() => "x");
  await askAll(options, ["a"]);
  await askAll({ ...options, apiKeyEnv: "OTHER" }, ["b"]);
  const [own, other] = server.headers;
  expect(own).toMatchObject({ "openai-organization": "first-org", "x-team": "first-team" });
  expect(other.authorization).toBe("Bearer second-key");
  expect(JSON.stringify(other)).not.toContain("first");
  vi.stubEnv("OPENAI_CUSTOM_HEADERS", "no name: hush");
  await expect(askAll(options, ["c"])).rejects.toThrow(/^OPENAI_CUSTOM_HEADERS must hold/);
});

test.each([
  [{ "retry-after": "7" }, 7],
  [{ "retry-after": "7", "retry-after-ms": "250" }, 0.25],
  [{ "retry-after": "Sat, 01 Mar 2025 10:00:09 GMT", date: "Sat, 01 Mar 2025 10:00:00 GMT" }, 9],
  [{ "retry-after": "Sat, 01 Mar 2025 10:00:09 GMT" }, 0],
  [{ "retry-after": "soon" }, undefined],
])("%j is a wait of %s seconds", (headers, seconds) => {
  expect(faultOfStatus({ status: 429, headers: new Headers(headers), codes: [], cause: "" }, "KEY").wait).toBe(seconds);
});

test("content may be a list of parts", async () => {
  const contents = [
    [
      { type: "thinking", thinking: [{ text: "Hm" }] },
      { type: "text", text: "one " },
      { type: "text", text: "two" },
    ],
    [{ type: "reasoning", text: "Hm" }, "three"],
    [{ type: "refusal", refusal: "No." }],
  ];
  const { options } = await setUp((prompt) => body({ choices: [{ message: { content: contents[prompt] } }] }));
  expect(await askAll(options, numbers(3))).toEqual(["one two", "three", expect.stringContaining("refused")]);
});

test("a prompt that the server cut short is warned of, on a rerun too", async () => {
  const { options, report } = await setUp((prompt) => ({
    text: "<score>3</score>",
    promptTokens: prompt.includes("Sort") ? 100 : 400,
  }));
  const rubric = { criteria: [{ name: "long", description: "It is right. ".repeat(50) }] };
  for (const budget of [4, 0]) {
    expect((await COMMANDS.judge({ ...options, rubric, budget })).usage.promptsCut).toBe(1);
    expect(report()).toMatch(/read only part of 1 prompt.*Overview/s);
  }
  const sparse = `${"word".padEnd(40)}${"-".repeat(80)}\n`.repeat(100);
  expect([0, 200].map((inputTokens) => seemsCut(sparse, { inputTokens }))).toEqual([false, false]);
});

describe("a prefill", () => {
  const run = (options) => COMMANDS.judge({ ...options, prefill: true, concurrency: 1 });

  test("is continued by vLLM", async () => {
    const { options } = await setUp((_, { continue_final_message, add_generation_prompt = true }) =>
      continue_final_message && !add_generation_prompt ? "4</score>" : "Let me think.",
    );
    expect((await run(options)).summary.meanScore).toBe(4);
  });

  test("goes without vLLM's fields to a server that refuses them", async () => {
    const { options } = await setUp((_, request) =>
      "add_generation_prompt" in request ? { status: 400, message: "unknown: add_generation_prompt" } : "4</score>",
    );
    expect((await run({ ...options, retries: 0 })).usage).toMatchObject({ requests: 5, failed: 0 });
  });

  test("finds replies that were stored without those fields", async () => {
    const { server, options } = await setUp(() => "4</score>");
    await run({ ...options, parameters: { continue_final_message: null, add_generation_prompt: null } });
    expect(Object.keys(server.requests[0])).toEqual(["max_tokens", "messages", "model", "temperature"]);
    expect((await run(options)).usage).toMatchObject({ requests: 0, reused: 4 });
  });
});

test("a proxy that Node was not told to use is pointed out", () => {
  for (const name of ["https_proxy", "http_proxy", "HTTP_PROXY", "NODE_USE_ENV_PROXY"]) vi.stubEnv(name, undefined);
  vi.stubEnv("HTTPS_PROXY", "http://127.0.0.1:1");
  expect(proxyAdvice(new URL("https://models.invalid"))).toContain(
    "HTTPS_PROXY is used only with NODE_USE_ENV_PROXY=1",
  );
  expect(["http://models.invalid", "https://localhost"].map((url) => proxyAdvice(new URL(url)))).toEqual(["", ""]);
});
