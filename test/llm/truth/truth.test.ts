import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { shareOf } from "../../../src/llm/shares.js";
import { capabilityFormula } from "../../../src/llm/truth/capability.js";
import { dataset } from "../../../src/llm/truth/dataset.js";
import { truth } from "../../../src/llm/truth/index.js";
import { powerOver, predictivePower } from "../../../src/llm/truth/power.js";
import { formulaIn } from "../../../src/llm/truth/replies.js";
import { mockServer, scratch } from "../support.js";

const texts = (options) => dataset(options).map(({ formula }) => formula.text);

describe("the dataset", () => {
  test("is balanced, and each formula has as many atoms as its size says", () => {
    const cases = dataset({ samples: 5, sizes: [3, 6, 60] });
    expect(new Set(cases.map(({ language, formula }) => language + formula.text)).size).toBe(5 * 3 * 5);
    for (const { language, size, formula } of cases) {
      expect(formula.text.match(language === "regex" ? /\d/g : /p(red)?\d+/g)).toHaveLength(size);
      expect(formula.isCopiedIn(`It is ${formula.text}`)).toBe(true);
    }
  });

  test("depends on the seed, and grows without changing", () => {
    expect(texts({ samples: 3, sizes: [6, 9] })).toEqual(expect.arrayContaining(texts({ samples: 2, sizes: [9] })));
    expect(
      texts({ samples: 1, sizes: [9], seed: 1 }).filter((text) => texts({ samples: 1, sizes: [9] }).includes(text)),
    ).toEqual([]);
  });

  test.each([
    [{ languages: ["regexp"] }, /did you mean.*regex/i],
    [{ sizes: [61] }, /from 1 to 60/],
    [{ languages: ["regex"], sizes: [1] }, /only 3 different/],
    [{ samples: 1e6 }, /above the limit/],
  ])("refuses %j", (options, message) => expect(() => dataset(options)).toThrow(message));
});

test.each([
  ["Here is the formula:\n\np1 ∧ p2.", "p1 ∧ p2"],
  ["<think>`p3`</think>\n`p1`", "p1"],
  ["First ```p2``` but rather\n```text\np1\n```\nDone.", "p1"],
  ["```\n0*\n```", "0*"],
  ["\\[ p_1 \\]", "p_1"],
  ["It is: **p1 ∧ p2**.", "p1 ∧ p2"],
  ["**01***", "01*"],
  ["∀x: pred1(x)", "∀x: pred1(x)"],
])("the formula in %j", (text, expected) => expect(formulaIn({ text })).toBe(expected));

describe("a capability", () => {
  const action = (precondition, effect, parameters = "?x1 ?x2") =>
    `(:action act :parameters (${parameters}) :precondition ${precondition} :effect ${effect})`;
  const formula = capabilityFormula(
    action("(pred1 ?x1)", "(pred2 ?x1 ?x2)"),
    ["(pred1 ?a)", "(pred2 ?a ?b)"],
    ["?x1", "?x2"],
  );

  test.each([
    [action("(PRED1 ?a)", "(and (pred1 ?a) (pred2 ?a ?b))", "?a ?b"), "equivalent"],
    [action("(pred1 ?x1)", "(pred2 ?x2 ?x1)"), "different"],
    [action("(pred1 ?x1)", "(pred2 ?x1 ?x1)", "?x1"), "different"],
    [action("(or (pred1 ?x1) (pred1 ?x1))", "(pred2 ?x1 ?x2)"), "unknown"],
  ])("%s is %s", async (text, verdict) => expect((await formula.read(text)()).verdict).toBe(verdict));

  test.each(["It adds pred2", action("(pred3 ?x1)", "()"), `(:predicates (q)) ${action("(q)", "()")}`])(
    "%s is unparsable",
    (text) => {
      expect(() => formula.read(text)).toThrow(/the reply is not/);
    },
  );
});

/** Models that describe a formula by spelling it in a code, so that nothing but the description carries it back. */
function respond(prompt, { model }) {
  const [, part, subject] = /\n\n\[(FORMULA|DESCRIPTION)\]\n(.*)$/s.exec(prompt);
  if (model === "broken") return { status: 400 };
  if (part === "FORMULA") return model === "copier" ? `<b>${subject}</b>` : Buffer.from(subject).toString("hex");
  const formula = Buffer.from(subject, "hex").toString();
  if (model === "chatty") return "I would rather not.";
  if (model === "faithful") return formula;
  if (formula.startsWith("(:action")) return formula.replace(/:effect.*/, ":effect (and))");
  return formula.includes("p") ? `¬(${formula})` : `(${formula})0`;
}

test("each way to fail is told apart, and a rerun is free", async () => {
  const [server, out] = [await mockServer(respond), scratch()];
  const options = {
    baseUrl: server.baseUrl,
    out,
    sizes: [6],
    samples: 1,
    models: ["faithful", "careless", "copier", "chatty", "broken"],
  };
  const { scores, usage, trips } = await truth(options);
  expect(scores.map(({ compliance, accuracy }) => [compliance.value, accuracy.value])).toEqual([
    [1, 1],
    [1, 0],
    [0, 0],
    [0, 0],
    [null, null],
  ]);
  expect(scores.map(({ counts }) => Object.keys(counts).find((verdict) => counts[verdict] === 5))).toEqual([
    "equivalent",
    "different",
    "copied",
    "unparsable",
    "failed",
  ]);
  expect(usage).toMatchObject({ requests: 40, failed: 5, unparsable: 5 });
  for (const { messages } of server.requests.filter(({ messages }) => messages[0].content.includes("[DESCRIPTION]"))) {
    expect(messages).toHaveLength(1);
    expect(trips.filter(({ formula }) => messages[0].content.includes(formula))).toEqual([]);
  }
  expect(readFileSync(join(out, "report.html"), "utf8")).not.toContain("<b>(");
  expect(readFileSync(join(out, "report.md"), "utf8")).toMatch(
    /faithful kept the meaning of 5 of 5 formulas.*How sure is this.*What to do next/s,
  );
  const table = join(out, "scores.jsonl");
  expect(await predictivePower({ first: table, second: table, b: "regex" })).toMatchObject({
    power: 1,
    models: 4,
    leftOut: ["broken"],
  });
  expect((await truth({ ...options, models: ["faithful"] })).usage).toMatchObject({ requests: 0, reused: 10 });
});

test("Wilson's interval", () => {
  expect(shareOf(7, 10).interval).toEqual([expect.closeTo(0.3968, 4), expect.closeTo(0.8922, 4)]);
});

describe("predictive power", () => {
  test("counts ordered pairs, ties included", () => {
    expect(powerOver([3, 2, 1], [3, 1, 2])).toEqual({ power: 2 / 3, pairs: 3, kept: 2 });
    expect(powerOver([1, 1], [1, 2]).power).toBe(0.5);
    expect(powerOver([1, 2], [1, 1]).power).toBe(1);
  });

  const run = (first, second) => {
    const paths = [first, second].map((text) => {
      const path = join(scratch(), "scores.csv");
      writeFileSync(path, text);
      return path;
    });
    return predictivePower({ first: paths[0], second: paths[1] });
  };

  test("matches models by name", async () => {
    expect(await run("model,score\na,3\nb,2\nc,1\n", "Model;MMLU\nC;0,2\nA;0,3\nB;0,1\nD;1\n")).toMatchObject({
      kept: 2,
      pairs: 3,
      leftOut: ["D"],
    });
  });

  test.each([
    ["model,score\na,1\na,2\n", /:3: .*has a row already/],
    ["model,score\na,1\nb,high\n", /:3: .*not a number/],
    ["model,x,y\na,1,2\n", /--b/],
    ["model,score\na,1\nz,2\n", /at least two/],
  ])("refuses %j", (second, message) => expect(run("model,score\na,1\nb,2\n", second)).rejects.toThrow(message));
});
