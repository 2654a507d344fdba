import { expect, it } from "vitest";
import { Notebook, vocabularyFrom } from "./support.js";

const vocabulary = vocabularyFrom("(p ?x)", { first: "?x", second: "?x" });
const fresh = () => new Notebook(vocabulary);

it("learns from each step of a plan whose steps share no atom", () => {
  const book = fresh().ran("p b", "first a, second b", "p a");
  expect([book.effect("first", "(p ?x)"), book.effect("second", "(p ?x)")]).toEqual(["add", "delete"]);
});

it("concludes only that the last step does not delete, where a value between two steps is unknown", () => {
  const book = fresh().ran("", "first a, second a", "p a");
  expect([book.effect("first", "(p ?x)"), book.effect("second", "(p ?x)")]).toEqual(["add delete none", "add none"]);
  expect(book.precondition("first", "(p ?x)").status).toBe("refuted");
  expect(["(p ?x)", "(not (p ?x))"].map((text) => book.precondition("second", text).status)).toEqual(["open", "open"]);
});

it("knows the value between two steps that have the same effect on an atom", () => {
  const book = fresh().ran("", "first a, first a", "p a");
  expect(book.effect("first", "(p ?x)")).toBe("add");
  expect(book.precondition("first", "(not (p ?x))").status).toBe("refuted");
});

it("comes back to a plan once a later answer shows that value, and cites both", () => {
  const book = fresh().ran("", "first a, second a", "").ran("", "first b", "p b");
  expect(book.effect("second", "(p ?x)")).toBe("delete");
  expect(book.precondition("second", "(not (p ?x))")).toEqual({ status: "refuted", queries: [1, 2] });
});

it("reasons backward through a step that cannot have made the change", () => {
  const book = fresh().ran("", "second b", "").ran("", "first a, second a", "p a");
  expect(book.effect("first", "(p ?x)")).toBe("add");
  expect(book.effect("second", "(p ?x)")).toBe("none");
});

it("knows the value after a step that always sets it", () => {
  const book = fresh().ran("", "first b", "p b").ran("", "second a, first a, second a");
  expect(book.precondition("second", "(not (p ?x))")).toEqual({ status: "refuted", queries: [1, 2] });
});

it("blames every action that touched an atom which ends up wrong", () => {
  const book = fresh().ran("", "first a", "p a").ran("p a", "second a", "p a").ran("", "first a, second a", "");
  expect(book.conflicts).toEqual([{ part: "effect", actions: ["first", "second"], queries: [1, 2, 3] }]);
});
