import { describe, expect, it } from "vitest";
import { atomKey } from "../../src/core/atom.js";
import {
  openInequalities,
  openReAdds,
  requiredAtoms,
  usualAliasing,
} from "../../src/evidence/strips/equal-arguments.js";
import { Notebook, tuples, vocabularyFrom } from "./support.js";

const vocabulary = vocabularyFrom("(p ?x)", { act: "?x", move: "?x ?y" });
const fresh = () => new Notebook(vocabulary);

it.each([
  ["", "p a", "add"],
  ["p a", "", "delete"],
  ["", "", "delete none"],
  ["p a", "p a", "add none"],
])("from [%s] to [%s] leaves: %s", (before, after, modes) => {
  expect(fresh().ran(before, "act a", after).effect("act", "(p ?x)")).toBe(modes);
});

it("learns no effect from a final state that cannot be trusted", () => {
  expect(fresh().ran("p a", "act a").effect("act", "(p ?x)")).toBe("add delete none");
});

it("reports effects that differ between steps, and changes to other objects", () => {
  const toggled = fresh().ran("", "act a", "p a").ran("p a", "act a", "");
  expect(toggled.conflicts).toEqual([{ part: "effect", actions: ["act"], queries: [1, 2] }]);
  expect(fresh().ran("", "act a", "p b").conflicts).toMatchObject([{ part: "stray" }]);
  expect(fresh().ran("p b", "act a", "").conflicts).toMatchObject([{ part: "stray" }]);
});

it("predicts a step only where its effects are known", () => {
  const { evidence } = fresh().ran("p a", "move a b", "p b");
  const state = evidence.table.ids(tuples("p c"));
  expect(evidence.advance(state, ["move", "c", "d"])).toBe(true);
  expect([...state].map((id) => atomKey(evidence.table.atom(id)))).toEqual(["p d"]);
  expect(evidence.advance(state, ["act", "d"])).toBe(false);
});

describe("with equal arguments", () => {
  const modes = (book) => ["(p ?x)", "(p ?y)"].map((text) => book.effect("move", text));

  it("does not say which candidate was added until the other is ruled out", () => {
    const book = fresh().ran("", "move a a", "p a");
    expect(modes(book)).toEqual(["add delete none", "add delete none"]);
    expect(modes(book.ran("p a, p b", "move a b", "p b"))).toEqual(["delete", "add"]);
  });

  it("rules out every add if the atom ends up false", () => {
    const book = fresh().ran("p a", "move a a", "");
    expect(modes(book)).toEqual(["delete none", "delete none"]);
    expect(modes(book.ran("p a", "move a b", "p a"))).toEqual(["none", "delete"]);
  });

  it("lets an add win over a delete", () => {
    const moved = () => fresh().ran("p a", "move a b", "p b");
    expect(moved().ran("p a", "move a a", "p a").conflicts).toEqual([]);
    expect(moved().ran("p a", "move a a", "").conflicts).toMatchObject([{ part: "effect" }]);
  });

  it.each([
    ["p a", "add"],
    ["", "none"],
  ])("asks whether a required atom is added back, and [%s] means %s", (after, mode) => {
    const book = fresh().ran("p a, p b", "move a b", "p b").failed("p a", "move a b");
    const space = book.evidence.space("move");
    const open = () => [
      ...openReAdds(space, usualAliasing(space), requiredAtoms(space)),
      ...openInequalities(space, usualAliasing(space)),
    ];
    expect(open().map(({ aliasing }) => aliasing.args.join(" "))).toEqual(["?x ?x", "?x ?x"]);
    expect(book.ran("p a", "move a a", after).effect("move", "(p ?y)")).toBe(mode);
    expect(open()).toEqual([]);
  });
});
