// Against a real server, which serve.sh starts. So small a model proves the plumbing, and nothing about quality.
import { describe, expect, test } from "vitest";
import { judge } from "../../src/llm/judge/index.js";
import { truth } from "../../src/llm/truth/index.js";
import { scratch } from "./support.js";

const baseUrl = process.env.ASSAY_LLM_URL;
const server = () => ({ baseUrl, models: [process.env.ASSAY_LLM_MODEL ?? "smollm2"], concurrency: 1, out: scratch() });
const example = {
  file: "examples/llm/judge.jsonl",
  rubric: { criteria: [{ name: "right", description: "The answer is right." }] },
};

describe.skipIf(!baseUrl)("llama.cpp", () => {
  test("every round trip gets a reply, and a rerun is free", async () => {
    const options = { ...server(), sizes: [3], samples: 1, maxTokens: 48 };
    const first = await truth(options);
    expect(first.scores[0].accuracy.of).toBe(5);
    expect(first.usage.outputTokens).toBeGreaterThan(0);
    const second = await truth(options);
    expect([second.usage.requests, second.trips]).toEqual([0, first.trips]);
  });

  test("a verifier reads the letters after an echoed prefill", async () => {
    // Left to itself, this model mostly writes a digit.
    const parameters = { grammar: 'root ::= [A-T] "</score>"' };
    const { rows } = await judge({ ...server(), ...example, method: "verifier", prefill: true, parameters });
    const scores = rows.flatMap(({ score }) => score ?? []);
    expect(scores).toHaveLength(4);
    // An expectation falls between the letters.
    for (const score of scores) expect(Math.abs(19 * score - Math.round(19 * score))).toBeGreaterThan(1e-9);
  });

  test("a grammar forces a letter, but the likeliest tokens still need renormalising", async () => {
    const parameters = { grammar: 'root ::= "<score>" [A-T] "</score>"' };
    const { summary } = await judge({ ...server(), ...example, method: "verifier", rationale: false, parameters });
    expect(summary.graded).toBe(4);
    expect(summary.mass).toBeLessThan(0.99);
  });

  test("a rater's score is read", async () => {
    const parameters = { grammar: 'root ::= "<score>" [1-5] "</score>"' };
    const { summary } = await judge({ ...server(), ...example, rationale: false, parameters });
    expect(summary).toMatchObject({ graded: 4, calibration: { compared: 4 } });
  });
});
