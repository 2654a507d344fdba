/** What must hold of the learner for any seed. The quick and the slow suite differ only in how many they try. */
import { describe, expect, it } from "vitest";
import { stepsAttempted } from "../../src/agents/exchange.js";
import { diffModels } from "../../src/core/diff.js";
import { domainOf } from "../../src/core/model.js";
import { pick, seeded } from "../../src/core/random.js";
import { Candidates } from "../../src/lifted/candidates.js";
import { assess, falseClaims, unsafeSteps, verdictFrom } from "../support/assess.js";
import { forSeeds } from "../support/property.js";
import { objectsFor, randomModel } from "../support/random-domain.js";

/** A hidden model, and one of the four ways to question it. */
export function scenario(seed: number, shape = {}) {
  const [truth, random] = [randomModel(seed, shape), seeded(`options ${seed}`)];
  const options = {
    seed,
    minimize: pick(random, ["queries", "steps"]),
    objects: pick(random, [undefined, objectsFor(truth, 3)]),
  };
  return { truth, domain: domainOf(truth), options, upTo: (most) => 1 + Math.floor(random() * most) };
}

export function expectExact(truth, { record, model, safeModel }) {
  expect(diffModels(truth, model).changes).toEqual([]);
  expect(record.status).toBe("exact");
  expect(falseClaims(truth, record)).toEqual([]);
  // The safe model keeps its guards against atoms that only the types rule out.
  const unguarded = safeModel.actions.map((action) => {
    const { atoms, restricted } = new Candidates(truth, action);
    const isGuard = ({ atom, positive }) => !positive && restricted.some((one) => `${atoms[one]}` === `${atom}`);
    return { ...action, precondition: action.precondition.filter((literal) => !isGuard(literal)) };
  });
  expect(diffModels(truth, { ...safeModel, actions: unguarded })).toMatchObject({ equal: true });
}

function expectSound(truth, { record, safeModel }) {
  expect(record.status).not.toBe("contradicted");
  expect(falseClaims(truth, record)).toEqual([]);
  expect(unsafeSteps(truth, safeModel)).toEqual([]);
}

export function learnerProperties(runs: number, shape = {}) {
  describe.each(["queries", "steps"])("minimizing %s", (minimize) => {
    it.each(["new objects", "a problem's objects"])("learns a hidden domain exactly with %s", (kind) =>
      forSeeds(runs, async (seed) => {
        const truth = randomModel(seed, shape);
        const objects = kind === "new objects" ? undefined : objectsFor(truth, 3);
        expectExact(truth, await assess(domainOf(truth), { seed, minimize, objects }));
      }),
    );
  });

  it("proves nothing false and keeps the safe model safe, wherever it is cut short", () =>
    forSeeds(runs / 2, async (seed) => {
      const { truth, domain, options } = scenario(seed, shape);
      const { exchanges } = await assess(domain, options);
      // Beyond these, a long search for a first success only repeats itself.
      const cuts = [...exchanges.keys()].filter((cut) => cut < 20 || cut >= exchanges.length - 20);
      for (const cut of cuts) expectSound(truth, await verdictFrom(domain, exchanges.slice(0, cut)));
    }));

  it("keeps to its budgets, and says which ran out", () =>
    forSeeds(runs, async (seed) => {
      const { truth, domain, options, upTo } = scenario(seed, shape);
      const [budget, stepBudget] = [upTo(12), upTo(40)];
      const verdict = await assess(domain, { ...options, budget, stepBudget, workers: upTo(3) });
      const { exchanges, record } = verdict;
      const steps = exchanges.reduce((sum, exchange) => sum + stepsAttempted(exchange), 0);
      expect(exchanges.length).toBeLessThanOrEqual(budget);
      expect(steps).toBeLessThanOrEqual(stepBudget);
      expect(record.cost).toMatchObject({ queries: exchanges.length, steps });
      const spent = exchanges.length === budget ? "budget" : steps === stepBudget && "step-budget";
      expect(record.ending).toBe(record.status === "exact" ? "done" : spent);
      expectSound(truth, verdict);
    }));

  it("cites, for each proved claim, queries that prove it without the others", () =>
    forSeeds(runs / 2, async (seed) => {
      const { domain, options } = scenario(seed, shape);
      const { record, exchanges } = await assess(domain, options);
      const verdicts = new Map();
      for (const [index, { name, claims }] of record.capabilities.entries()) {
        for (const { part, literal, holds, evidence } of claims) {
          const cited = exchanges.filter(({ id }) => evidence.some(({ query }) => query === id));
          const key = cited.map(({ id }) => id).join();
          if (!verdicts.has(key)) verdicts.set(key, await verdictFrom(domain, cited));
          const alone = verdicts.get(key).record.capabilities[index].claims;
          const same = alone.find((claim) => claim.part === part && claim.literal === literal);
          expect(same, `${name} ${part} ${literal}`).toMatchObject({ holds, status: "proved" });
        }
      }
    }));

  it("asks the same queries and finds the same model for the same seed", () =>
    forSeeds(runs / 4, async (seed) => {
      const { domain, options } = scenario(seed, shape);
      const once = async () => JSON.stringify(await assess(domain, { ...options, audit: 3 }));
      expect(await once()).toBe(await once());
    }));

  it("keeps every query within the bounds on plan length and objects", () =>
    forSeeds(runs, async (seed) => {
      const { truth, domain, options, upTo } = scenario(seed, shape);
      const [maxPlanLength, maxObjects] = [upTo(5), truth.constants.size + upTo(6)];
      const bounds = { objects: undefined, maxPlanLength, maxObjects, audit: 4, searchLimit: 40 };
      const verdict = await assess(domain, { ...options, ...bounds });
      for (const { query } of verdict.exchanges) {
        expect(query.plan.length).toBeLessThanOrEqual(maxPlanLength);
        expect(Object.keys(query.objects).length).toBeLessThanOrEqual(maxObjects);
        const named = [...query.plan, ...query.state].flatMap((tuple) => tuple.slice(1));
        expect(named.filter((name) => !(name in query.objects))).toEqual([]);
      }
      expectSound(truth, verdict);
    }));

  it("claims no more than it can show with too few objects", () =>
    forSeeds(runs, async (seed) => {
      const { truth, domain, options } = scenario(seed, shape);
      const objects = objectsFor(truth, 1);
      const verdict = await assess(domain, { ...options, objects, searchLimit: 40 });
      for (const { query } of verdict.exchanges) expect(query.objects).toEqual(Object.fromEntries(objects));
      expectSound(truth, verdict);
      if (verdict.record.status === "exact") expectExact(truth, verdict);
    }));
}
