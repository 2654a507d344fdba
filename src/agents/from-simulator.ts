import type { Atom } from "../core/atom.js";
import type { Agent, Answer } from "./agent.js";
import {
  type Evaluator,
  type Facts,
  factsOf,
  refuseUnlessSame,
  type Supertypes,
  trueTuples,
  typeTree,
} from "./evaluators.js";

export interface Simulator<State extends object> {
  /** Builds a new state. Throw a `Refusal` if there is none; a state that differs from `facts` is refused for you. */
  load(facts: Facts): State | Promise<State>;
  /** Returns the next state, which may be `state` changed in place, or false if the step cannot be carried out. */
  step(state: State, action: string, ...args: string[]): State | false | Promise<State | false>;
  /** One for each predicate of the vocabulary. */
  readonly predicates: Readonly<Record<string, Evaluator<NoInfer<State>>>>;
  /** The parent or parents of each type that has one besides `object`. */
  readonly supertypes?: Supertypes;
  close?(): void | Promise<void>;
}

/** An agent that runs plans in a simulator, and reports its states through the evaluators. */
export function agentFromSimulator<State extends object>(simulator: Simulator<State>): Agent {
  const evaluators = new Map(Object.entries(simulator.predicates));
  const types = typeTree(simulator.supertypes);
  /** Kept for a query that continues, since a simulator may know more than its predicates tell. */
  let last: State | undefined;

  const observe = (state: State, facts: Facts): Atom[] =>
    [...evaluators].flatMap(([name, evaluator]) => trueTuples(evaluator, state, facts).map((args) => [name, ...args]));

  return {
    async execute(query, { signal }): Promise<Answer> {
      const facts = factsOf(query, types, evaluators);
      const kept = query.continue ? last : undefined;
      last = undefined;
      let state: State = kept ?? (await simulator.load(facts));
      // To answer from any other state than the one asked for would prove false claims.
      refuseUnlessSame(query.state, observe(state, facts));
      let executed = 0;
      for (const [action, ...args] of query.plan) {
        signal.throwIfAborted();
        const next = await simulator.step(state, action, ...args);
        if (next === false) break;
        if (typeof next !== "object" || next === null) {
          throw new TypeError(`step must return the next state or false, but returned ${next} for "${action}"`);
        }
        state = next;
        executed++;
      }
      last = state;
      return { executed, state: observe(state, facts) };
    },
    close: () => simulator.close?.(),
  };
}
