/** The brute-force checker on a few seeds. `benchmarks/soundness.ts` runs it at length. */
import { expect, test, vi } from "vitest";
import * as assay from "../src/index.js";
import { checkCase, KINDS, type Kind } from "./support/checker/cases.js";

vi.mock("../src/report/index.js", () => ({ writeReports() {} }));

test.each(Object.keys(KINDS) as Kind[])("makes no false claim: %s", async (kind) => {
  for (let seed = 0; seed < KINDS[kind].share / 2; seed++)
    expect((await checkCase(assay, kind, seed)).faults, `seed ${seed}`).toEqual([]);
});
