/** What must hold of the audit and of `--confirm` over many seeds. */
import { expect, it } from "vitest";
import { diffModels } from "../../src/core/diff.js";
import { domainOf, modelOf } from "../../src/core/model.js";
import { assess, falseClaims } from "../support/assess.js";
import { flakyAgent } from "../support/flaky-agent.js";
import { forSeeds } from "../support/property.js";
import { randomModel, randomOutsider } from "../support/random-domain.js";
import { expectExact, scenario } from "./properties.js";

export function auditProperties(runs: number) {
  it("never flags an agent of the class", () =>
    forSeeds(runs, async (seed) => {
      const { truth, domain, options } = scenario(seed);
      const verdict = await assess(domain, { ...options, audit: undefined });
      expect(verdict.record.cost.auditQueries).toBeGreaterThan(0);
      expectExact(truth, verdict);
    }));

  it.each([
    ["when", "conditional-effect"],
    ["or", "disjunction"],
  ])("flags 19 in 20 agents with a `%s` as a %s, and still reports their other capabilities", async (kind, cause) => {
    const missed = [];
    await forSeeds(runs, async (seed) => {
      const { domain, action } = randomOutsider(seed, kind);
      const { record, model } = await assess(domain, { seed, audit: undefined });
      const odd = record.capabilities.find(({ name }) => name === action);
      if (record.status !== "contradicted" || odd.contradiction?.cause !== cause) missed.push(seed);
      const others = (list) => list.filter(({ name }) => name !== action);
      const truth = modelOf({ ...domain, actions: others(domain.actions) }, "the rest");
      const capabilities = others(record.capabilities);
      expect(capabilities.map(({ status }) => status)).toEqual(truth.actions.map(() => "exact"));
      expect(diffModels(truth, { ...model, actions: others(model.actions) }).changes).toEqual([]);
      expect(falseClaims(truth, { capabilities })).toEqual([]);
    });
    expect(missed.length, `missed the seeds ${missed}`).toBeLessThanOrEqual(0.05 * runs);
  });

  it("finds the true model of a flaky agent by confirming its failures, and proves no precondition from them", () =>
    forSeeds(runs / 2, async (seed) => {
      const truth = randomModel(seed);
      const agent = flakyAgent(domainOf(truth), 0.1, seed);
      const { record, model } = await assess(domainOf(truth), { agent, seed, confirm: 5 });
      expect(diffModels(truth, model).changes).toEqual([]);
      expect(falseClaims(truth, record)).toEqual([]);
      for (const { claims } of record.capabilities) {
        // A literal may be told from its rival only by an equality, which is as likely as any precondition.
        const equated = claims.some(({ literal, holds }) => holds && literal.startsWith("(= "));
        for (const { part, holds, status } of claims) {
          if (part === "precondition" && holds) expect(status).toBe("likely");
          else expect(equated ? ["likely", "proved"] : ["proved"]).toContain(status);
        }
      }
    }));
}
