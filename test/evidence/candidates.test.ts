import { expect, it } from "vitest";
import { atomKey } from "../../src/core/atom.js";
import { AtomTable } from "../../src/core/atom-table.js";
import { InputError } from "../../src/core/errors.js";
import { citationsOf } from "../../src/evidence/proof.js";
import { Candidates } from "../../src/lifted/candidates.js";
import { vocabularyFrom } from "./support.js";

const vocabulary = vocabularyFrom(
  "(at ?c - car ?p - place) (open ?p - place) (day)",
  { drive: "?c - car ?from ?to - place" },
  "(:types car place) (:constants home - place)",
);
const candidates = new Candidates(vocabulary, vocabulary.actions[0]);
const texts = (some) => some.map((candidate) => atomKey(candidates.atoms[candidate]));

it("lists the well-typed atoms, and then the equalities that could hold", () => {
  const keys = candidates.atoms.map(atomKey);
  expect(keys.slice(0, candidates.count).join(", ")).toBe(
    "at ?c ?from, at ?c ?to, at ?c home, open ?from, open ?to, open home, day",
  );
  expect(keys.slice(candidates.count)).toEqual(["= ?from ?to", "= ?from home", "= ?to home"]);
  expect(texts(candidates.shared)).toEqual(["open home", "day"]);
});

it("groups the candidates that a repeated argument or a constant makes one atom", () => {
  const merged = (...args) =>
    candidates.pattern(args).groups.flatMap((group) => (group.length > 1 ? [texts(group)] : []));
  expect(merged("c", "a", "b")).toEqual([]);
  expect(merged("c", "a", "a")).toContainEqual(["open ?from", "open ?to"]);
  expect(merged("c", "a", "home")).toContainEqual(["open ?to", "open home"]);
});

it("grounds each group once, with the ids that the table gives the same atoms", () => {
  const [table, args] = [new AtomTable(), ["c", "a", "a"]];
  const known = table.id(["open", "a"]);
  const ids = candidates.ground(table, candidates.pattern(args), args);
  expect(ids.map((id) => atomKey(table.atom(id)))).toEqual(["at c a", "at c home", "open a", "open home", "day"]);
  expect(ids[2]).toBe(known);
});

it("tells an atom from a longer one that starts alike", () => {
  const table = new AtomTable();
  const atoms = [["p", "a", "b"], ["p"], ["p", "a"], ["p", "b", "a"]];
  expect([...atoms, ...atoms].map((atom) => table.id([...atom]))).toEqual([0, 1, 2, 3, 0, 1, 2, 3]);
});

it("refuses an action with too many candidates, and names the predicate", () => {
  const wide = vocabularyFrom("(big ?a ?b ?c ?d ?e ?f ?g)", { act: "?a ?b ?c ?d ?e ?f ?g" });
  const build = () => new Candidates(wide, wide.actions[0]);
  expect(build).toThrow(InputError);
  expect(build).toThrow(/action act .* predicate big/);
});

it("cites each step of a proof once, the decisive one first", () => {
  const [a, b, c] = [1, 2, 3].map((query) => ({ query, step: 0 }));
  const premise = [b, a];
  expect(citationsOf([c, premise, [premise, [], a]])).toEqual([c, b, a]);
});
