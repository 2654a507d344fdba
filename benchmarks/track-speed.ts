/** The time for one observation on Rovers, by particles and workers, and the memory along a long stream. */
import { createHash } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Job } from "../src/assess/track/particles/job.js";
import { Tracker } from "../src/assess/track/tracker.js";
import { DEFAULT_SETTINGS } from "../src/commands/track/options.js";
import { ParticlePool } from "../src/commands/track/particle-pool.js";
import { track } from "../src/commands/track.js";
import { data } from "./support/data.js";
import { chosen, table } from "./support/table.js";
import { loadTask, PLANS, rounds } from "./track/stream.js";

const folder = data("aia", "rovers");
const task = await loadTask(folder);
const plans = rounds(task, 0).flatMap((round) => round.plans);
const cpu = (): number => Object.values(process.cpuUsage()).reduce((user, system) => user + system) / 1000;
const parts = chosen(["time", "memory"]);

if (parts.includes("time")) {
  const row = table("Particles", "Workers", "Pool", "ms", "CPU ms", "Of it in passes", "Speed-up", "Belief");
  for (const particles of [1024, 65_536]) {
    let alone: number | undefined;
    for (const workers of [1, 2]) {
      const pool = new ParticlePool(workers);
      let inPasses = 0;
      const run = async (job: Job): Promise<void> => {
        inPasses -= cpu();
        await pool.run(job);
        inPasses += cpu();
      };
      const tracker = await new Tracker(
        task.features,
        task.problem,
        { ...DEFAULT_SETTINGS, particles },
        { run },
      ).ready();
      // The first round starts the threads and warms the compiler up.
      for (const plan of plans.slice(0, PLANS)) await tracker.take({ type: "plan", plan, valid: true });
      const [started, used, before] = [performance.now(), cpu(), inPasses];
      for (const plan of plans.slice(PLANS)) await tracker.take({ type: "plan", plan, valid: true });
      const wall = performance.now() - started;
      const times = [wall, cpu() - used, inPasses - before];
      const hash = createHash("sha256");
      for (const array of Object.values(tracker.arrays())) hash.update(array);
      alone ??= wall;
      const each = times.map((time) => (time / (plans.length - PLANS)).toFixed(2));
      row(
        particles,
        workers,
        pool.started ? "used" : "unused",
        ...each,
        (alone / wall).toFixed(2),
        hash.digest("hex").slice(0, 8),
      );
      await pool.close();
    }
  }
}

if (parts.includes("memory")) {
  const row = table("Observations", "Heap and buffers after collection, MB");
  const [model, problem] = ["domain", "problem"].map((name) => join(folder, `${name}.pddl`));
  function* observations(): Generator<object> {
    for (let count = 1; count <= 20_000; count++) {
      yield { type: "plan", plan: plans[count % plans.length] };
      if (count !== 1000 && count % 10_000 !== 0) continue;
      globalThis.gc?.();
      const { heapUsed, arrayBuffers } = process.memoryUsage();
      row(count, ((heapUsed + arrayBuffers) / 2 ** 20).toFixed(1));
    }
  }
  const out = mkdtempSync(join(tmpdir(), "assay-benchmark-"));
  await track({ model, problem, observations: observations(), out }).finally(() => rmSync(out, { recursive: true }));
}
