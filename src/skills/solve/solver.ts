/** Bilevel planning: tries abstract plans in turn, until the skills can carry one out in the simulator. */
import type { Step } from "../../core/atom.js";
import type { Random } from "../../core/random.js";
import type { Skills } from "../../formats/skills.js";
import type { Simulator } from "../simulator.js";
import { AbstractPlans, type PlanningTask } from "./abstract-plans.js";
import { type Rollout, refine } from "./refine.js";

export interface SolverSettings {
  readonly samples: number;
  readonly plans: number;
  /** In seconds. */
  readonly timeLimit: number;
  readonly signal?: AbortSignal;
}

export interface Attempt {
  /** `no-plan`: the operators cannot reach the goal. `failed`: no plan was carried out. `gave-up`: time or memory ran out. */
  readonly status: "solved" | "no-plan" | "failed" | "gave-up";
  /** The abstract plan that was carried out, or else the one that got furthest. */
  readonly plan: readonly Step[];
  readonly rollouts: readonly Rollout[];
  readonly plansTried: number;
  readonly samplesTried: number;
}

export async function solve(
  simulator: Simulator,
  { skills }: Skills,
  task: PlanningTask,
  { samples, plans, timeLimit, signal }: SolverSettings,
  random: Random,
): Promise<Attempt> {
  const deadline = performance.now() + 1000 * timeLimit;
  const abstract = new AbstractPlans(
    simulator,
    skills.map(({ operator }) => operator),
    task,
  );
  let best: Pick<Attempt, "plan" | "rollouts"> = { plan: [], rollouts: [] };
  let [plansTried, samplesTried] = [0, 0];
  const ended = (status: Attempt["status"]): Attempt => ({ status, ...best, plansTried, samplesTried });
  while (plansTried < plans) {
    const plan = await abstract.next(deadline, signal);
    if (typeof plan === "string") return ended(plan);
    const refinement = await refine(simulator, skills, task, plan, { samples, random, deadline, signal });
    const { rollouts, tried } = refinement;
    plansTried++;
    samplesTried += tried;
    const solved = rollouts.length === plan.length && rollouts.every(({ worked }) => worked);
    if (solved || rollouts.length > best.rollouts.length) best = { plan, rollouts };
    if (solved) return ended("solved");
    if (performance.now() >= deadline) return ended("gave-up");
    abstract.failed(refinement);
  }
  return ended("failed");
}
