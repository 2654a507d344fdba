import { join } from "node:path";
import { expect, test } from "vitest";
import { optimalTasks } from "../../benchmarks/planner/tasks.js";
import { plan } from "../../src/commands/plan.js";
import { dataDir, hasData } from "../support/data.js";

test.skipIf(!hasData("ipc/optimal.tsv"))(
  "optimal search matches every known cost, and greedy search finds a plan",
  async () => {
    const tasks = optimalTasks(join(dataDir, "data", "ipc"));
    expect(tasks.length).toBeGreaterThan(0);
    for (const { name, domain: model, problem, cost } of tasks) {
      expect(await plan({ model, problem, optimal: true }), name).toMatchObject({ status: "solved", cost });
      expect((await plan({ model, problem })).cost, name).toBeGreaterThanOrEqual(cost);
    }
  },
);
