import type { Atom, Step } from "../../core/atom.js";
import type { Problem } from "../../core/domain.js";
import type { Model } from "../../core/model.js";
import type { Meter, Work } from "../meter.js";
import { IntList, inverted, type Lists, ListsBuilder } from "../storage/lists.js";
import { type Task, TRUE_FACT } from "../task.js";
import { GoalCompiler } from "./goal.js";
import { instantiate } from "./operators.js";
import { Reachability } from "./reachability.js";
import { relevantPart } from "./relevance.js";

export interface Grounding {
  readonly task: Task;
  /** A function term without a value, if steps were left out for want of one. */
  readonly missingValue: Atom | undefined;
  stepOf(action: number): Step;
}

/** Finds the reachable steps, writes them and the goal over literals, and numbers what is relevant of that. */
export function* ground(model: Model, problem: Problem, meter: Meter): Work<Grounding> {
  const reached = new Reachability(model, problem, meter);
  yield* reached.explore();
  const { database } = reached;
  const operators = yield* instantiate(reached, meter);
  const goal = yield* new GoalCompiler(database, operators, meter).compile(problem.goal);
  const [needs, makes] = [operators.needs.build(), operators.makes.build()];
  const firstGate = 2 * database.atoms;
  const initially = (literal: number): boolean =>
    literal < firstGate && literal < 2 * database.initialAtoms === (literal % 2 === 0);
  const relevant = relevantPart({ needs, makes, goal, initially }, meter);

  const factOf = meter.ints(relevant.literals.length).fill(-1);
  let facts = TRUE_FACT + 1;
  let stateFacts = facts;
  for (let literal = 0; literal < factOf.length; literal++) {
    if (relevant.literals[literal] === 1) factOf[literal] = facts++;
    if (literal < firstGate) stateFacts = facts;
  }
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
        if (factOf[items[at] ^ flip] >= 0) builder.push(factOf[items[at] ^ flip]);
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
  for (let operator = 0; operator < operators.steps.length; operator++) {
    if (relevant.operators[operator] === 0) continue;
    costs[steps.length] = reached.costs[operators.steps.items[operator]];
    steps.push(operators.steps.items[operator]);
  }
  const task: Task = {
    facts,
    stateFacts,
    operators: costs.length,
    actions: steps.length,
    preconditions,
    adds,
    deletes,
    costs,
    consumers: inverted(preconditions, facts, meter),
    achievers: inverted(adds, facts, meter),
    initial,
    goal: factOf[goal],
  };
  return { task, missingValue: reached.missingValue, stepOf: (action) => reached.stepAt(steps.items[action]) };
}
