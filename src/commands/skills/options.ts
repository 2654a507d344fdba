import { availableParallelism } from "node:os";
import { z } from "zod";
import { workerCount } from "../../agents/options.js";
import { flag, positive, text, toggle, whole } from "../../core/options.js";

const MOST_THREADS = 8;

const seed = (result: string): z.ZodDefault<ReturnType<typeof whole>> =>
  flag("--seed <n>", `the same seed gives the same ${result}`, whole().default(0));

export const demonstrateOptions = z.object({
  count: flag("--count <n>", "how many", whole(1, 10_000).default(200)),
  seed: seed("demonstrations"),
});

export const tasksOptions = z.object({
  count: flag("--count <n>", "how many", whole(1, 10_000).default(50)),
  seed: seed("tasks"),
});

export const learnSkillsOptions = z.object({
  out: flag("--out <file>", "where to write the skills (default: skills.json)", text.optional()),
  seed: seed("skills"),
  updates: flag("--updates <n>", "steps of gradient descent for each policy", whole(1).default(2500)),
  width: flag("--width <n>", "units in each of a network's two hidden layers", whole(1, 256).default(32)),
  subgoals: flag("--no-subgoals", "learn policies that take no subgoal, and no samplers", toggle.default(true)),
  workers: flag(
    "--workers <n>",
    `networks to train side by side (default: one a core, at most ${MOST_THREADS})`,
    workerCount.default(() => Math.min(MOST_THREADS, availableParallelism())),
  ),
});

export const solveOptions = z.object({
  samples: flag("--samples <n>", "subgoals to try for a step before going back", whole(1, 1000).default(10)),
  plans: flag("--plans <n>", "abstract plans to try for a task", whole(1).default(10)),
  timeLimit: flag("--time-limit <seconds>", "give up a task after this long", positive.default(60)),
  seed: seed("actions"),
});
