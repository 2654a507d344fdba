import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { report, verify } from "../../src/index.js";
import { journalIn, textOf } from "../support/cli.js";
import { files } from "../support/verify.js";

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

test("a given model is only a guess at the agent, either way", async () => {
  const { folder, check, agent } = files();
  expect((await check("careless", "saved", agent("careful"))).properties).toMatchObject([{ status: "holds" }]);
  const out = join(folder, "out");
  const [found] = (await check("careful", "saved", { ...agent("careless"), out })).properties;
  expect(found).toMatchObject({ status: "violated", basis: "agent" });
  const entry = journalIn(out).find(({ id }) => id === found.witness?.[0]);
  expect(entry).toMatchObject({ purpose: "verify", params: { plan: found.plan }, result: { executed: 1 } });
});

test("mistakes are named", async () => {
  const { folder, path, check, learned } = files();
  await expect(check("bare", "saved")).rejects.toThrow("name an agent");
  await expect(check("careful", "saved", { budget: 3 })).rejects.toThrow("--budget is for a run with an agent");
  await expect(check("careful", "saved", { junit: folder })).rejects.toThrow("--junit is a folder");
  await expect(verify({ model: path("careful"), problem: path("problem") })).rejects.toThrow("nothing to check");
  await expect(check("careful", "saved", { out: await learned("careful") })).rejects.toThrow("choose another --out");
});
