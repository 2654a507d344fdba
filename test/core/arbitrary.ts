import fc from "fast-check";
import type { Atom, Literal } from "../../src/core/atom.js";
import type { ActionModel, Model } from "../../src/core/model.js";
import type { Parameter, Vocabulary } from "../../src/core/vocabulary.js";

const untyped = (...names: string[]): Parameter[] => names.map((name) => ({ name, type: "object" }));

/** Small, so that random literals collide. A `duck` is both a `car` and a `boat`; a `tree` is neither. */
export const VOCABULARY: Vocabulary = {
  name: "random",
  types: new Map(Object.entries({ car: ["object"], boat: ["object"], duck: ["car", "boat"], tree: ["object"] })),
  constants: new Map(Object.entries({ beetle: "car", oak: "tree" })),
  predicates: [
    { name: "p", parameters: untyped("?a") },
    { name: "q", parameters: untyped("?a", "?b") },
    { name: "r", parameters: [] },
  ],
  functions: [],
  actions: [],
};

const NAMES = ["?x", "?y", "?z"];
const term = fc.constantFrom(...NAMES, ...NAMES, ...VOCABULARY.constants.keys());
const pair = (head: string): fc.Arbitrary<string[]> => fc.tuple(fc.constant(head), term, term);
const fact = fc.oneof(fc.tuple(fc.constant("p"), term), pair("q"), pair("q"), fc.constant(["r"]));
const literal = (atom: fc.Arbitrary<Atom>): fc.Arbitrary<Literal> =>
  fc.tuple(atom, fc.boolean()).map(([atom, positive]) => ({ atom, positive }));
const type = fc.constantFrom("object", "car", "car", "boat", "tree", "(either boat tree)");

export const conditionLiteral = literal(fc.oneof({ arbitrary: fact, weight: 3 }, { arbitrary: pair("="), weight: 1 }));
export const effectLiteral = literal(fact);

export const action: fc.Arbitrary<ActionModel> = fc
  .tuple(
    fc.tuple(type, type, type),
    fc.array(conditionLiteral, { maxLength: 4 }),
    fc.array(effectLiteral, { maxLength: 4 }),
  )
  .map(([types, precondition, effect]) => ({
    name: "act",
    parameters: NAMES.map((name, index) => ({ name, type: types[index] })),
    precondition,
    effect,
    cost: [],
  }));

export function modelWith(...actions: ActionModel[]): Model {
  return { ...VOCABULARY, actions };
}
