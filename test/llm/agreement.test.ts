import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { describeAgreement } from "../../src/cli/llm/agreement-text.js";
import { agreement } from "../../src/llm/agreement/agreement.js";
import { root, scratch } from "../support/cli.js";
import { dataDir, hasData } from "../support/data.js";

function saved(text, name = "t.csv") {
  const path = join(scratch(), name);
  writeFileSync(path, text);
  return path;
}

const of = (text, options = {}) => agreement({ file: saved(text), a: "a", b: "b", resamples: 0, ...options });

test("missing and unparsable values are counted and shown, and left out", async () => {
  const result = await of("\uFEFFa,b\n1,1\n,2\nhigh,3\n2,2\n4,NA\n3,4\n");
  expect(result).toMatchObject({ kind: "scores", rows: 6, n: 3, kendall: 1, rmse: Math.sqrt(1 / 3), accuracy: 2 / 3 });
  expect(result.unusable).toMatchObject([
    { column: "a", missing: 1, unparsable: 1 },
    { column: "b", missing: 1, unparsable: 0 },
  ]);
  expect(describeAgreement(result)).toContain('Left out of a: 1 missing, 1 unparsable (line 3, line 4 "high").');
});

test("named categories have a quadratic kappa only in a given order", async () => {
  const text = "a,b\nlow,low\nMid,mid.\nhigh,mid\nhigh,high\n";
  const plain = await of(text);
  expect(plain).toMatchObject({ kind: "categories", accuracy: 0.75, kappa: expect.closeTo(7 / 11) });
  expect(plain).not.toHaveProperty("quadraticKappa");
  const ordered = await of(text, { order: ["low", "mid", "high"] });
  expect(ordered.confusion.matrix).toEqual([
    [1, 0, 0],
    [0, 1, 0],
    [0, 1, 1],
  ]);
  expect(ordered.quadraticKappa).toBeCloseTo(0.8);
});

test("numbers keep their distances in quadratic kappa", async () => {
  expect((await of("a,b\n1,1\n2,5\n5,5\n")).quadraticKappa).toBeCloseTo(1 - 27 / 67);
});

test("true and false are 1 and 0", async () => {
  expect(await of('{"a":0.9,"b":true}\n{"a":0.1,"b":false}')).toMatchObject({ pearson: 1, rmse: expect.closeTo(0.1) });
});

test("an undefined statistic is null, with its cause", async () => {
  const result = await of("a,b\n3,1\n3,2\n3,3\n", { resamples: 100 });
  expect(result.pearson).toBeNull();
  expect(result.intervals).not.toHaveProperty("pearson");
  expect(result.notes).toContain('"a" has the same value in every row');
});

test("a star gives the expected score, renormalised", async () => {
  expect(await of("p1,p2,p3,b\n.2,0,.2,2\n0,0,1,3\n0,0,0,1\n,.5,.5,1\n", { a: "p*" })).toMatchObject({
    n: 2,
    rmse: 0,
    unusable: [{ missing: 1, unparsable: 1 }],
  });
});

test("a join takes a shared name from each file, and counts the rest", async () => {
  const other = { file: saved("id;a\nz;9\ny;2,5\nx;1\n"), on: ["id"] };
  const result = await of("id,q,a\nx,1,1\ny,1,2.5\nw,1,3\nx,2,7\n", { b: "a", join: other, where: [["q", "1"]] });
  expect(result).toMatchObject({ n: 2, rmse: 0, unmatched: 2 });
  const twice = { file: saved("id,b\nx,1\nx,2\n"), on: ["id"] };
  await expect(of("id,a\nx,1\n", { join: twice })).rejects.toThrow('t.csv:3: column "id": "x" is also on line 2');
});

test("a group's figures are those of its rows alone", async () => {
  const text = "g,a,b\nx,1,2\ny,2,2\nx,3,3\nx,2,1.1\n,1,1\n";
  const { groups } = await of(text, { by: "g", resamples: 100 });
  const { n, pearson, intervals } = await of(text, { where: [["g", "x"]], resamples: 100 });
  expect(groups).toMatchObject([{ group: "x", n, pearson, intervals }, { group: "y" }, { group: null }]);
});

describe("pairwise verdicts", () => {
  const options = { swapped: "s", lengths: ["x", "y"] };

  test("a judge that takes the first shown has position bias only", async () => {
    const result = await of("a,s,b,x,y\n1,2,1,10,20\n1,2,2,10,20\n1,?,2,10,20\n", options);
    expect(result).toMatchObject({
      positionBias: 0.5,
      consistency: 0,
      lengthBias: 0,
      bothOrders: { alwaysFirst: 2, correctBoth: 0 },
    });
    expect(result.unusable).toMatchObject([{ column: "s", unparsable: 1 }]);
  });

  test("a judge that takes the longer has length bias only", async () => {
    const result = await of("a,s,b,x,y\nB,B,1,hi,hello\nA,A,1,hello,hi\ntie,tie,2,ab,cd\n", options);
    expect(result).toMatchObject({
      positionBias: 0,
      consistency: 1,
      judgePrefersLonger: 1,
      referencePrefersLonger: 0.5,
      lengthBias: 0.5,
    });
  });

  test("in one order, position bias is relative to the reference", async () => {
    expect(await of("a,b\n1,1\n1,2\n1,tie\n1,1\n")).toMatchObject({ kind: "pairwise", positionBias: 0.375 });
  });
});

test.each([
  ["a,b\ngood,1\nbad,2\n", {}, 't.csv:2: column "a": "good" is no number'],
  ["a,b\n,1\n", {}, 'column "a" has no value in any row'],
  ["a,b\n,1\n2,\n", {}, "no row has a value in both"],
  ["judge,b\n1,1\n", { a: "jugde" }, "did you mean judge?"],
  ["a,b\n1,1\n", { where: [["a", "7"]] }, 'no row has "7" in "a"; found "1"'],
  ["p1,p2,b\n-0.1,-2,1\n", { a: "p*" }, "a probability cannot be negative"],
  ["a,b\n1,1\n", { confidence: 95 }, "confidence must be between 0 and 1"],
])("%j with %j is refused", (text, options, message) => expect(of(text, options)).rejects.toThrow(message));

describe.skipIf(!hasData("judges"))("published figures", () => {
  test("LLM-Rubric: GPT-3.5's expected score against the study's human judges", async () => {
    const folder = join(dataDir, "data/judges/llm-rubric");
    const { n, rmse, pearson, spearman, kendall } = await agreement({
      file: join(folder, "gpt-3.5-turbo-16k_real_evaluations_FIXED.tsv"),
      join: { file: join(folder, "human_judges_real_convs_FIXED_ANON.tsv"), on: ["text_id"] },
      where: [["criterion", "Q0"]],
      a: "answer*_prob",
      b: "Q0",
    });
    expect(n).toBe(223);
    expect([rmse, pearson, spearman, kendall].map((value) => value.toFixed(6))).toEqual([
      "0.918676",
      "0.177301",
      "0.086675",
      "0.065928",
    ]);
  });

  test("LLMBar: the counts that its authors stored for each run", async () => {
    const verdicts = join(dataDir, "data/judges/llmbar-verdicts.json");
    const rows = execFileSync(process.execPath, [join(root, "examples/llm/llmbar-rows.mjs"), verdicts], {
      maxBuffer: 2 ** 26,
    });
    const { groups } = await of(rows, { a: "original", swapped: "swapped", b: "label", by: "run" });
    const counts = groups.map(({ group, bothOrders: found }) => [
      group,
      {
        correct_False: found.correctOriginal,
        correct_True: found.correctSwapped,
        correct_both: found.correctBoth,
        equal: found.consistent + found.neitherAnswered,
      },
    ]);
    expect(counts).toHaveLength(499);
    expect(counts).toEqual(
      Object.entries(JSON.parse(readFileSync(verdicts, "utf8"))).map(([run, { stored }]) => [run, stored]),
    );
  });
});

test("categories that are numbers are ordered by value, below zero and in fractions too", async () => {
  const text = "a,b\n-2,-2\n-1,-2\n0,-1\n1,2\n2,2\n-2,-1\n0,0\n";
  expect((await of(text, { kind: "categories" })).quadraticKappa).toBeCloseTo(0.87037, 5);
  const { confusion } = await of("a;b\n0,5;0,25\n0,1;0,5\n0,25;0,25\n", { kind: "categories" });
  expect(confusion.categories).toEqual(["0,1", "0,25", "0,5"]);
});
