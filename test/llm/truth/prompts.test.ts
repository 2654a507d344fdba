import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { dataset } from "../../../src/llm/truth/dataset.js";
import { examplesFor, readExamples } from "../../../src/llm/truth/examples.js";
import { BUILT_IN, meaningOf, readGlossary } from "../../../src/llm/truth/glossary.js";
import { truth } from "../../../src/llm/truth/index.js";
import { logicFormula } from "../../../src/llm/truth/logic/languages.js";
import { parseLogic } from "../../../src/llm/truth/logic/parse.js";
import { regexFormula } from "../../../src/llm/truth/regex/language.js";
import { mockServer, scratch } from "../support.js";

function saved(text) {
  const path = join(scratch(), "own.txt");
  writeFileSync(path, text);
  return path;
}

const arities = new Map(Object.entries({ p1: 0, p2: 0, p3: 0, pred1: 1, pred2: 2 }));
const logic = (text) => logicFormula(parseLogic(text, { arities, constants: new Set(["c1"]) }));

describe("meanings", () => {
  test("every name of the largest formulas has one of its own", () => {
    for (const { formula } of dataset({ sizes: [60], samples: 2 }))
      for (const { atom } of formula.names) expect(meaningOf(atom, BUILT_IN)).toBeDefined();
    expect(["pred62/1", "pred62/2", "p12/0"].every((key) => BUILT_IN.has(key))).toBe(true);
    expect(new Set([...BUILT_IN.values()].map((meaning) => meaning(["x", "y"]))).size).toBe(BUILT_IN.size);
  });

  test("do not hide a copy", () => {
    const formula = logic("p1 ∧ (p2 ∨ p3)");
    expect(formula.isCopiedIn("It is raining and (the shop is open or the kettle is hot)", BUILT_IN)).toBe(true);
    expect(formula.isCopiedIn("It is raining, and the shop is open or the kettle is hot", BUILT_IN)).toBe(false);
  });

  test("may come from a file, as people save it", async () => {
    const glossary = await readGlossary(
      saved("\uFEFF# Mine\r\nP1 : it snows\r\n\r\npred2( a,b ): b owes a tax\r\nc1: Zoë"),
    );
    expect(logic("p1 ∧ p2 ∧ ∀x1. pred2(x1, c1)").inWords(glossary)).toMatch(/it snows.*p2 is true.*Zoë owes x1 tax/);
  });

  test.each([
    ["p1 it snows", /:1: expected a line such as/],
    ["q1: it snows", /no formula has q1/],
    ["pred1: is tall", /no formula has pred1/],
    ["pred1(x, y): x is tall", /does not speak of the argument y/],
    ["p1: a\np1: b", /:2: line 1 has the same name/],
    ["p1: it snows\np2: It snows", /:2: line 1 has the same meaning/],
    ["", /has no meanings/],
  ])("%j is refused", (text, message) => expect(readGlossary(saved(text))).rejects.toThrow(message));
});

describe("examples", () => {
  test("are described exactly", () => {
    expect(logic("∃x1. ¬(pred1(x1) ∨ pred2(c1, x1))").inWords(BUILT_IN)).toBe(
      "It says that there is some x1 such that it is not the case that there are two statements of which at least one holds: first, x1 is tall; second, Ada teaches x1.",
    );
    expect(regexFormula("0(1|2)*").inWords(BUILT_IN)).toBe(
      "The whole string is two parts in a row: first, the digit 0; second, zero or more repetitions of one of two alternatives: first, the digit 1; second, the digit 2.",
    );
  });

  test.each([new Map(), BUILT_IN])("are no copies, and differ if their formulas do", (glossary) => {
    const formulas = dataset({ sizes: [4], samples: 30 }).map(({ formula }) => formula);
    const words = formulas.map((formula) => formula.inWords(glossary));
    expect(formulas.filter((formula, at) => formula.isCopiedIn(words[at], glossary))).toEqual([]);
    expect(new Set(words).size).toBe(new Set(formulas.map(({ text }) => text)).size);
  });

  test("never hold the formula that is asked for", () => {
    const own = ["(p2∨p1)", "p1 ∧ p2"].map((formula) => ({ language: "propositional", formula, description: "d" }));
    const examples = examplesFor({ own, shots: 2, seed: 0, glossary: BUILT_IN });
    const shownFor = (language, formula) => examples({ language, formula }).map((one) => one.formula);
    expect(shownFor("propositional", logic("p1 ∨ p2")).toSpliced(1, 2)).toEqual(["p1 ∧ p2"]);
    const [first, second] = shownFor("regex", regexFormula("0*"));
    expect(shownFor("regex", regexFormula(first))).toEqual([second, expect.not.stringContaining(first)]);
  });

  test.each([
    ["language,formula,description\nregexp,0*,zeros", /:2: .*did you mean regex/],
    ["language,formula,description\nregex,0*,", /:2: the description is missing/],
  ])("%j is refused", (text, message) => expect(readExamples(saved(text))).rejects.toThrow(message));
});

test("both prompts have the meanings and the examples, and the report says so", async () => {
  const chosen = { languages: ["pddl"], sizes: [3], samples: 1 };
  const [{ formula }] = dataset(chosen);
  const server = await mockServer((prompt) =>
    prompt.includes("[FORMULA]") ? formula.inWords(BUILT_IN) : formula.text,
  );
  const examples = saved("Language;Formula;Description\r\nPDDL;(:action act);It does nothing.\r\nregex;0*;Zeros.\r\n");
  const options = { ...chosen, models: ["m"], baseUrl: server.baseUrl, out: scratch() };
  const { trips } = await truth({ ...options, meanings: true, shots: 2, examples });
  expect(trips[0].verdict).toBe("equivalent");
  const [there, back] = server.requests.map(({ messages }) => messages[0].content);
  for (const prompt of [there, back]) {
    expect(prompt).toMatch(/Meanings:\n\(pred\d \?a( \?b)?\): \?a \w+/);
    expect(prompt.match(/^The \w+: /gm)).toHaveLength(3);
    expect(prompt.match(/^Its meanings: \(pred/gm)).toHaveLength(2);
  }
  expect(there).toContain("The formula: (:action act)\nIts description: It does nothing.");
  expect(back).toContain("The description: It does nothing.\nIts formula: (:action act)");
  expect(back).not.toContain(formula.text);
  expect(readFileSync(join(options.out, "report.md"), "utf8")).toContain(
    "English meanings for the names and 2 generated",
  );
});
