/** Random walks in any domain, by the core's semantics. They need no grounding, so quantifiers and conditions are no bar. */
import { type Atom, atomKey, atomOfKey, isVariable, type Step } from "../../core/atom.js";
import type { Action, Condition, Domain, Problem } from "../../core/domain.js";
import { type Random, shuffled } from "../../core/random.js";
import { apply, holds, type World } from "../../core/semantics.js";
import { objectsOfType } from "../../core/types.js";

/** Arguments tried for one action in one state. */
const EFFORT = 20_000;
const STEPS_TRIED = 5;

const partsOf = (condition: Condition): Condition[] =>
  condition.kind === "and" ? condition.operands.flatMap(partsOf) : [condition];

/** Backtracks over the parameters, and tests each literal of the precondition as soon as its terms are bound. */
function* argumentsFor(world: World, { parameters, precondition }: Action, random: Random): Generator<string[]> {
  const literals = partsOf(precondition).flatMap((condition) => {
    const inner = condition.kind === "not" ? condition.operand : condition;
    return inner.kind === "atom" ? { condition, variables: inner.atom.slice(1).filter(isVariable) } : [];
  });
  const order = [
    ...new Set([...literals.flatMap(({ variables }) => variables), ...parameters.map(({ name }) => name)]),
  ];
  const choices = new Map(
    parameters.map(({ name, type }) => [name, shuffled(random, objectsOfType(world.types, world.objects, type))]),
  );
  const due = order.map((_, depth) =>
    literals.filter(({ variables }) => Math.max(0, ...variables.map((name) => order.indexOf(name))) === depth),
  );
  const binding = new Map<string, string>();
  let effort = EFFORT;
  function* extend(depth: number): Generator<string[]> {
    if (depth === order.length) {
      if (holds(world, precondition, binding)) yield parameters.map(({ name }) => binding.get(name) ?? name);
      return;
    }
    for (const object of choices.get(order[depth]) ?? []) {
      if (effort-- <= 0) return;
      binding.set(order[depth], object);
      if (due[depth].every(({ condition }) => holds(world, condition, binding))) yield* extend(depth + 1);
    }
  }
  yield* extend(0);
}

/** Up to `length` steps from the problem's initial state, through no state twice. */
export function walk(
  domain: Domain,
  { objects, init }: Problem,
  length: number,
  random: Random,
): { steps: Step[]; end: Atom[] } {
  let world: World = { types: domain.types, objects, state: new Set(init.map(atomKey)) };
  const visited = [world.state];
  const isNew = ({ state }: World): boolean =>
    !visited.some((old) => old.size === state.size && [...old].every((key) => state.has(key)));
  const advance = (): Step | undefined => {
    for (const action of shuffled(random, domain.actions)) {
      let tried = 0;
      for (const args of argumentsFor(world, action, random)) {
        const next = { ...world, state: new Set(world.state) };
        if (apply(next, action, args) && isNew(next)) {
          world = next;
          visited.push(next.state);
          return [action.name, ...args];
        }
        if (++tried === STEPS_TRIED) break;
      }
    }
    return undefined;
  };
  const steps: Step[] = [];
  while (steps.length < length) {
    const step = advance();
    if (!step) break;
    steps.push(step);
  }
  return { steps, end: [...world.state].map(atomOfKey) };
}
