/** Folders that earlier releases wrote must open in every later one. If one does not, migrate it; never edit it. */
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { mergeShards } from "../src/commands/bench.js";
import { solveTasks } from "../src/commands/skills/index.js";
import { discover, drift, learn, plan, report, track, verify } from "../src/index.js";
import { assertions, judge, select, truth } from "../src/llm/index.js";
import { RAIL_SKILLS, rail, railTask } from "./skills/support.js";
import { root, scratch, textOf } from "./support/cli.js";

const RELEASED = join(root, "test/released");
const source = (name: string): string => join(RELEASED, "sources", name);
const [DOMAIN, PROBLEM] = [source("lamps/domain.pddl"), source("lamps/problem.pddl")];

function copyOf(name: string): string {
  const out = join(scratch(), name);
  cpSync(join(RELEASED, name), out, { recursive: true });
  return out;
}

/** A later release may ask more, but keeps every answer that was paid for. */
function expectKept(out: string, name: string, file = "queries.jsonl"): void {
  const entries = (folder: string) => textOf(folder, file).trim().split("\n").slice(1);
  expect(entries(out)).toEqual(expect.arrayContaining(entries(join(RELEASED, name))));
}

test.each([
  ["learn", "wired"],
  ["learn-adl", "wired"],
  ["learn-noisy", "Most probably wrong"],
  ["learn-partial", "inferred, not seen"],
  ["drift", "wired"],
  ["discover", "hot"],
  ["discover-skills", "A task that it solved"],
  ["track", "wired"],
  ["verify", "Violated, confirmed"],
  ["verify-model", "Step 1 breaks it"],
])("the reports of %s are written", async (name, word) => {
  const directory = copyOf(name);
  await report({ directory });
  for (const file of ["report.html", "report.md"]) expect(textOf(directory, file)).toContain(word);
});

test("a learned folder serves as a model", async () => {
  const model = join(RELEASED, "learn");
  expect(await plan({ model, problem: PROBLEM })).toMatchObject({ plan: [["light", "a"]] });
  const old = await drift({ oldModel: model, agent: { pddl: DOMAIN }, audit: 0 });
  expect(old.changes).toEqual([]);
});

test("learn resumes, with its trace", async () => {
  const out = copyOf("learn");
  const inputs = { vocabulary: DOMAIN, problems: [PROBLEM], traces: [source("trace.jsonl")] };
  const resumed = await learn({ ...inputs, agent: { pddl: DOMAIN }, audit: 2, out, resume: true });
  expect(resumed).toMatchObject({ status: "exact", traceSteps: 1 });
  expectKept(out, "learn");
});

test("learn resumes from a trace with unknown atoms", async () => {
  const inputs = { vocabulary: DOMAIN, problems: [PROBLEM], traces: [source("partial.trajectory")] };
  const out = copyOf("learn-partial");
  const resumed = await learn({ ...inputs, agent: { pddl: DOMAIN }, audit: 0, out, resume: true });
  expect(resumed).toMatchObject({ status: "exact", traceSteps: 2 });
});

test("a model of rules resumes in its class, and serves as a model", async () => {
  const out = copyOf("learn-adl");
  const resumed = await learn({ vocabulary: DOMAIN, problems: [PROBLEM], agent: { pddl: DOMAIN }, out, resume: true });
  expect(resumed).toMatchObject({ modelClass: "adl", status: "tested" });
  expectKept(out, "learn-adl");
  expect(await plan({ model: join(RELEASED, "learn-adl"), problem: PROBLEM })).toMatchObject({
    plan: [["light", "a"]],
  });
});

test("an estimate from noisy traces resumes as one", async () => {
  const out = copyOf("learn-noisy");
  const resumed = await learn({ vocabulary: DOMAIN, traces: [source("noisy.jsonl")], out, resume: true });
  expect(resumed.noise.suspects).toMatchObject([{ line: 5, literal: "(not (wired a))" }]);
});

test("drift resumes", async () => {
  const [out, agent] = [copyOf("drift"), { pddl: source("changed.pddl") }];
  const resumed = await drift({ oldModel: join(RELEASED, "learn"), agent, audit: 2, out, resume: true });
  expect(resumed.changes).toMatchObject([{ literal: "(wired ?l)" }]);
  expectKept(out, "drift");
});

test("verify resumes, and its folder serves as a model", async () => {
  const [out, inputs] = [copyOf("verify"), { problem: PROBLEM, properties: source("properties.pddl") }];
  const verdicts = { properties: [{ status: "violated", plan: [["light", "a"]] }, { status: "holds" }] };
  expect(
    await verify({ ...inputs, model: DOMAIN, agent: { pddl: DOMAIN }, audit: 2, out, resume: true }),
  ).toMatchObject(verdicts);
  expectKept(out, "verify");
  expect(await verify({ ...inputs, model: join(RELEASED, "verify") })).toMatchObject(verdicts);
});

test("discover resumes", async () => {
  const out = copyOf("discover");
  const { default: agent } = await import(source("kettle.mjs"));
  const resumed = await discover({ vocabulary: source("kettle.pddl"), agent, patience: 2, out, resume: true });
  expect(resumed.capabilities).toMatchObject([{ example: { added: [["hot", "kettle"]] } }]);
  expectKept(out, "discover");
});

test("track goes on from its belief", async () => {
  const out = copyOf("track");
  const observations = [{ type: "plan", plan: [["light", "b"]], valid: true }];
  const resumed = await track({
    model: DOMAIN,
    problem: PROBLEM,
    observations,
    particles: 64,
    out,
    resume: true,
    append: true,
  });
  expect(resumed).toMatchObject({
    observations: 4,
    changes: [{ literal: "(wired ?l)" }],
  });
});

test("the shards of a sweep merge", async () => {
  const out = join(scratch(), "merged");
  const { rows, pending } = await mergeShards({ folders: [copyOf("bench")], out });
  expect([pending, rows.map(({ outcome }) => outcome)]).toEqual([0, ["exact", "exact", "exact"]]);
  expect(textOf(out, "report.html")).toContain("lamps");
});

test("a judge's replies come from its journal", async () => {
  const fetch = vi.fn().mockRejectedValue(new Error("the journal has this reply"));
  vi.stubGlobal("fetch", fetch);
  onTestFinished(() => void vi.unstubAllGlobals());
  const out = copyOf("llm");
  const rubric = { criteria: [{ name: "right", description: "Is right" }] };
  const server = { models: ["mock"], baseUrl: "http://mock.invalid/v1" };
  expect(await judge({ file: source("outputs.jsonl"), rubric, ...server, out })).toMatchObject({
    usage: { requests: 0, reused: 1 },
    rows: [{ score: 4 }],
  });
  expect(fetch).not.toHaveBeenCalled();
});

test("every prompt of the release is still answered by its journal", async () => {
  const server = { models: ["mock"], model: "mock", baseUrl: "http://mock.invalid/v1", budget: 0 };
  const [outputs, prompts] = [source("replies.jsonl"), [source("prompt.txt")]];
  const formulas = { languages: ["regex", "pddl", "first-order"] as const, sizes: [3], samples: 1 };
  const results = [
    await truth({ ...server, ...formulas, out: copyOf("llm-truth") }),
    await assertions({ ...server, outputs, prompts, out: copyOf("llm-proposals") }),
    await judge({ ...server, file: source("outputs.jsonl"), prefill: true, out: copyOf("llm-prefill") }),
  ];
  expect(results.map(({ usage }) => usage)).toMatchObject([6, 7, 1].map((reused) => ({ reused, unasked: 0 })));
});

test("assertions keep their criteria and grades, and select reads their matrix", async () => {
  const out = copyOf("llm-assertions");
  expect(await select({ matrix: join(out, "matrix.json"), method: "sub" })).toMatchObject({ selected: [0] });
  expect(await assertions({ outputs: source("replies.jsonl"), out })).toMatchObject({
    outputs: { total: 3, good: 1, bad: 1 },
    flagged: [{ line: 2 }],
  });
});

test("learned skills still solve a task", async () => {
  expect(await solveTasks({ environment: rail, skills: RAIL_SKILLS, tasks: [railTask()] })).toMatchObject([
    { status: "solved", executed: 1 },
  ]);
});

test("a program may sort a result in place", async () => {
  const { default: agent } = await import(source("kettle.mjs"));
  const found = await discover({ vocabulary: source("kettle.pddl"), agent, patience: 2, budget: 2 });
  expect([found.capabilities, found.assumptions].some(Object.isFrozen)).toBe(false);
});
