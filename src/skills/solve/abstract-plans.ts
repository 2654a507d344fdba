/**
 * The upper level of planning. Each plan is a cheapest one, and a step costs more each time that a plan fails at it.
 * So the first plan is a shortest one, and later ones go around the steps that seem impossible, where they can.
 * Where they cannot, and the step always did another step's work instead, that other step is put before it.
 */
import { type Atom, atomKey, literalOf, type Step } from "../../core/atom.js";
import type { Domain, Problem } from "../../core/domain.js";
import { type ActionModel, conjunction, domainOf } from "../../core/model.js";
import type { Operator } from "../../formats/skills.js";
import { findPlan } from "../../planning/index.js";
import type { Task } from "../environment.js";
import { type Simulator, tuplesOf } from "../simulator.js";
import { predicts } from "./operator.js";
import type { Refinement } from "./refine.js";

/** After one failure, a way round that takes one more step is cheaper. */
const PENALTY = 2;

export interface PlanningTask extends Task {
  /** Atoms that must be false at the end. */
  readonly unwanted?: readonly Atom[];
}

function actionOf({ name, parameters, precondition, effect }: Operator): ActionModel {
  return { name, parameters, precondition: precondition.map(literalOf), effect: effect.map(literalOf), cost: [] };
}

export class AbstractPlans {
  private readonly domain: Domain;
  private readonly problem: Problem;
  /** The cost of a step is a function with the name and arguments of that step. */
  private readonly costs = new Map<string, number>();
  private readonly steps: { operator: Operator; args: string[] }[];
  private failure?: Refinement;

  constructor(
    simulator: Simulator,
    operators: readonly Operator[],
    { objects, state, goal, unwanted = [] }: PlanningTask,
  ) {
    const actions = operators.map((operator) => {
      const cost: Atom = [operator.name, ...operator.parameters.map(({ name }) => name)];
      return { ...actionOf(operator), cost: [cost] };
    });
    this.steps = operators.flatMap((operator) => {
      const types = operator.parameters.map(({ type }) => type);
      return tuplesOf(objects, operator.name, types).map((args) => ({ operator, args }));
    });
    for (const { operator, args } of this.steps) this.costs.set(atomKey([operator.name, ...args]), 1);
    this.domain = domainOf({ ...simulator.vocabulary, functions: operators, actions });
    this.problem = {
      name: "task",
      objects: new Map(Object.entries(objects)),
      init: simulator.atoms(state, objects),
      goal: conjunction([
        ...goal.map((atom) => ({ atom, positive: true })),
        ...unwanted.map((atom) => ({ atom, positive: false })),
      ]),
      values: this.costs,
      minimizesCost: true,
    };
  }

  /** `deadline` is on the clock of `performance.now`. */
  async next(deadline: number, signal?: AbortSignal): Promise<readonly Step[] | "no-plan" | "gave-up"> {
    const from = async (init: readonly Atom[]): ReturnType<AbstractPlans["next"]> => {
      const timeLimit = (deadline - performance.now()) / 1000;
      if (timeLimit <= 0) return "gave-up";
      const found = await findPlan(this.domain, { ...this.problem, init }, { signal, timeLimit, optimal: true });
      if (found.status === "solved") return found.plan;
      return found.status === "unsolvable" ? "no-plan" : "gave-up";
    };
    const plan = await from(this.problem.init);
    if (typeof plan === "string" || !this.failure?.consistent) return plan;

    const { rollouts } = this.failure;
    const { step: failed, before, after } = rollouts[rollouts.length - 1];
    if (!plan.some((step) => atomKey(step) === atomKey(failed))) return plan;
    const instead = this.steps.find(({ operator, args }) => predicts(operator, args, before, after));
    if (!instead) return plan;
    const rest = await from(after);
    if (typeof rest === "string") return plan;
    return [...rollouts.slice(0, -1).map(({ step }) => step), [instead.operator.name, ...instead.args], ...rest];
  }

  failed(failure: Refinement): void {
    const key = atomKey(failure.rollouts[failure.rollouts.length - 1].step);
    this.costs.set(key, (this.costs.get(key) ?? 1) + PENALTY);
    this.failure = failure;
  }
}
