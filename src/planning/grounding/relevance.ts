import type { Meter } from "../meter.js";
import { inverted } from "../storage/lists.js";
import type { LiteralTask } from "./operators.js";

/** Flags, 1 for what is kept. */
export interface Relevant {
  readonly literals: Int32Array;
  readonly operators: Int32Array;
}

/**
 * Works back from the gates or literals in `roots` to what can matter: the operators that make a relevant literal, and the literals that
 * those need. A literal that holds in every state is not kept, nor is an operator that needs one that never does.
 * A conditional effect that undoes a relevant literal is kept too, and a plan may have to make its condition false.
 * A step that only undoes relevant literals helps no plan, but may lead to a dead end: `withHarm` keeps those too.
 */
export function relevantPart(task: LiteralTask, roots: Iterable<number>, withHarm: boolean, meter: Meter): Relevant {
  const { needs, makes, initially, strata, firstRule, firstGate } = task;
  const makers = inverted(makes, task.literals, meter);
  const constant = (literal: number): boolean =>
    initially(literal) && makers.start[literal ^ 1] === makers.start[(literal ^ 1) + 1];
  const literals = meter.ints(task.literals);
  const operators = meter.ints(needs.start.length - 1);
  /** By operator: a bit for each of the two reasons to keep it that has been dealt with. */
  const visited = meter.ints(operators.length);
  const stack = meter.ints(task.literals);
  let height = 0;
  const keep = (literal: number): void => {
    if (literals[literal] === 1 || constant(literal)) return;
    literals[literal] = 1;
    stack[height++] = literal;
  };

  const visit = (operator: number, harmful: boolean): void => {
    const reason = harmful ? 2 : 1;
    if (visited[operator] & reason) return;
    visited[operator] |= reason;
    const from = needs.start[operator];
    const to = needs.start[operator + 1];
    for (let at = from; at < to; at++) if (constant(needs.items[at] ^ 1)) return;
    operators[operator] = 1;
    // Doing harm is no reason to keep the step itself.
    for (let at = harmful ? from + 1 : from; at < to; at++) {
      keep(needs.items[at]);
      if (harmful && !constant(needs.items[at])) keep(needs.items[at] ^ 1);
    }
  };

  const isEffect = (operator: number): boolean => operator >= task.steps.length && operator < firstRule;
  for (const root of roots) keep(root);
  while (height > 0) {
    const literal = stack[--height];
    for (let at = makers.start[literal]; at < makers.start[literal + 1]; at++) visit(makers.items[at], false);
    if (literal >= firstGate) continue;
    if (withHarm) keep(literal ^ 1);
    for (let at = makers.start[literal ^ 1]; at < makers.start[(literal ^ 1) + 1]; at++) {
      if (isEffect(makers.items[at])) visit(makers.items[at], true);
    }
    // The search knows a derived atom to be false only by failing to derive it.
    if (strata[literal >> 1] > 0) keep(literal & ~1);
  }
  for (let effect = task.steps.length; effect < firstRule; effect++) {
    operators[effect] &= literals[needs.items[needs.start[effect]]];
  }
  for (const array of [makers.start, makers.items, visited, stack]) meter.release(array);
  return { literals, operators };
}
