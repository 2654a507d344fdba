import { join } from "node:path";
import { expect, test } from "vitest";
import { simulatedAgent } from "../../../src/agents/simulated.js";
import { hintFor, interrogate } from "../../../src/commands/bench/baseline.js";
import runJob from "../../../src/commands/bench/job.js";
import { judgeAssay, judgeRules } from "../../../src/commands/bench/judge.js";
import { overlapOf } from "../../../src/commands/bench/overlap.js";
import { learn } from "../../../src/commands/learn.js";
import { diffModels } from "../../../src/core/diff.js";
import { modelOf } from "../../../src/core/model.js";
import { vocabularyOf } from "../../../src/core/vocabulary.js";
import { readDomain } from "../../../src/pddl/index.js";
import { bundledText, lamp, SETTINGS, tree } from "./support.js";

const read = (text) => readDomain({ name: "domain", text });
const model = (text) => modelOf(read(text), "domain");

function run(text, method: "assay" | "baseline" = "assay", settings = {}) {
  const domain = join(tree({ "domain.pddl": text }), "domain.pddl");
  return runJob({ task: "t", method, seed: 1, domain, problems: [], settings: { ...SETTINGS, ...settings } });
}

test("a run costs what `learn` costs with that seed", async () => {
  const { cost } = await learn({ vocabulary: "gripper", seed: 1 });
  const { queries, steps } = cost;
  expect(await run(bundledText("gripper"))).toMatchObject({
    outcome: "exact",
    floor: 6,
    queries,
    steps,
    precision: 1,
    recall: 1,
  });
});

test("a run that ends early is partial, and one on a false assumption is not exact", async () => {
  expect(await run(bundledText("gripper"), "assay", { budget: 2 })).toMatchObject({ outcome: "partial", queries: 2 });
  const { outcome } = await run(lamp("(not (charged ?x))"), "assay", { positivePreconditions: true });
  expect(outcome).not.toBe("exact");
});

test("precision and recall count the literals that make a difference", () => {
  const overlap = (...parts) => overlapOf(model(lamp()), model(lamp(...parts)));
  expect(overlap("(and (plugged ?x) (not (on ?x)))")).toEqual({ precision: 2 / 3, recall: 1 });
  expect(overlap("(and)")).toEqual({ precision: 1, recall: 1 / 2 });
  expect(overlap("(plugged ?x)", "(and (on ?x) (not (on ?x)) (plugged ?x))")).toEqual({ precision: 1, recall: 1 });
  expect(overlap("(and (plugged ?x) (not (plugged ?x)))")).toEqual({ precision: 0, recall: 0 });
});

test("the judge does not take the learner's word", () => {
  const record = (status, own = status) => ({ status, capabilities: [{ name: "switch", status: own }] }) as never;
  const [truth, other] = [model(lamp()), model(lamp("(and)"))];
  expect(judgeAssay(truth, other, record("exact"))).toEqual({
    outcome: "wrong",
    differences: 1,
    detail: "called exact, but switch lacks the precondition (plugged ?x)",
  });
  expect(judgeAssay(truth, other, record("partial", "exact")).outcome).toBe("wrong");
  expect(judgeAssay(truth, truth, record("contradicted")).outcome).toBe("wrong");
  expect(judgeAssay(truth, truth, record("partial")).outcome).toBe("partial");
});

test("under --class adl a model is judged by behaviour, however it is written", async () => {
  const either = lamp("(or (plugged ?x) (charged ?x))");
  const adl = { modelClass: "adl" };
  expect(await run(either, "assay", adl)).toMatchObject({ outcome: "equivalent", verdict: "tested", differences: 0 });
  expect(await run(either, "assay", { ...adl, budget: 1 })).toMatchObject({ outcome: "partial", differences: 1 });
  const judged = (text, status = "tested") =>
    judgeRules(read(either), read(text), { status, capabilities: [{ name: "switch", status }] } as never, []);
  expect(judged(lamp("(imply (not (charged ?x)) (plugged ?x))")).outcome).toBe("equivalent");
  expect(judged(lamp())).toEqual({
    outcome: "inexact",
    differences: 1,
    detail: "called tested, but the model forbids (switch object1) where only (charged object1) is true",
  });
  expect(judged(either, "contradicted").outcome).toBe("wrong");
});

test("domains outside the class and bad files say so", async () => {
  const disjunctive = lamp("(and (on ?x) (or (plugged ?x) (charged ?x)))", "(not (on ?x))");
  expect(await run(disjunctive)).toMatchObject({ outcome: "outside-class", verdict: "contradicted" });
  expect(await run(disjunctive, "baseline")).toMatchObject({ outcome: "outside-class" });
  expect(await run(lamp("(> (f) 1)"))).toMatchObject({ outcome: "outside-class" });
  expect(await run(lamp("(pluged ?x)"))).toMatchObject({ outcome: "bad-input", detail: expect.stringMatching(/:2:/) });
});

test("the baseline asks one step for each action and each candidate", async () => {
  const text = lamp("(and (plugged ?x) (not (on ?x)))", "(and (on ?x) (not (charged ?x)))");
  expect(await run(text, "baseline")).toMatchObject({ outcome: "exact", queries: 4, steps: 4, floor: 2 });
  expect(await run(bundledText("termes"), "baseline")).toMatchObject({ outcome: "exact" });
  expect(await run(bundledText("blocksworld"), "baseline")).toMatchObject({ outcome: "inexact", differences: 1 });
});

test("the baseline learns from the answers, not from the state that it is told", async () => {
  const [told, real] = [model(lamp("(and (plugged ?x) (charged ?x))")), lamp("(charged ?x)", "(not (plugged ?x))")];
  const learned = await interrogate(vocabularyOf(told), [hintFor(told, told.actions[0])], simulatedAgent(read(real)));
  expect(diffModels(model(real), learned).changes).toEqual([]);
});
