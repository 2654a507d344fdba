import { type Atom, atomKey, atomText } from "../core/atom.js";
import { isA, objectsOfType, type TypeTree } from "../core/types.js";
import { type Agent, type Answer, type Query, Refusal } from "./agent.js";

/** The state in which a query starts. */
export interface Facts {
  /** The objects of a type, those of its subtypes included. */
  objects(type: string): string[];
  holds(predicate: string, ...args: string[]): boolean;
  /** The arguments of each true atom of a predicate. */
  all(predicate: string): string[][];
}

export interface Evaluator<State> {
  /** The type of each argument, as in the vocabulary. */
  readonly types: readonly string[];
  holds(state: State, ...args: string[]): boolean;
}

export interface Simulator<State extends object> {
  /** Builds a new state. Throw a `Refusal` if there is none; a state that differs from `facts` is refused for you. */
  load(facts: Facts): State | Promise<State>;
  /** Returns the next state, which may be `state` changed in place, or false if the step cannot be carried out. */
  step(state: State, action: string, ...args: string[]): State | false | Promise<State | false>;
  /** One for each predicate of the vocabulary. */
  readonly predicates: Readonly<Record<string, Evaluator<NoInfer<State>>>>;
  /** The parent or parents of each type that has one besides `object`. */
  readonly supertypes?: Readonly<Record<string, string | readonly string[]>>;
  close?(): void | Promise<void>;
}

/** An agent that runs plans in a simulator, and reports its states through the evaluators. */
export function agentFromSimulator<State extends object>(simulator: Simulator<State>): Agent {
  const evaluators = new Map(Object.entries(simulator.predicates));
  const types: TypeTree = new Map(Object.entries(simulator.supertypes ?? {}).map(([type, up]) => [type, [up].flat()]));
  /** Kept for a query that continues, since a simulator may know more than its predicates tell. */
  let last: State | undefined;

  const observe = (state: State, facts: Facts): Atom[] =>
    [...evaluators].flatMap(([name, evaluator]) => {
      const atoms: Atom[] = [];
      for (const args of product(evaluator.types.map(facts.objects))) {
        if (evaluator.holds(state, ...args)) atoms.push([name, ...args]);
      }
      return atoms;
    });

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

function factsOf(query: Query, types: TypeTree, evaluators: ReadonlyMap<string, Evaluator<never>>): Facts {
  const objects = new Map(Object.entries(query.objects));
  for (const atom of query.state) {
    const wanted = evaluators.get(atom[0])?.types;
    if (!wanted) throw new TypeError(`the simulator has no evaluator for the predicate "${atom[0]}"`);
    const actual = atom.slice(1).map((name) => query.objects[name]);
    if (actual.length !== wanted.length || !actual.every((type, index) => isA(types, type, wanted[index]))) {
      const clash = `${atomText(atom)} has the types [${actual}], but its evaluator takes [${wanted}]`;
      throw new TypeError(`${clash}; check the simulator's "types" and "supertypes" against the vocabulary`);
    }
  }
  const keys = new Set(query.state.map(atomKey));
  const known = (predicate: string): string => {
    if (evaluators.has(predicate)) return predicate;
    throw new TypeError(`load asks for "${predicate}", which is not one of the simulator's predicates`);
  };
  return {
    objects: (type) => objectsOfType(types, objects, type),
    holds: (predicate, ...args) => keys.has(atomKey([known(predicate), ...args])),
    all(predicate): string[][] {
      known(predicate);
      return query.state.filter(([name]) => name === predicate).map((atom) => atom.slice(1));
    },
  };
}

function refuseUnlessSame(asked: readonly Atom[], built: readonly Atom[]): void {
  for (const [these, those, value] of [
    [asked, built, false],
    [built, asked, true],
  ] as const) {
    const keys = new Set(those.map(atomKey));
    const odd = these.find((atom) => !keys.has(atomKey(atom)));
    if (odd) throw new Refusal(`the simulator has no such state: in the one it built, ${atomText(odd)} is ${value}`);
  }
}

function* product([choices, ...rest]: readonly string[][], chosen: string[] = []): Generator<string[]> {
  if (!choices) yield chosen;
  else for (const choice of choices) yield* product(rest, [...chosen, choice]);
}
