import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadSource, readDomain, readProblem } from "../../src/pddl/index.js";
import { linesOf, scratch } from "../support/cli.js";

const CASES = [
  {
    name: "cookies",
    plan: ["receive shop user v1", "receive-persistent shop user v2", "end-session", "delete news user", "end-session"],
    kept: "stored shop user v2",
    lost: "stored shop user v1",
  },
  {
    name: "files",
    plan: ["link docs-a docs-b", "write docs-a final", "unlink docs-a", "rmdir docs", "rmtree docs"],
    kept: "contains docs-b final",
    lost: "contains docs-b draft",
  },
];

test.each(CASES)("$name can be reset or continued, and refuses other states", async ({ name, plan, kept, lost }) => {
  const script = `benchmarks/systems/${name}.py`;
  const run = (args, input = "") =>
    execFileSync(process.env.PYTHON ?? "python3", [script, ...args], { input, encoding: "utf8" });
  const [problemFile, log] = ["problem.pddl", "log"].map((file) => join(scratch(), file));
  writeFileSync(problemFile, run(["problem"]));
  const vocabulary = readDomain(await loadSource(`benchmarks/systems/${name}.pddl`));
  const { objects, init } = readProblem(await loadSource(problemFile), vocabulary);
  const serve = (queries, ...flags) => {
    const lines = queries.map((query, id) =>
      JSON.stringify({ id, method: "execute", params: { objects: Object.fromEntries(objects), ...query } }),
    );
    const replies = run(["serve", ...flags], lines.join("\n"));
    return JSON.parse(`[${replies.trim().replaceAll("\n", ",")}]`);
  };
  const first = { state: init, plan: plan.map((step) => step.split(" ")) };
  const [{ result }] = serve([first]);
  expect(result.executed).toBe(3);
  expect(result.state).toContainEqual(kept.split(" "));
  expect(result.state).not.toContainEqual(lost.split(" "));

  const goOn = { state: result.state, plan: [], continue: true };
  const [refused, , continued, again] = serve([goOn, first, goOn, first], "--log", log);
  expect(refused.error.code).toBe(1);
  expect(continued.result.state).toEqual(result.state);
  expect(again.result).toEqual(result);
  expect(linesOf(log)).toEqual(["0", "4", "0", "4"]);
});
