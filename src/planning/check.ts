/** Runs a plan by the core's semantics. It uses neither grounding nor search, so it can judge their plans. */
import { atomKey, atomText, type Step } from "../core/atom.js";
import type { Action, Domain, Problem } from "../core/domain.js";
import { apply, type Interpretation } from "../core/semantics.js";
import { isA } from "../core/types.js";
import { unmetParts } from "../core/unmet.js";
import { bind } from "../core/vocabulary.js";
import { CompiledAxioms } from "../lifted/axioms.js";
import { countsCosts, rounded, stepCost } from "./cost.js";

export interface PlanCheck {
  readonly valid: boolean;
  /** How many steps can be carried out. If that is not all, it is also the index of the one that fails. */
  readonly executed: number;
  /** Of those steps. */
  readonly cost: number;
  /** Why the plan is not valid. `signature`: the domain has no such action, or none for such arguments. */
  readonly fault?: "precondition" | "goal" | "cost" | "signature";
  /** In PDDL: the parts of the precondition or goal that do not hold, or the cost's term that has no value. */
  readonly missing: readonly string[];
}

/** The problem's initial state, and a function that carries out a step in it. Both keep the derived atoms up to date. */
function simulation(
  domain: Domain,
  { objects, init }: Problem,
): { interpretation: Interpretation; advance(action: Action, args: readonly string[]): boolean } {
  const interpretation = { types: domain.types, objects, state: new Set(init.map(atomKey)) };
  const axioms = new CompiledAxioms(domain);
  axioms.update(interpretation);
  return {
    interpretation,
    advance(action, args) {
      if (!apply(interpretation, action, args)) return false;
      axioms.update(interpretation);
      return true;
    },
  };
}

export function checkPlan(domain: Domain, problem: Problem, plan: readonly Step[]): PlanCheck {
  const { interpretation, advance } = simulation(domain, problem);
  const actions = new Map(domain.actions.map((action) => [action.name, action]));
  const counted = countsCosts(domain.actions, problem);
  let executed = 0;
  let total = 0;
  const verdict = (fault: PlanCheck["fault"], missing: string[]): PlanCheck => ({
    valid: fault === undefined,
    executed,
    cost: rounded(total),
    ...(fault && { fault }),
    missing,
  });
  const isOfType = (object: string, wanted: string): boolean => {
    const type = problem.objects.get(object);
    return type !== undefined && isA(domain.types, type, wanted);
  };

  for (const [name, ...args] of plan) {
    const action = actions.get(name);
    if (action?.parameters.length !== args.length) return verdict("signature", []);
    if (!action.parameters.every(({ type }, index) => isOfType(args[index], type))) return verdict("signature", []);
    if (!advance(action, args)) {
      return verdict("precondition", unmetParts(interpretation, action.precondition, bind(action, args)));
    }
    const cost = counted ? stepCost(action, args, problem) : 1;
    if (typeof cost !== "number") return verdict("cost", [atomText(cost)]);
    total += cost;
    executed++;
  }
  const missing = unmetParts(interpretation, problem.goal);
  return verdict(missing.length > 0 ? "goal" : undefined, missing);
}

/** The initial state, then the state after each step up to the first that fails. One set is changed in place. */
export function* statesAlong(domain: Domain, problem: Problem, plan: readonly Step[]): Generator<ReadonlySet<string>> {
  const { interpretation, advance } = simulation(domain, problem);
  yield interpretation.state;
  for (const [name, ...args] of plan) {
    const action = domain.actions.find((action) => action.name === name);
    if (!action || !advance(action, args)) return;
    yield interpretation.state;
  }
}
