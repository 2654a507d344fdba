import { expect, onTestFinished, test } from "vitest";
import { ParticlePool } from "../../src/commands/track/particle-pool.js";
import { bundledTask, steps, trackerOf } from "../assess/track/support.js";

const task = bundledTask("gripper");

async function beliefOn(pool: ParticlePool, proposal: "repair" | "wg") {
  const tracker = await trackerOf(task, { particles: 3000, proposal, drift: 0.1 }, pool);
  for (let count = 0; count < 12; count++)
    await tracker.take({ type: "plan", plan: steps("go hall kitchen", "grab left red hall"), valid: count % 4 > 0 });
  return Object.values(tracker.arrays()).map((array) => Buffer.from(array.buffer).toString("base64"));
}

test("threads give the very same belief", async () => {
  const pool = new ParticlePool(2, 0);
  onTestFinished(() => pool.close());
  for (const proposal of ["repair", "wg"] as const)
    expect(await beliefOn(pool, proposal)).toEqual(await beliefOn(new ParticlePool(1), proposal));
  expect(pool.started).toBe(true);
});

test("a small job starts no thread", async () => {
  const pool = new ParticlePool(4);
  await beliefOn(pool, "repair");
  expect(pool.started).toBe(false);
});
