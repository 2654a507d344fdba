import { join } from "node:path";
import { expect, test } from "vitest";
import { drift } from "../../src/index.js";
import { journalIn, textOf } from "../support/cli.js";
import { files } from "../support/verify.js";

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

test("the states that an agent does not show are told as the model has them, and marked so", async () => {
  const { folder, check, agent } = files();
  const out = join(folder, "out");
  const [{ changes }] = (await check("careful", "kept", { ...agent("careful"), out })).properties;
  expect(changes).toMatchObject([
    { added: [["saved", "a"]], predicted: true },
    { deleted: [["there", "a"]], predicted: true },
  ]);
  expect(textOf(out, "report.md")).toMatch(
    /\| 1 \| Save, with a as the file. The model says that then a is saved.*\n.*This breaks it/,
  );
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
