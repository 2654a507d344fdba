import { expect, test } from "vitest";
import { seeded } from "../../../src/core/random.js";
import { propositional } from "../../../src/llm/truth/logic/grammar.js";
import { logicFormula } from "../../../src/llm/truth/logic/languages.js";
import { parseLogic } from "../../../src/llm/truth/logic/parse.js";
import { withProver } from "../../../src/llm/truth/logic/prover.js";
import { isTrue } from "../../../src/llm/truth/logic-syntax.js";
import { compareRegexes } from "../../../src/llm/truth/regex/automata.js";
import { parseRegex } from "../../../src/llm/truth/regex/parse.js";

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

test("past the limits the verdict is unknown", () => {
  const compare = (a, b) => compareRegexes(parseRegex(a), parseRegex(b));
  expect(compare("0*", "((0{99}){99}){999999999999}").verdict).toBe("unknown");
  expect(compare("(0|1)*", "(0|1)*|(0|1)*1(0|1){30}").verdict).toBe("unknown");
});
