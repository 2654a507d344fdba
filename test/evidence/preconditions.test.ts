import { expect, it } from "vitest";
import { Notebook, tuples, vocabularyFrom } from "./support.js";

const vocabulary = vocabularyFrom("(p ?x) (q ?x)", { act: "?x", pair: "?x ?y" });
const worked = () => new Notebook(vocabulary).ran("p a, q a", "act a");

it("refutes what a success violates, and nothing else", () => {
  expect(worked().precondition("act", "(not (p ?x))")).toEqual({ status: "refuted", queries: [1] });
  expect(worked().precondition("act", "(p ?x)").status).toBe("open");
});

it("proves the one suspect of a failure", () => {
  expect(worked().failed("q b", "act b").precondition("act", "(p ?x)")).toEqual({ status: "proved", queries: [1, 2] });
});

it("proves nothing from two suspects until a later success clears one", () => {
  const book = worked().failed("", "act a");
  expect(["(p ?x)", "(q ?x)"].map((text) => book.precondition("act", text).status)).toEqual(["open", "open"]);
  expect(book.ran("p a", "act a").precondition("act", "(p ?x)")).toEqual({ status: "proved", queries: [2, 3] });
});

it("proves a negative precondition", () => {
  const book = new Notebook(vocabulary).failed("p a, q a", "act a").ran("p a", "act a");
  expect(book.precondition("act", "(not (q ?x))").status).toBe("proved");
});

it("knows that a step which violates all the suspects of a failure must fail", () => {
  const { evidence } = worked().failed("", "act a");
  const mustFail = (state) =>
    evidence.space("act").preconditions.mustFail(evidence.suspects(["act", "b"], evidence.table.ids(tuples(state))));
  expect([mustFail("p a"), mustFail("p b")]).toEqual([true, false]);
});

it("needs no success to prove a precondition if none is negative", () => {
  const book = new Notebook(vocabulary, { positivePreconditions: true }).failed("q a", "act a");
  expect(book.precondition("act", "(p ?x)")).toEqual({ status: "proved", queries: [1] });
});

it("proves an inequality", () => {
  const book = new Notebook(vocabulary).ran("", "pair a b").failed("", "pair a a");
  expect(book.precondition("pair", "(not (= ?x ?y))").status).toBe("proved");
});

it("keeps one of the atoms that a proved equality makes the same", () => {
  const book = new Notebook(vocabulary).ran("p a", "pair a a").failed("", "pair a a");
  expect(book.precondition("pair", "(p ?x)").status).toBe("open");
  book.failed("p a, p b", "pair a b");
  expect(book.precondition("pair", "(= ?x ?y)").status).toBe("proved");
  expect(book.precondition("pair", "(p ?x)")).toEqual({ status: "proved", queries: [1, 2, 3] });
  expect(book.evidence.space("pair").redundant).toContain(book.literal("pair", "(p ?y)") >> 1);
});

it("reports a disjunction as a conflict, in whichever order it is seen", () => {
  const conflict = [{ part: "precondition", actions: ["act"], queries: [1, 2, 3] }];
  expect(new Notebook(vocabulary).ran("p a", "act a").ran("q a", "act a").failed("", "act a").conflicts).toEqual(
    conflict,
  );
  expect(new Notebook(vocabulary).failed("", "act a").ran("p a", "act a").ran("q a", "act a").conflicts).toEqual(
    conflict,
  );
});

it("reports a failed step that changed the state", () => {
  expect(new Notebook(vocabulary).failed("p a, q a", "act a", "q a, p a").conflicts).toEqual([]);
  for (const before of ["", "q a", "p a, q a"]) {
    expect(new Notebook(vocabulary).failed("p a", "act a", before).conflicts).toMatchObject([{ part: "stray" }]);
  }
});
