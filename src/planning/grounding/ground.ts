import type { Atom, Step } from "../../core/atom.js";
import type { Domain, Problem } from "../../core/domain.js";
import type { Meter, Work } from "../meter.js";
import { IntList, inverted, type Lists, ListsBuilder } from "../storage/lists.js";
import { type Negations, type Task, TRUE_FACT } from "../task.js";
import { literalOf } from "./gates.js";
import { Instantiation, type LiteralTask } from "./operators.js";
import { Reachability } from "./reachability.js";
import { type Relevant, relevantPart } from "./relevance.js";

export interface Grounding {
  readonly task: Task;
  /** A function term without a value, if steps were left out for want of one. */
  readonly missingValue: Atom | undefined;
  stepOf(action: number): Step;
}

/** Finds the reachable steps, writes them and the goal over literals, and numbers what is relevant of that. */
export function* ground(domain: Domain, problem: Problem, meter: Meter): Work<Grounding> {
  const reached = new Reachability(domain, problem, meter);
  yield* reached.explore();
  const goal = { condition: problem.goal, variables: [], bindings: [[]] };
  const whole = yield* new Instantiation(reached, meter).task(domain, [goal]);
  const [roots] = whole.goals;
  const { task, factOf, stepOf } = yield* numbered(reached, whole, relevantPart(whole, roots, false, meter), meter);
  return { task: { ...task, goal: factOf[roots[0]] }, missingValue: reached.missingValue, stepOf };
}

/** A part of a ground task. It has no goal of its own, so its `goal` always holds. */
export interface Slice extends Pick<Grounding, "task" | "stepOf"> {
  /** By literal or gate of the whole, or -1 if it is not relevant. */
  readonly factOf: Int32Array;
}

export function* numbered(reached: Reachability, whole: LiteralTask, relevant: Relevant, meter: Meter): Work<Slice> {
  const { needs, makes, firstGate, strata, initially } = whole;
  const factOf = meter.ints(whole.literals).fill(-1);
  let facts = TRUE_FACT + 1;
  const isBasic = (literal: number): boolean => literal < firstGate && strata[literal >> 1] === 0;
  const number = (basic: boolean): number => {
    for (let literal = 0; literal < factOf.length; literal++) {
      if (relevant.literals[literal] === 1 && isBasic(literal) === basic) factOf[literal] = facts++;
    }
    return facts;
  };
  const stateFacts = number(true);
  number(false);
  const initial = meter.ints(Math.ceil(stateFacts / 32));
  initial[0] = 1 << TRUE_FACT;
  factOf.forEach((fact, literal) => {
    if (fact >= 0 && initially(literal)) initial[fact >> 5] |= 1 << fact;
  });

  /** The facts of each relevant operator's literals, or of their opposites if `flip` is 1. */
  function* renumbered({ start, items }: Lists, flip: number, ifEmpty?: number): Work<Lists> {
    const builder = new ListsBuilder(meter);
    for (let operator = 0; operator < relevant.operators.length; operator++) {
      if (relevant.operators[operator] === 0) continue;
      for (let at = start[operator]; at < start[operator + 1]; at++) {
        const fact = factOf[items[at] ^ flip];
        if (fact >= 0 && (flip === 0 || fact < stateFacts)) builder.push(fact);
      }
      if (ifEmpty !== undefined && builder.empty) builder.push(ifEmpty);
      builder.endList();
      if (meter.tick()) yield;
    }
    return builder.build();
  }
  const preconditions = yield* renumbered(needs, 0, TRUE_FACT);
  const adds = yield* renumbered(makes, 0);
  const deletes = yield* renumbered(makes, 1);

  const costs = meter.floats(adds.start.length - 1);
  const steps = new IntList(meter);
  for (let operator = 0; operator < whole.steps.length; operator++) {
    if (relevant.operators[operator] === 0) continue;
    costs[steps.length] = reached.costs[whole.steps.items[operator]];
    steps.push(whole.steps.items[operator]);
  }
  const task: Task = {
    facts,
    stateFacts,
    operators: costs.length,
    actions: steps.length,
    firstRule: relevant.operators.subarray(0, whole.firstRule).reduce((sum, kept) => sum + kept, 0),
    preconditions,
    adds,
    deletes,
    costs,
    consumers: inverted(preconditions, facts, meter),
    achievers: inverted(adds, facts, meter),
    negations: negationsOf(strata, factOf),
    initial,
    goal: TRUE_FACT,
  };
  return { task, factOf, stepOf: (action) => reached.stepAt(steps.items[action]) };
}

function negationsOf(strata: Int32Array, factOf: Int32Array): Negations[] {
  const negated = Array.from({ length: strata.reduce((most, one) => Math.max(most, one), 0) }, (): number[] => []);
  strata.forEach((stratum, atom) => {
    if (stratum > 0 && factOf[literalOf(atom, false)] >= 0) negated[stratum - 1].push(atom);
  });
  const facts = (atoms: number[], sign: boolean): Int32Array =>
    Int32Array.from(atoms, (one) => factOf[literalOf(one, sign)]);
  return negated.map((atoms) => ({ positive: facts(atoms, true), negative: facts(atoms, false) }));
}
