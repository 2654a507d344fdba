/**
 * The upper level of planning. Each plan is a cheapest one, and a step costs more each time that a plan fails at it.
 * So the first plan is a shortest one, and later ones go around the steps that seem impossible, where they can.
 */
import { type Atom, atomKey, literalOf, type Step } from "../../core/atom.js";
import type { Domain, Problem } from "../../core/domain.js";
import { type ActionModel, conjunction, domainOf } from "../../core/model.js";
import type { Operator } from "../../formats/skills.js";
import { findPlan, type SearchOptions, type SearchResult } from "../../planning/index.js";
import type { Task } from "../environment.js";
import { type Simulator, tuplesOf } from "../simulator.js";

/** After one failure, a way round that takes one more step is cheaper. */
const PENALTY = 2;

export function actionOf({ name, parameters, precondition, effect }: Operator): ActionModel {
  return { name, parameters, precondition: precondition.map(literalOf), effect: effect.map(literalOf), cost: [] };
}

export class AbstractPlans {
  private readonly domain: Domain;
  private readonly problem: Problem;
  /** The cost of a step is a function with the name and arguments of that step. */
  private readonly costs = new Map<string, number>();

  constructor(simulator: Simulator, operators: readonly Operator[], { objects, state, goal }: Task) {
    const actions = operators.map((operator) => {
      const cost: Atom = [operator.name, ...operator.parameters.map(({ name }) => name)];
      return { ...actionOf(operator), cost: [cost] };
    });
    for (const { name, parameters } of operators) {
      const types = parameters.map(({ type }) => type);
      for (const args of tuplesOf(objects, name, types)) this.costs.set(atomKey([name, ...args]), 1);
    }
    this.domain = domainOf({ ...simulator.vocabulary, functions: operators, actions });
    this.problem = {
      name: "task",
      objects: new Map(Object.entries(objects)),
      init: simulator.atoms(state, objects),
      goal: conjunction(goal.map((atom) => ({ atom, positive: true }))),
      values: this.costs,
      minimizesCost: true,
    };
  }

  next(limits: Pick<SearchOptions, "signal" | "timeLimit">): Promise<SearchResult> {
    return findPlan(this.domain, this.problem, { ...limits, optimal: true });
  }

  failedAt(step: Step): void {
    this.costs.set(atomKey(step), (this.costs.get(atomKey(step)) ?? 1) + PENALTY);
  }
}
