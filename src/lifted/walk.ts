/** Random walks in any domain, without grounding it: a drifting model would have to be grounded again and again. */
import { isVariable, type Step } from "../core/atom.js";
import type { Condition } from "../core/domain.js";
import { type Random, shuffled } from "../core/random.js";
import type { CompiledAction } from "./action.js";
import { type Binding, UNBOUND } from "./problem-instance.js";
import type { State } from "./state.js";

/** The bindings tried for one action in one state, so that a large problem cannot stall a walk. */
const EFFORT = 100_000;
/** For one action in one state. */
const STEPS_TRIED = 5;

/**
 * Up to `length` steps, each to a state that `accept` takes; fewer at a dead end.
 * Each applicable action is as likely as any other, however many steps it has.
 */
export function randomWalk(
  actions: readonly CompiledAction[],
  start: State,
  length: number,
  random: Random,
  accept: (next: State) => boolean = () => true,
): Step[] {
  let state = start;
  const advance = (): Step | undefined => {
    for (const action of shuffled(random, actions)) {
      let tried = 0;
      for (const args of randomArguments(action, state, random)) {
        const next = state.with(action.changes(state, args));
        if (accept(next)) {
          state = next;
          return action.step(state, args);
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
  return steps;
}

/** Draws one argument at a time, from those with which the precondition can still be met. */
function* randomArguments({ action, precondition }: CompiledAction, state: State, random: Random): Generator<Binding> {
  const names = action.parameters.map(({ name }) => name);
  const order = [...new Set([...variablesOf(action.precondition), ...names])].map((name) => names.indexOf(name));
  const choices = action.parameters.map(({ type }) => shuffled(random, state.instance.ofType(type).members));
  const effort = { left: EFFORT };
  function* extend(depth: number, args: Binding): Generator<Binding> {
    if (!precondition.holdsWithin(effort, state, args)) return;
    if (depth === order.length) yield args;
    else for (const object of choices[order[depth]]) yield* extend(depth + 1, args.with(order[depth], object));
  }
  yield* extend(0, new Array<number>(names.length).fill(UNBOUND));
}

/** Those of a conjunction's literals, as written. They are drawn first, which is part of what a seed means. */
function variablesOf(condition: Condition): string[] {
  if (condition.kind === "and") return condition.operands.flatMap(variablesOf);
  const inner = condition.kind === "not" ? condition.operand : condition;
  return inner.kind === "atom" ? inner.atom.filter(isVariable) : [];
}
