import { expect, test } from "vitest";
import { KeySet } from "../../src/assess/strips/audit/reachable/key-set.js";
import { bitAt, Valuation } from "../../src/assess/strips/reachable/valuation.js";
import { pick, seeded } from "../../src/core/random.js";
import { EQUALITY, literalHolds } from "../../src/lifted/formula.js";
import { ProblemInstance } from "../../src/lifted/problem-instance.js";
import { State } from "../../src/lifted/state.js";

const TERMS = [[], [0], [1], [~0], [0, 1], [1, 0], [1, 1], [2, ~0], [0, 2], [0, 1, 2], [0, 1, 0]];

test("remembered values are those of the state, however the states follow each other", () => {
  const random = seeded(0);
  const objects = [0, 1, 2, 3];
  const vocabulary = { constants: new Map([["k", "object"]]), predicates: [], types: new Map() };
  const instance = new ProblemInstance(
    vocabulary,
    ["a", "b", "c"].map((name) => [name, "object"]),
  );
  const facts = TERMS.flatMap((terms) =>
    [0, 1, 2, 3].map((at) => ({ predicate: 4 * terms.length + at, terms, positive: true })),
  );
  const atoms = [...facts, { predicate: EQUALITY, terms: [0, 1], positive: true }];
  const valuation = new Valuation(atoms, instance);
  const bits = new Int32Array(1 + valuation.words);
  const someArguments = () => [0, 1, 2].map(() => pick(random, objects));
  const states = [State.ofFacts(instance, [])];
  for (let round = 0; round < 2000; round++) {
    const { predicate, terms } = pick(random, facts);
    const change = { fact: instance.intern(predicate, terms, someArguments()), positive: random() < 0.6 };
    const state = pick(random, states.slice(-3)).with([change]);
    states.push(state);
    const args = someArguments();
    valuation.read(state, args, bits, 1);
    expect(atoms.map((_, at) => bitAt(bits, 32 + at))).toEqual(
      atoms.map((atom) => Number(literalHolds(atom, state, args))),
    );
  }
});

test("a set of keys keeps its members as it grows", () => {
  const [keys, all] = [new KeySet(), Array.from({ length: 6000 }, (_, at) => 1024 * (at - 3000))];
  const members = all.filter((_, at) => at % 2 === 0);
  for (const key of [...members, ...members]) keys.add(key);
  expect(keys.size).toBe(members.length);
  expect(all.filter((key) => keys.has(key))).toEqual(members);
});
