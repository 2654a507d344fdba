import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { expect, onTestFinished, test } from "vitest";
import { assay, shell, start } from "../support/cli.js";
import { mockServer, scratch } from "./support.js";

const settings = (baseUrl) => ({ cwd: scratch(), env: { OPENAI_BASE_URL: baseUrl, OPENAI_API_KEY: "" } });

test("there is no default server", async () => {
  const options = settings("");
  const { code, stderr } = await assay(["llm", "truth", "--model", "m"], options);
  expect([code, stderr]).toEqual([2, expect.stringContaining("name an OpenAI-compatible server")]);
  expect(existsSync(join(options.cwd, "assay-out"))).toBe(false);
});

test("plans go to a judge, a spent budget exits with 4, and the same command goes on", async () => {
  const server = await mockServer(() => "<verdict>1</verdict>");
  const options = settings(server.baseUrl);
  const command = "assay llm judge plans.jsonl --model m --budget 4";
  const first = await shell(`assay llm plans gripper --tasks 4 --candidates 2 > plans.jsonl; ${command}`, options);
  expect([first.code, first.stderr]).toEqual([4, expect.stringContaining("4 not asked")]);
  const second = await shell(command, options);
  expect([second.code, second.stdout]).toEqual([0, expect.stringContaining("Against the validator's exact labels")]);
  expect(server.requests).toHaveLength(8);
  const grades = "assay-out/llm-judge-plans/grades.jsonl";
  const agreement = await shell(
    `assay llm agreement ${grades} --a original --swapped swapped --b label --lengths length1,length2`,
    options,
  );
  expect([agreement.code, agreement.stdout]).toEqual([0, expect.stringMatching(/position/i)]);
});

test("truth ends by itself after using Z3, and prints its results", async () => {
  const server = await mockServer((prompt) =>
    prompt.includes("[FORMULA]") ? "In words." : /: (p\d+)/.exec(prompt)[1],
  );
  const { code, stdout } = await assay(
    "llm truth --model m --languages 3-cnf --sizes 3 --samples 2 --json".split(" "),
    settings(server.baseUrl),
  );
  expect([code, JSON.parse(stdout).scores[0].counts.different]).toEqual([0, 2]);
});

test("an interrupt keeps the replies so far", async () => {
  let calls = 0;
  const server = await mockServer(() =>
    ++calls < 3 ? `Words ${calls}.` : new Promise(() => running.child.kill("SIGINT")),
  );
  const options = settings(server.baseUrl);
  const running = start("llm truth --model m --concurrency 1".split(" "), options);
  expect(await running.done).toMatchObject({
    code: 130,
    stderr: expect.stringContaining("Run the same command again"),
  });
  expect(readFileSync(join(options.cwd, "assay-out/llm-truth/requests.jsonl"), "utf8").trim().split("\n")).toHaveLength(
    3,
  );
});

test.runIf(process.allowedNodeEnvironmentFlags.has("--use-env-proxy"))("Node's proxy support is used", async () => {
  const server = await mockServer(() => "<score>3</score>");
  const { port } = new URL(server.baseUrl);
  let passed = 0;
  // Some versions of Node tunnel plain HTTP, and others forward it.
  const proxy = createServer((incoming, response) => {
    passed++;
    const { method, headers, url } = incoming;
    const options = { host: "127.0.0.1", port, path: new URL(url).pathname, method, headers };
    incoming.pipe(request(options, (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers))));
  }).on("connect", (_, socket) => {
    passed++;
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    pipeline(socket, connect(Number(port), "127.0.0.1"), socket, () => socket.destroy());
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  const address = `http://127.0.0.1:${proxy.address().port}`;
  const env = { NODE_USE_ENV_PROXY: "1", HTTP_PROXY: address, http_proxy: address, NO_PROXY: "", no_proxy: "" };
  const args = ["llm", "judge", "examples/llm/judge.jsonl", "--model", "m", "--base-url", server.baseUrl];
  expect((await assay([...args, "--out", scratch()], { env })).code).toBe(0);
  expect([passed > 0, server.requests.length]).toEqual([true, 4]);
});
