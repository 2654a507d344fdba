/** The brute-force checker on a few seeds. `benchmarks/soundness.ts` runs it at length. */
import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import * as assay from "../src/index.js";
import { checkCase, KINDS, type Kind } from "./support/checker/cases.js";
import { FEATURES } from "./support/checker/features.js";
import { PLANTED } from "./support/checker/planted.js";

vi.mock("../src/report/index.js", () => ({ writeReports() {} }));

test("no claim is false, in cases of every kind and with every feature", async () => {
  const features = new Set();
  const check = async (kind, seed) => {
    const found = await checkCase(assay, kind, seed);
    expect(found.faults, `${kind}, seed ${seed}`).toEqual([]);
    for (const feature of found.features) features.add(feature);
  };
  for (const kind of Object.keys(KINDS) as Kind[])
    for (let seed = 0; seed < KINDS[kind].share / 4; seed++) await check(kind, seed);
  for (let seed = 100; seed < 150 && features.size < Object.keys(FEATURES).length; seed++)
    await check("any state", seed);
  expect(features).toEqual(new Set(Object.keys(FEATURES)));
});

test.each(Object.entries(PLANTED))("the checker notices that %s", async (_, [kind, plant]) => {
  let found = await checkCase(assay, kind, 5, { plant });
  for (let seed = 6; !found.planted && seed < 50; seed++) found = await checkCase(assay, kind, seed, { plant });
  expect(found.planted).toBe(true);
  expect(found.faults[0]).toMatch(/is proved|is exact|not sure of|changed, but/);
});

test.each(["check", "listing", "models", "pddl", "result", "schema", "walks"])(
  "%s.ts runs no code of Assay",
  (name) => {
    expect(readFileSync(`test/support/checker/${name}.ts`, "utf8")).not.toMatch(/^import (?!type )[^;]*"\.\.\//m);
  },
);
