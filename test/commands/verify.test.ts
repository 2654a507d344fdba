import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { drift, learn, report, verify } from "../../src/index.js";
import { journalIn, scratch, textOf } from "../support/cli.js";

const HEAD =
  "(define (domain files) (:types file) (:predicates (there ?f - file) (saved ?f - file) (gone ?f - file) (lit))";
const domain = (needs) => `${HEAD}
  (:action save :parameters (?f - file) :precondition (there ?f) :effect (saved ?f))
  (:action delete :parameters (?f - file) :precondition (and (there ?f) ${needs}) :effect (and (gone ?f) (not (there ?f))))
  (:action light :parameters () :precondition (not (lit)) :effect (lit)))`;
const FILES = {
  careful: domain("(saved ?f)"),
  careless: domain(""),
  fickle: domain("(or (saved ?f) (lit))"),
  bare: `${HEAD} (:action save :parameters (?f - file)) (:action delete :parameters (?f - file)) (:action light :parameters ()))`,
  problem: "(define (problem two) (:objects a b - file) (:init (there a) (there b)))",
  saved: "(:constraints (forall (?f - file) (preference saved-first (sometime-before (gone ?f) (saved ?f)))))",
  kept: "(:constraints (preference kept (always (there a))) (preference back (always (possible (there a)))))",
};

function files() {
  const folder = scratch();
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, `${name}.pddl`), text);
  const path = (name) => join(folder, `${name}.pddl`);
  const check = (model, properties, more = {}) =>
    verify({
      model: model in FILES ? path(model) : model,
      problem: path("problem"),
      properties: path(properties),
      ...more,
    });
  const learned = async (agent, more = {}) => {
    const out = join(scratch(), "learned");
    await learn({
      vocabulary: path("bare"),
      problems: [path("problem")],
      agent: { pddl: path(agent) },
      audit: 0,
      out,
      ...more,
    });
    return out;
  };
  return { folder, path, check, learned, agent: (name) => ({ agent: { pddl: path(name) }, audit: 0 }) };
}

test("a given model gives a report and JUnit XML, and the report can be written again", async () => {
  const { folder, check } = files();
  const [out, junit] = [join(folder, "out"), join(folder, "ci/junit.xml")];
  const { properties } = await check("careless", "saved", { out, junit });
  expect(properties).toMatchObject([
    { name: "saved-first", status: "violated", plan: [["delete", "a"]], basis: "model" },
  ]);
  expect(textOf(junit)).toMatch(/failures="1"[\s\S]*name="saved-first">\s*<failure/);
  expect((await report({ directory: out })).verdict).toBe("1 property is violated.");
  expect(textOf(out, "report.md")).toContain("**Step 1 breaks it.** Now a is");
});

test("an exact model rests on its class, and its safe model can prove nothing once it stands alone", async () => {
  const { folder, check, learned } = files();
  const out = await learned("careful");
  expect((await check(out, "saved")).properties).toMatchObject([{ status: "holds", basis: "class" }]);
  const alone = join(folder, "safe.pddl");
  writeFileSync(alone, textOf(out, "model.safe.pddl"));
  expect((await check(alone, "saved")).properties).toMatchObject([{ status: "unknown", cause: "unproved" }]);
  expect((await check(alone, "kept")).properties).toMatchObject([{ status: "violated" }, { status: "unknown" }]);
});

test("a partial model names the open claims, which an agent then settles", async () => {
  const { check, learned, agent } = files();
  const out = await learned("careful", { budget: 1 });
  const [open] = (await check(out, "saved")).properties;
  expect(open).toMatchObject({ status: "unknown", cause: "open-claims" });
  expect(open.openClaims?.length).toBeGreaterThan(0);
  expect(await check(out, "saved", agent("careful"))).toMatchObject({
    inherited: true,
    properties: [{ status: "holds" }],
  });
});

test("an agent that has changed since its folder is not held to the old answers", async () => {
  const { check, learned, agent } = files();
  const found = await check(await learned("careless"), "saved", agent("careful"));
  expect(found).toMatchObject({ inherited: undefined, properties: [{ status: "holds", basis: "class" }] });
});

test("a given model is only a guess at the agent, either way", async () => {
  const { folder, check, agent } = files();
  expect((await check("careless", "saved", agent("careful"))).properties).toMatchObject([{ status: "holds" }]);
  const out = join(folder, "out");
  const [found] = (await check("careful", "saved", { ...agent("careless"), out })).properties;
  expect(found).toMatchObject({ status: "violated", basis: "agent" });
  const entry = journalIn(out).find(({ id }) => id === found.witness?.[0]);
  expect(entry).toMatchObject({ purpose: "verify", params: { plan: found.plan }, result: { executed: 1 } });
});

test("a budget gives unknown, and a resumed run keeps its answers", async () => {
  const { folder, check, agent } = files();
  const out = join(folder, "out");
  const first = await check("bare", "saved", { ...agent("careful"), out, budget: 1 });
  expect(first).toMatchObject({ queries: 1, properties: [{ status: "unknown" }] });
  const [entry] = journalIn(out);
  expect((await check("bare", "saved", { ...agent("careful"), out, resume: true })).properties).toMatchObject([
    { status: "holds" },
  ]);
  expect(journalIn(out)[0]).toEqual(entry);
});

test("a dead end is confirmed on an agent that can only be reset", async () => {
  const { check, agent } = files();
  const { properties } = await check("bare", "kept", { ...agent("careful"), start: "reachable" });
  const plan = [
    ["save", "a"],
    ["delete", "a"],
  ];
  expect(properties).toMatchObject([
    { status: "violated", basis: "agent", plan },
    { status: "violated", basis: "class", plan },
  ]);
});

test("rules that were cut short do not count as tested", async () => {
  const { folder, check, agent } = files();
  const out = join(folder, "out");
  const found = await check("bare", "saved", { ...agent("fickle"), modelClass: "adl", start: "reachable", out });
  expect(found.properties).toMatchObject([{ status: "violated", basis: "agent", plan: [["light"], ["delete", "a"]] }]);
  expect(JSON.parse(textOf(out, "assessment.json"))).toMatchObject({ status: "partial", ending: "decided" });
});

test("drift says what an update made possible, and what it put right", async () => {
  const { folder, path, learned, agent } = files();
  const [out, junit, properties] = [join(folder, "out"), join(folder, "junit.xml"), path("saved")];
  const oldModel = await learned("careful");
  const worse = await drift({ oldModel, ...agent("careless"), properties, out, junit });
  expect(worse.properties).toMatchObject([
    { before: "holds", status: "violated", basis: "agent", plan: { length: 1 } },
  ]);
  for (const text of [textOf(out, "report.md"), textOf(junit)]) expect(text).toContain("The update made this possible");
  await expect(drift({ oldModel, ...agent("careless"), out, resume: true })).rejects.toThrow("used --properties");
  const better = await drift({ oldModel: out, ...agent("careful"), properties });
  expect(better.properties).toMatchObject([{ before: "violated", status: "holds", basis: "class" }]);
});

test.each([{ scope: "suspects" }, { skip: ["delete"] }, { scope: "replay" }, { budget: 1 }])(
  "drift does not say that a property holds on the old model's word: %o",
  async (more) => {
    const { path, learned, agent } = files();
    const found = await drift({
      oldModel: await learned("careful"),
      ...agent("careless"),
      properties: path("saved"),
      ...more,
    });
    expect(found.properties?.map(({ before, status }) => [before, status === "holds"])).toEqual([["holds", false]]);
  },
);

test("a model that leaves a capability out proves nothing", async () => {
  const { check, learned } = files();
  for (const modelClass of ["strips", "adl"]) {
    const model = await learned("careless", { skip: ["delete"], modelClass, audit: undefined });
    expect((await check(model, "saved")).properties).toMatchObject([{ status: "unknown" }]);
  }
});

test("mistakes are named", async () => {
  const { path, check, learned } = files();
  await expect(check("bare", "saved")).rejects.toThrow("name an agent");
  await expect(check("careful", "saved", { budget: 3 })).rejects.toThrow("--budget is for a run with an agent");
  await expect(verify({ model: path("careful"), problem: path("problem") })).rejects.toThrow("nothing to check");
  await expect(check("careful", "saved", { out: await learned("careful") })).rejects.toThrow("choose another --out");
});
