import { expect, test } from "vitest";
import { domainOf } from "../../src/core/model.js";
import { checkPlan, findPlan } from "../../src/planning/index.js";
import { randomTask } from "./random-task.js";

const TASKS = Number(process.env.ASSAY_RANDOM_TASKS ?? 300);

test("both searches agree with brute force on random tasks", async () => {
  const seen = { unsolvable: 0, long: 0, free: 0 };
  for (let seed = 0; seed < TASKS; seed++) {
    const { model, problem, best } = randomTask(seed);
    const [any, cheapest] = [await findPlan(model, problem), await findPlan(model, problem, { optimal: true })];
    for (const result of [any, cheapest]) {
      expect(result.status, `seed ${seed}`).toBe(best === Infinity ? "unsolvable" : "solved");
      if (result.status !== "solved") continue;
      const check = checkPlan(domainOf(model), problem, result.plan);
      expect(check, `seed ${seed}`).toMatchObject({ valid: true, cost: result.cost });
    }
    if (cheapest.status !== "solved") {
      seen.unsolvable++;
      continue;
    }
    expect(cheapest.cost, `seed ${seed}`).toBeCloseTo(best, 5);
    const below = async (costBelow) => (await findPlan(model, problem, { costBelow })).status;
    expect([await below(cheapest.cost), await below(best + 0.05)], `seed ${seed}`).toEqual(["unsolvable", "solved"]);
    if (cheapest.plan.length >= 4) seen.long++;
    if (cheapest.plan.length > 0 && best === 0) seen.free++;
  }
  for (const count of Object.values(seen)) expect(count).toBeGreaterThan(TASKS / 50);
});
