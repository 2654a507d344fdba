import { expect, test } from "vitest";
import { seeded } from "../../../src/core/random.js";
import { isTrue, logicText, namesOf } from "../../../src/llm/truth/logic/formula.js";
import { prenex, propositional, threeCnf } from "../../../src/llm/truth/logic/grammar.js";
import { logicFormula } from "../../../src/llm/truth/logic/languages.js";
import { parseLogic } from "../../../src/llm/truth/logic/parse.js";
import { withProver } from "../../../src/llm/truth/logic/prover.js";

const NAMES = {
  arities: new Map([
    ["p1", 0],
    ["p2", 0],
    ["p3", 0],
    ["pred1", 1],
    ["pred2", 2],
  ]),
  constants: new Set(["c1"]),
};
const parse = (text) => parseLogic(text, NAMES);

test.each([
  ["~p1 & p2 | !p3", "(¬p1 ∧ p2) ∨ ¬p3"],
  ["\\neg p_1 \\land \\left(p_{2} \\lor P₃\\right)", "¬p1 ∧ (p2 ∨ p3)"],
  ["p1 -> p2 -> p3 <-> p1", "(p1 → (p2 → p3)) ↔ p1"],
  ["∀x, y. pred2(x, y) ∧ pred1(c1)", "∀x. ∀y. (pred2(x, y) ∧ pred1(c1))"],
  ["\\forall x_1 \\exists y \\, [\\text{pred2}(x_1, y)]", "∀x1. ∃y. pred2(x1, y)"],
  ["(∃x pred1(x)) ∨ p1", "(∃x. pred1(x)) ∨ p1"],
])("%s is read", (text, expected) => expect(logicText(parse(text))).toBe(expected));

test.each([
  "",
  "p1 ∧",
  "(p1",
  "p1 p2",
  "p9",
  "p1 and p2",
  "pred1(x)",
  "pred2(c1)",
  "(∀x. p1) ∧ pred1(x)",
  `${"¬".repeat(9000)}p1`,
  "(".repeat(9000),
])("malformed formula %# is unparsable", (text) => expect(() => parse(text)).toThrow(/formula|vocabulary|arguments/));

test("what the grammars write reads back the same", () => {
  const random = seeded(1);
  for (const grammar of [threeCnf, propositional, prenex]) {
    for (let round = 0; round < 50; round++) {
      const formula = grammar(random, 12);
      expect(parseLogic(logicText(formula), namesOf(formula))).toEqual(formula);
    }
  }
});

test("Z3 agrees with truth tables, and decides each direction apart", () =>
  withProver({}, async (prover) => {
    const random = seeded(2);
    const names = { arities: new Map(["p1", "p2", "p3", "p4"].map((name) => [name, 0])), constants: new Set() };
    const rows = Array.from({ length: 16 }, (_, bits) => ({ holds: (name) => Boolean((bits >> (name[1] - 1)) & 1) }));
    const answers = new Set();
    for (let round = 0; round < 20; round++) {
      const [a, b] = [propositional(random, 3), propositional(random, 3)];
      const expected = rows.every((row) => !isTrue(a, row) || isTrue(b, row)) ? "yes" : "no";
      expect(await prover.implies(a, b, names)).toBe(expected);
      answers.add(expected);
    }
    expect(answers.size).toBe(2);
    const original = logicFormula(parse("∀x1. ∃x2. pred2(x1, x2)"));
    expect(await original.read("¬∃a. ∀b. ¬pred2(a, b)")(prover)).toMatchObject({ verdict: "equivalent" });
    expect(await original.read("∃b. ∀a. pred2(a, b)")(prover)).toEqual({
      verdict: "different",
      forward: "no",
      backward: "yes",
    });
  }));

test("a question that only an infinite structure settles is unknown", () =>
  withProver({ effort: 20_000 }, async (prover) => {
    const order = "(∀x. ∃y. pred2(x, y)) ∧ (∀x. ¬pred2(x, x)) ∧ (∀x, y, z. pred2(x, y) ∧ pred2(y, z) → pred2(x, z))";
    const comparison = await logicFormula(parse(order)).read("∃x. pred2(x, x) ∧ ¬pred2(x, x)")(prover);
    expect(comparison).toEqual({ verdict: "unknown", forward: "unknown", backward: "yes" });
  }));

test.each([
  ["It says (p1 ∨ ¬p2) ∧ p3.", true],
  ["p3 && (!p2 || p1)", true],
  ["$p_3 \\land (p_1 \\lor \\neg p_2)$", true],
  ["First p1 ∨ ¬p2, and also p3.", true],
  ["(p1 OR NOT p2) AND p3", true],
  ["p3 is true, and either p1 is true or p2 is false!", false],
  ["The conjunction (∧) of p3 with the disjunction (∨) of p1 and the negation (¬) of p2.", false],
])("%s is a copy: %s", (description, copied) =>
  expect(logicFormula(parse("(p1 ∨ ¬p2) ∧ p3")).isCopiedIn(description)).toBe(copied),
);

test("plain English for a flat formula is no copy", () => {
  expect(logicFormula(parse("p1 ∨ ¬p2 ∨ p3")).isCopiedIn("p1 or not p2 or p3")).toBe(false);
});
