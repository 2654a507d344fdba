import { describe, expect, test } from "vitest";
import { calibrate } from "../../../src/llm/judge/calibration.js";
import { bleu, rougeL, wordsOf } from "../../../src/llm/judge/graders/overlap.js";
import { roundRobin } from "../../../src/llm/judge/tournament.js";

// The expected values are those of the Python packages rouge-score and sacrebleu.
test.each([
  ["The cat sat on the mat.", ["the cat is on the mat"], 0.833333, 0.379918],
  ["the the the the", ["the cat", "on the the mat today"], 0.444444, 0.248805],
  ["cat", ["a cat"], 0.666667, 0.367879],
  ["dog", ["a cat"], 0, 0],
  ["", ["a cat"], 0, 0],
])("ROUGE-L and BLEU of %j", (output, references, rouge, expected) => {
  expect(rougeL(wordsOf(output), references.map(wordsOf))).toBeCloseTo(rouge, 6);
  expect(bleu(wordsOf(output), references.map(wordsOf))).toBeCloseTo(expected, 6);
});

test("words are found in any script", () =>
  expect(wordsOf("Cafe\u0301, мир: a猫犬")).toEqual(["café", "мир", "a", "猫", "犬"]));

describe("a round robin", () => {
  const standing = (...matches) =>
    roundRobin(
      matches.map(([one, other, ...scores]) => ({
        model: "m",
        criterion: "c",
        shown: [one, other],
        scores: scores.length > 0 ? scores : undefined,
      })),
      3,
    );

  test("breaks a cycle by reward, or calls it a tie", () => {
    expect(standing([1, 2, 0.6, 0.5], [2, 3, 0.9, 0.1], [3, 1, 0.6, 0.5]).verdict).toBe(2);
    expect(standing([1, 2, 1, 0], [2, 3, 1, 0], [3, 1, 1, 0]).verdict).toBe("tie");
  });

  test("names a winner despite a failed match only if it could not matter", () => {
    expect(standing([1, 2, 1, 0], [1, 3, 1, 0], [2, 3]).verdict).toBe(1);
    expect(standing([1, 2, 1, 0], [2, 3, 1, 0], [1, 3]).verdict).toBe(null);
  });
});

test("scores are calibrated on labels of 0 and 1", () => {
  const rows = [
    [5, 1, "none"],
    [4, 1, "none"],
    [4, 0, "swap"],
    [3, 0, "swap"],
    [1, 0, "drop"],
    [null, 1, "none"],
  ].map(([score, label, group]) => ({ score, label, group }));
  const calibration = calibrate(rows, ({ score }) => score, [1, 5]);
  expect(calibration).toMatchObject({
    compared: 5,
    ungraded: 1,
    accuracy: { value: 0.8 },
    auc: 5.5 / 6,
    threshold: { from: 5, accuracy: 0.8 },
  });
  expect(calibration.groups.map(({ group, accuracy }) => [group, accuracy.value])).toEqual([
    ["none", 1],
    ["swap", 0.5],
    ["drop", 1],
  ]);
});
