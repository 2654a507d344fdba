import { expect, test } from "vitest";
import { dataset } from "../../../src/llm/truth/dataset.js";
import { compareRegexes } from "../../../src/llm/truth/regex/automata.js";
import { regexFormula } from "../../../src/llm/truth/regex/language.js";
import { parseRegex } from "../../../src/llm/truth/regex/parse.js";

const compare = (a, b) => compareRegexes(parseRegex(a), parseRegex(b));

test.each([
  ["(0|1)*", "(0*1*)*"],
  ["0(10)*", "^(?:01)* 0$"],
  ["00*", "0+"],
  ["(0|1|2)(0|ε)", "[0-2]0?"],
  ["11|111|1111", "1{2,4}"],
  ["(0|2)(0|2)(0|2)*", "[02]{2,}"],
])("%s is %s", (a, b) => expect(compare(a, b).verdict).toBe("equivalent"));

test("a difference comes with a shortest string, however long", () => {
  expect(compare("0*", "0+")).toEqual({
    verdict: "different",
    forward: "no",
    backward: "yes",
    detail: 'only the original matches ""',
  });
  expect(compare("0{0,40}", "0*").detail).toBe(`only the reply matches "${"0".repeat(41)}"`);
});

test("inclusion agrees with JavaScript's matcher", () => {
  const words = [""];
  for (const word of words) if (word.length < 5) words.push(`${word}0`, `${word}1`, `${word}2`);
  const texts = dataset({ languages: ["regex"], sizes: [2, 3], samples: 15 }).map(({ formula }) => formula.text);
  const matched = texts.map((text) => words.map(RegExp.prototype.test, new RegExp(`^(?:${text})$`)));
  for (const [a, first] of texts.entries()) {
    for (const [b, second] of texts.entries()) {
      const included = matched[a].every((match, index) => !match || matched[b][index]);
      expect(compare(first, second).forward, `${first} in ${second}`).toBe(included ? "yes" : "no");
    }
  }
});

test.each(["", "3", "(0", "0)", "*", "0+?", "0{3,2}", "[2-0]", "zero"])("%j is unparsable", (text) => {
  expect(() => parseRegex(text)).toThrow(/not a regular expression/);
});

test.each([
  ["The pattern (0|1)*2.", true],
  ["Any of 1 | 0, many times, then 2", true],
  ["Any number of **0** or **1**, then *2*.", false],
  ["* zeros and ones (0 or 1)\n* then a 2", false],
])("%j is a copy: %s", (description, copied) => expect(regexFormula("(0|1)*2").isCopiedIn(description)).toBe(copied));
