import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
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
