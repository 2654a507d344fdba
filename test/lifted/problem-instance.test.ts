import { expect, test } from "vitest";
import { ProblemInstance } from "../../src/lifted/problem-instance.js";
import { readVocabulary } from "../../src/pddl/index.js";

const text = "(define (domain d) (:predicates (p0) (p1 ?a) (p2 ?a ?b) (p3 ?a ?b ?c)))";
const vocabulary = readVocabulary({ name: "d", text });

test.each([4, 2000])("among %i objects, an atom of any arity is one fact, found once it has been met", (count) => {
  const names = Array.from({ length: count }, (_, at) => `o${at}`);
  const instance = new ProblemInstance(
    vocabulary,
    names.map((name) => [name, "object"]),
  );
  for (const arity of [0, 1, 2, 3]) {
    const objects = [count - 1, 0, 2].slice(0, arity);
    const [atom, terms] = [[`p${arity}`, ...objects.map((object) => names[object])], [...objects.keys()]];
    expect(instance.find(arity, terms, objects)).toBeUndefined();
    const fact = instance.fact(atom);
    expect(instance.find(arity, terms, objects)).toBe(fact);
    expect(instance.fact(atom)).toBe(fact);
    expect(instance.atom(fact)).toEqual(atom);
    if (arity > 0) expect(instance.find(arity, terms, objects.with(-1, 1))).toBeUndefined();
  }
});
