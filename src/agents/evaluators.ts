/** Between a user's own states and the vocabulary's atoms, for the agents built from evaluators. */
import { type Atom, atomKey, atomText } from "../core/atom.js";
import { isA, objectsOfType, type TypeTree } from "../core/types.js";
import { type Query, Refusal } from "./agent.js";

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

export type Supertypes = Readonly<Record<string, string | readonly string[]>>;

export function typeTree(supertypes: Supertypes = {}): TypeTree {
  return new Map(Object.entries(supertypes).map(([type, up]) => [type, [up].flat()]));
}

/** The arguments for which the evaluator holds. */
export function trueTuples<State>(evaluator: Evaluator<State>, state: State, facts: Facts): string[][] {
  const tuples: string[][] = [];
  for (const args of product(evaluator.types.map(facts.objects))) {
    if (evaluator.holds(state, ...args)) tuples.push(args);
  }
  return tuples;
}

export function factsOf(
  query: Pick<Query, "objects" | "state">,
  types: TypeTree,
  evaluators: ReadonlyMap<string, { readonly types: readonly string[] }>,
): Facts {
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

export function refuseUnlessSame(asked: readonly Atom[], built: readonly Atom[]): void {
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
