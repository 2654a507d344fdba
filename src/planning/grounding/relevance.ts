import type { Meter } from "../meter.js";
import { inverted, type Lists } from "../storage/lists.js";

/** A task over literals, before it is pruned. The gates come after the literals of atoms, and `goal` is the last. */
export interface LiteralTask {
  readonly needs: Lists;
  readonly makes: Lists;
  readonly goal: number;
  initially(literal: number): boolean;
}

/** Flags, 1 for what is kept. */
export interface Relevant {
  readonly literals: Int32Array;
  readonly operators: Int32Array;
}

/**
 * Works back from the goal to what can matter: the operators that make a relevant literal, and the literals that
 * those need. A literal that holds in every state is not kept, nor is an operator that needs one that never does.
 */
export function relevantPart({ needs, makes, goal, initially }: LiteralTask, meter: Meter): Relevant {
  const count = goal + 2;
  const makers = inverted(makes, count, meter);
  const constant = (literal: number): boolean =>
    initially(literal) && makers.start[literal ^ 1] === makers.start[(literal ^ 1) + 1];
  const literals = meter.ints(count);
  const operators = meter.ints(needs.start.length - 1);
  const visited = meter.ints(operators.length);
  const stack = meter.ints(count);
  let height = 0;
  stack[height++] = goal;
  literals[goal] = 1;

  const visit = (operator: number): void => {
    visited[operator] = 1;
    const from = needs.start[operator];
    const to = needs.start[operator + 1];
    for (let at = from; at < to; at++) if (constant(needs.items[at] ^ 1)) return;
    operators[operator] = 1;
    for (let at = from; at < to; at++) {
      const literal = needs.items[at];
      if (literals[literal] === 1 || constant(literal)) continue;
      literals[literal] = 1;
      stack[height++] = literal;
    }
  };

  while (height > 0) {
    const literal = stack[--height];
    for (let at = makers.start[literal]; at < makers.start[literal + 1]; at++) {
      if (visited[makers.items[at]] === 0) visit(makers.items[at]);
    }
  }
  for (const array of [makers.start, makers.items, visited, stack]) meter.release(array);
  return { literals, operators };
}
