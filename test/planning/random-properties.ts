import { expect } from "vitest";
import { checkPlan, findPlan } from "../../src/planning/index.js";
import { randomTask } from "./random-task.js";

export async function agreesWithBruteForce(kind: "strips" | "adl", tasks: number) {
  const seen = { unsolvable: 0, long: 0, free: 0 };
  for (let seed = 0; seed < tasks; seed++) {
    const { domain, problem, best } = randomTask(seed, kind);
    const [any, cheapest] = [await findPlan(domain, problem), await findPlan(domain, problem, { optimal: true })];
    for (const result of [any, cheapest]) {
      expect(result.status, `seed ${seed}`).toBe(best === Infinity ? "unsolvable" : "solved");
      if (result.status !== "solved") continue;
      const check = checkPlan(domain, problem, result.plan);
      expect(check, `seed ${seed}`).toMatchObject({ valid: true, cost: result.cost });
    }
    if (cheapest.status !== "solved") {
      seen.unsolvable++;
      continue;
    }
    expect(cheapest.cost, `seed ${seed}`).toBeCloseTo(best, 5);
    const below = async (costBelow) => (await findPlan(domain, problem, { costBelow })).status;
    expect([await below(cheapest.cost), await below(best + 0.05)], `seed ${seed}`).toEqual(["unsolvable", "solved"]);
    if (cheapest.plan.length >= 4) seen.long++;
    if (cheapest.plan.length > 0 && best === 0) seen.free++;
  }
  for (const count of Object.values(seen)) expect(count).toBeGreaterThan(tasks / 50);
}
