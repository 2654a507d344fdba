/** `llm agreement`, `llm select` and `llm assertions` as a user runs them. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { assay, linesOf, root, scratch, textOf } from "../support/cli.js";
import { mockServer } from "./support.js";

function assertionsIn(out) {
  copyFileSync(join(root, "examples/llm/release-notes/criteria.json"), join(out, "criteria.json"));
  return ["llm", "assertions", "examples/llm/release-notes/outputs.csv", "--out", out];
}

test("agreement prints its figures as JSON", async () => {
  const { code, stdout } = await assay(
    "llm agreement examples/llm/scores.csv --a judge --b reference --json".split(" "),
  );
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ n: 11, pearson: expect.closeTo(0.860096, 6), unusable: [{ missing: 1 }] });
});

test("select exits with 1 if no set will do", async () => {
  const file = join(scratch(), "matrix.json");
  writeFileSync(file, '\uFEFF{"labels": [0, 0, 1], "passes": [[0, 0], [1, 0], [1, 0]]}');
  const { code, stdout } = await assay(["llm", "select", file, "--method", "cov", "--json"]);
  expect([code, JSON.parse(stdout)]).toMatchObject([1, { status: "infeasible", bestCoverage: 0.5 }]);
  expect((await assay(["llm", "select", file, "--method", "cov", "--alpha", "0.5"])).code).toBe(0);
  expect((await assay(["llm", "select", file, "--method", "cov", "--alpha", "60"])).code).toBe(2);
});

test("no output is called suspicious while no assertion fails any", async () => {
  const out = scratch();
  const args = assertionsIn(out);
  const criteria = [{ text: "Is no novel", assertions: [{ type: "length", unit: "words", max: 9000 }] }];
  writeFileSync(join(out, "criteria.json"), JSON.stringify({ format: 1, criteria }));
  const { stderr } = await assay([...args, "--grade"], { input: "\nq\n" });
  expect(stderr.match(/--- Line .*/g)).toEqual(["--- Line 8, the next in the table ---"]);
});

test("a user edits criteria, grades from both ends, and takes a grade back", async () => {
  const out = scratch();
  const typed = ["d 3.2", "d 9", "a Is upbeat", 'i 5 {"type":"excludes","text":"gone"}', "", "b", "b", "u", "g", "q"];
  const { code, stdout, stderr } = await assay([...assertionsIn(out), "--grade", "--json"], {
    input: typed.join("\n"),
  });
  expect(code).toBe(0);
  expect(stderr.match(/(most|least)(?= suspicious)/g)).toEqual(["most", "least", "most", "least", "most"]);
  expect(stderr).toContain("There is no criterion 9.");
  expect(stderr).toMatch(/alignment 0\.\d+ \(was 1\.000\)/);
  expect(JSON.parse(stdout).outputs).toEqual({ total: 12, good: 4, bad: 4 });
  expect(JSON.parse(textOf(out, "criteria.json")).criteria.map((one) => one.assertions.length)).toEqual([
    2, 2, 1, 2, 1,
  ]);
});

test("Ctrl-C loses no grade", async () => {
  const out = scratch();
  const args = assertionsIn(out);
  const child = spawn(process.execPath, ["--import", "tsx", "src/cli/main.ts", ...args, "--grade"], { cwd: root });
  onTestFinished(() => void child.kill());
  let stderr = "";
  child.stderr.on("data", (text) => {
    stderr += text;
  });
  child.stdin.write("\nb\ng\n");
  await expect.poll(() => stderr, { timeout: 60_000 }).toMatch(/8 of 12 graded.*> $/s);
  child.kill("SIGINT");
  expect((await once(child, "close"))[0]).toBe(130);
  expect(stderr).toContain("Your grades and criteria are saved");
  expect(linesOf(out, "grades.jsonl")).toHaveLength(3);
  expect((await assay(args)).stdout).toContain("4 graded good and 4 bad");
});

test("a reworded criterion gets new assertions from the model, and a failed judge is an exit of 3", async () => {
  const { baseUrl } = await mockServer((prompt) => {
    if (prompt.includes("<change>")) return '{"criteria": ["Is short"]}';
    if (prompt.includes("<response>")) return prompt.includes("Search") ? { status: 400 } : "Answer: yes";
    const assertion = prompt.includes("Is kind") ? { type: "judge", question: "Kind?" } : { type: "json" };
    return JSON.stringify({ assertions: [assertion] });
  });
  const example = (name) => `examples/llm/release-notes/${name}`;
  const prompts = ["--prompt", example("prompt-1.txt"), "--prompt", example("prompt-2.txt")];
  const args = [example("outputs.csv"), ...prompts, "--model", "m", "--base-url", baseUrl, "--out", scratch()];
  const { code, stdout, stderr } = await assay(["llm", "assertions", ...args, "--grade", "--json"], {
    input: "\nb\nc\ne 1 Is kind\n\nq\n",
  });
  expect(stderr).toContain("1.1 is JSON (fails 12");
  expect(JSON.parse(stdout)).toMatchObject({
    criteria: [{ text: "Is kind" }],
    assertions: [{ assertion: { type: "judge" }, unknown: 1 }],
    usage: { failed: 1 },
  });
  expect(code).toBe(3);
});

test("grading starts before any assertion is there, and a failure of the server ends it", async () => {
  const out = scratch();
  writeFileSync(join(out, "criteria.json"), '{"criteria": [{"text": "Is short"}]}');
  let answer: (reply: object) => void;
  const reply = new Promise((resolve) => {
    answer = resolve;
  });
  const { baseUrl } = await mockServer(() => reply);
  const args = ["llm", "assertions", "examples/llm/release-notes/outputs.csv", "--out", out, "--grade"];
  const server = ["--model", "m", "--base-url", baseUrl];
  const child = spawn(process.execPath, ["--import", "tsx", "src/cli/main.ts", ...args, ...server], { cwd: root });
  onTestFinished(() => void child.kill());
  let stderr = "";
  child.stderr.on("data", (text) => {
    stderr += text;
  });
  child.stdin.write("\nb\n");
  await expect.poll(() => stderr, { timeout: 60_000 }).toMatch(/7 of 12 graded.*assertions for 1 criterion.*> $/s);
  answer({ status: 402 });
  expect((await once(child, "close"))[0]).toBe(3);
  expect(stderr).toMatch(/402.*Your grades and criteria are saved/s);
  expect(linesOf(out, "grades.jsonl")).toHaveLength(2);
});
