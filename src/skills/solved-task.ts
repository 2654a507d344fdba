/** A task that the skills solve, as its environment draws it, for the report. */
import { Fault } from "../core/errors.js";
import { seeded } from "../core/random.js";
import { misfit } from "../formats/check.js";
import type { SolvedTask } from "../formats/discovery.js";
import { type Scene, scene } from "../formats/scene.js";
import type { Skills } from "../formats/skills.js";
import type { FeatureState } from "./environment.js";
import { copied, type Simulator } from "./simulator.js";
import { type SolverSettings, solve } from "./solve/solver.js";

const TRIES = 10;
const DIGITS = 4;

/** Undefined if the environment cannot draw, or none of a few test tasks is solved. */
export async function solvedTask(
  simulator: Simulator,
  skills: Skills,
  settings: SolverSettings,
  seed: number,
): Promise<SolvedTask | undefined> {
  const random = seeded(`picture ${seed}`);
  for (let tries = 0; simulator.environment.draw && tries < TRIES; tries++) {
    const task = simulator.task(random, "test");
    const { status, rollouts } = await solve(simulator, skills, task, settings, random);
    if (status !== "solved" || rollouts.length === 0) continue;
    const draw = (state: FeatureState): Scene =>
      simulator.guarded("draw", () => {
        const result = scene.safeParse(simulator.environment.draw?.(copied(state), task.objects));
        if (!result.success) throw new Fault(misfit(result.error));
        return result.data;
      });
    const steps = rollouts.map(({ step, states }, at) => {
      const scenes = [rollouts[at - 1]?.states.at(-1) ?? task.state, ...states].map(draw);
      const trail = scenes.flatMap(({ shapes }) => shapes.find((shape) => shape.trail) ?? []).map(({ x, y }) => [x, y]);
      return { step, actions: states.length, trail, scene: scenes[states.length] };
    });
    const short = (_: string, value: unknown): unknown =>
      typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(DIGITS)) : value;
    return JSON.parse(JSON.stringify({ goal: task.goal, start: draw(task.state), steps }, short));
  }
  return undefined;
}
