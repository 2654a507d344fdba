import { expect, test } from "vitest";
import { seeded } from "../../../src/core/random.js";
import { prenex, propositional, threeCnf } from "../../../src/llm/truth/logic/grammar.js";
import { logicFormula } from "../../../src/llm/truth/logic/languages.js";
import { parseLogic } from "../../../src/llm/truth/logic/parse.js";
import { logicText, namesOf } from "../../../src/llm/truth/logic-syntax.js";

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
