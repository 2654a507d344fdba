import { describe, expect, it } from "vitest";
import { type Atom, atomKey } from "../../src/core/atom.js";
import type { Action, Condition, Effect } from "../../src/core/domain.js";
import { pick, type Random, seeded, shuffled } from "../../src/core/random.js";
import { apply, holds } from "../../src/core/semantics.js";
import { objectsOfType } from "../../src/core/types.js";
import { bind, type Objects, type Parameter, type Vocabulary } from "../../src/core/vocabulary.js";
import { CompiledAction } from "../../src/lifted/action.js";
import { Matcher } from "../../src/lifted/matcher.js";
import { ProblemInstance, UNBOUND } from "../../src/lifted/problem-instance.js";
import { State } from "../../src/lifted/state.js";

const TYPES = ["object", "a", "b", "c", "(either b c)"];
const vocabulary: Vocabulary = {
  name: "random",
  types: new Map(Object.entries({ a: ["object"], b: ["a"], c: ["object"] })),
  constants: new Map([["k", "a"]]),
  predicates: [0, 1, 1, 2, 2, 3].map((arity, at) => ({
    name: `p${at}`,
    parameters: Array.from({ length: arity }, (_, position) => ({ name: `?${position}`, type: "object" })),
  })),
  functions: [],
  actions: [],
};

const upTo = <T>(random: Random, most: number, make: () => T): T[] =>
  Array.from({ length: Math.floor(random() * (most + 1)) }, make);
const product = (pools: readonly string[][]): string[][] =>
  pools.reduce<string[][]>((heads, pool) => heads.flatMap((head) => pool.map((one) => [...head, one])), [[]]);

/** Few names, so that quantifiers often hide an outer variable. */
function variablesOf(random: Random, most: number): Parameter[] {
  const names = shuffled(random, ["?u", "?v", "?w", "?x", "?y"]);
  return upTo(random, most, () => ({ name: names.pop() as string, type: pick(random, TYPES) }));
}

const within = (terms: string[], variables: readonly Parameter[]): string[] => [
  ...terms,
  ...variables.map(({ name }) => name),
];

function atomOf(random: Random, terms: string[]): Atom {
  const { name, parameters } = pick(random, vocabulary.predicates);
  return [name, ...parameters.map(() => pick(random, terms))];
}

function conditionOf(random: Random, terms: string[], depth: number): Condition {
  const inner = (scope = terms): Condition => conditionOf(random, scope, depth - 1);
  const kinds = ["atom", "not", "and", "and", "or", "imply", "exists", "forall"] as const;
  const kind = depth === 0 ? "atom" : pick(random, kinds);
  if (kind === "atom")
    return { kind, atom: random() < 0.15 ? ["=", pick(random, terms), pick(random, terms)] : atomOf(random, terms) };
  if (kind === "not") return { kind, operand: inner() };
  if (kind === "and" || kind === "or") return { kind, operands: upTo(random, 3, () => inner()) };
  if (kind === "imply") return { kind, premise: inner(), conclusion: inner() };
  const variables = variablesOf(random, 2);
  return { kind, variables, body: inner(within(terms, variables)) };
}

function effectOf(random: Random, terms: string[], depth: number): Effect {
  const inner = (scope = terms): Effect => effectOf(random, scope, depth - 1);
  const kind = pick(random, depth === 0 ? (["add", "delete"] as const) : (["and", "when", "forall"] as const));
  if (kind === "add" || kind === "delete") return { kind, atom: atomOf(random, terms) };
  if (kind === "and") return { kind, operands: upTo(random, 3, () => inner()) };
  if (kind === "when") return { kind, condition: conditionOf(random, terms, 2), body: inner() };
  const variables = variablesOf(random, 2);
  return { kind, variables, body: inner(within(terms, variables)) };
}

function objectsOf(random: Random): Objects {
  const types = upTo(random, 4, () => pick(random, ["a", "b", "c"]));
  return new Map([...types.map((type, at): [string, string] => [`o${at}`, type]), ...vocabulary.constants]);
}

function atomsOf(random: Random, objects: Objects): Atom[] {
  return vocabulary.predicates.flatMap(({ name, parameters }) => {
    const density = pick(random, [0, 0.2, 0.5, 0.9]);
    return product([[name], ...parameters.map(() => [...objects.keys()])]).filter(() => random() < density);
  });
}

const keys = (atoms: readonly Atom[]): string[] => atoms.map(atomKey).sort();

describe("a compiled action", () => {
  it("has the steps and successors of the core's semantics, in any state of any instance", () => {
    const seen = { applied: 0, refused: 0, changed: 0 };
    for (let seed = 0; seed < 300; seed++) {
      const random = seeded(seed);
      const parameters = variablesOf(random, 3);
      const terms = within(["k"], parameters);
      const precondition = conditionOf(random, terms, 4);
      const action: Action = { name: "act", parameters, precondition, effect: effectOf(random, terms, 3), cost: [] };
      const compiled = new CompiledAction(vocabulary, action);
      for (const objects of [objectsOf(random), objectsOf(random)]) {
        const instance = new ProblemInstance(vocabulary, objects);
        for (const atoms of [atomsOf(random, objects), atomsOf(random, objects)]) {
          const state = State.of(instance, atoms);
          const reference = () => ({ types: vocabulary.types, objects, state: new Set(atoms.map(atomKey)) });
          const before = reference();
          const all = product([["act"], ...parameters.map(({ type }) => objectsOfType(before.types, objects, type))]);
          const steps = all.filter((step) => holds(before, precondition, bind(action, step.slice(1))));
          expect(keys(compiled.steps(state)), `seed ${seed}`).toEqual(keys(steps));
          if (all.length === 0) continue;

          const step = pick(random, all);
          const given = instance.argumentsOf(step).map((object) => (random() < 0.5 ? object : UNBOUND));
          const fitting = steps.filter((one) =>
            given.every((to, at) => to === UNBOUND || one[at + 1] === step[at + 1]),
          );
          const found = compiled.precondition.all(state, given).map((args) => compiled.step(state, args));
          expect(keys(found), `seed ${seed}`).toEqual(keys(fitting));
          expect(compiled.precondition.holds(state, given), `seed ${seed}`).toBe(fitting.length > 0);

          const after = reference();
          const expected = apply(after, action, step.slice(1)) ? [...after.state].sort() : undefined;
          const next = compiled.successor(state, instance.argumentsOf(step));
          expect(next && keys(next.atoms()), `seed ${seed}`).toEqual(expected);
          seen[next ? "applied" : "refused"]++;
          if (next && !next.equals(state)) seen.changed++;
        }
      }
    }
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(100);
  });
});

describe("a matcher", () => {
  const instance = new ProblemInstance(vocabulary, Object.entries({ x: "b", y: "c" }));
  const state = State.of(instance, [
    ["p1", "x"],
    ["p1", "y"],
  ]);

  it("refuses a given object of the wrong type", () => {
    const matcher = Matcher.of(vocabulary, [{ name: "?a", type: "a" }], { kind: "atom", atom: ["p1", "?a"] });
    expect(["x", "y"].map((name) => matcher.holds(state, [instance.number(name)]))).toEqual([true, false]);
  });

  it("reads a goal's objects only if it is given their names", () => {
    const goal: Condition = { kind: "atom", atom: ["p1", "y"] };
    expect(Matcher.of(vocabulary, [], goal, instance.names).holds(state)).toBe(true);
    expect(() => Matcher.of(vocabulary, [], goal)).toThrow("y is not declared in (p1 y)");
  });
});

describe("a state", () => {
  it("equals one with the same facts, however many facts were met in between", () => {
    const random = seeded(1);
    const objects = new Map(Object.entries({ k: "a", x: "a", y: "b", z: "c" }));
    const instance = new ProblemInstance(vocabulary, objects);
    const early = State.of(instance, [["p0"]]);
    const other = State.of(
      instance,
      [0, 1, 2].flatMap(() => atomsOf(random, objects)),
    );
    const late = other.with(other.changesTo(early));
    expect(instance.facts.length).toBeGreaterThan(32);
    expect([late.equals(early), early.equals(late), early.equals(other)]).toEqual([true, true, false]);
    expect(late.key()).toBe(early.key());
    expect(other.key()).not.toBe(early.key());
  });
});
