/**
 * Reduced functionality. Every stretch of an optimal plan is optimal, so if the old model has a cheaper plan between
 * two states of a trace, the agent has lost something that this plan uses. One search can clear a
 * whole stretch that the model reproduces. In the rest, short stretches go first: they name the fewest actions.
 */
import { type Atom, atomKey, atomOfKey, type Step } from "../../core/atom.js";
import type { Condition, Problem } from "../../core/domain.js";
import { domainOf, type Model } from "../../core/model.js";
import type { DriftRecord, Shortcut } from "../../formats/drift.js";
import { countsCosts, rounded, stepCost } from "../../planning/cost.js";
import { findPlan, statesAlong } from "../../planning/index.js";

export interface OptimalTrace {
  readonly name: string;
  /** Supplies the objects and the costs. */
  readonly problem: Problem;
  /** One more than there are steps. */
  readonly states: readonly (readonly Atom[])[];
  readonly steps: readonly Step[];
}

interface Limits {
  /** As `performance.now` tells it. */
  readonly deadline: number;
  readonly signal?: AbortSignal;
}

export async function findShortcuts(
  model: Model,
  traces: readonly OptimalTrace[],
  seconds: number,
  signal?: AbortSignal,
): Promise<NonNullable<DriftRecord["optimal"]>> {
  const limits = { deadline: performance.now() + 1000 * seconds, signal };
  const shortcuts: Shortcut[] = [];
  const cleared: Omit<Shortcut, "plan">[] = [];
  const early = { deadline: performance.now() + 500 * seconds, signal };
  for (const trace of traces) {
    for (let from = 0, to = 0; from < trace.steps.length; from = to + 1) {
      to = from + reproduced(model, trace, from);
      if (!(await cheaper(model, trace, from, to, early))) cleared.push({ trace: trace.name, from, to });
    }
  }
  const longest = Math.max(0, ...traces.map(({ steps }) => steps.length));
  for (let length = 1; length <= longest; length++) {
    for (const trace of traces) {
      for (let from = 0, to = length; to <= trace.steps.length; from++, to++) {
        if (cleared.some((one) => one.trace === trace.name && one.from <= from && to <= one.to)) continue;
        if (shortcuts.some((one) => one.trace === trace.name && from <= one.from && one.to <= to)) continue;
        const plan = await cheaper(model, trace, from, to, limits);
        if (plan === "gave-up") return { shortcuts, complete: false };
        if (plan) shortcuts.push({ trace: trace.name, from, to, plan });
      }
    }
  }
  return { shortcuts, complete: true };
}

/** The atoms of a state that the model can speak of. */
function visible({ predicates }: Model, state: readonly Atom[]): Atom[] {
  const arities = new Map(predicates.map(({ name, parameters }) => [name, parameters.length]));
  return state.filter((atom) => arities.get(atom[0]) === atom.length - 1);
}

/** How many steps from `from` on go as the model says. */
function reproduced(model: Model, { problem, states, steps }: OptimalTrace, from: number): number {
  let at = from;
  for (const state of statesAlong(domainOf(model), { ...problem, init: visible(model, states[at]) }, steps.slice(at))) {
    const seen = new Set(visible(model, states[at]).map(atomKey));
    if (seen.size !== state.size || [...seen].some((key) => !state.has(key))) break;
    at++;
  }
  return at - from - 1;
}

/** Undefined if the model cannot price one of the steps. */
function costOf(model: Model, problem: Problem, steps: readonly Step[]): number | undefined {
  if (!countsCosts(model.actions, problem)) return steps.length;
  let total = 0;
  for (const [name, ...args] of steps) {
    const action = model.actions.find((one) => one.name === name);
    const cost = action && stepCost(action, args, problem);
    if (typeof cost !== "number") return undefined;
    total += cost;
  }
  return rounded(total);
}

/** A plan must end in the very state. The goal forbids only the other atoms that the start or an earlier plan had. */
async function cheaper(
  model: Model,
  { problem, states, steps }: OptimalTrace,
  from: number,
  to: number,
  { deadline, signal }: Limits,
): Promise<readonly Step[] | "gave-up" | undefined> {
  const costBelow = costOf(model, problem, steps.slice(from, to));
  if (!costBelow) return undefined;
  const [init, end] = [from, to].map((at) => visible(model, states[at]));
  const wanted = new Set(end.map(atomKey));
  const operands = end.map((atom): Condition => ({ kind: "atom", atom }));
  let unwanted = init.map(atomKey).filter((key) => !wanted.has(key));
  for (;;) {
    for (const key of unwanted) operands.push({ kind: "not", operand: { kind: "atom", atom: atomOfKey(key) } });
    const task: Problem = { ...problem, init, goal: { kind: "and", operands } };
    const timeLimit = (deadline - performance.now()) / 1000;
    const result = timeLimit > 0 ? await findPlan(domainOf(model), task, { costBelow, timeLimit, signal }) : undefined;
    if (!result || result.status === "gave-up") return "gave-up";
    if (result.status === "unsolvable") return undefined;
    const last = [...statesAlong(domainOf(model), task, result.plan)].at(-1) ?? [];
    unwanted = [...last].filter((key) => !wanted.has(key));
    if (unwanted.length === 0) return result.plan;
  }
}
