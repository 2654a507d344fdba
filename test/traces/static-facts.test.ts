import { expect, test } from "vitest";
import { readProblem } from "../../src/pddl/index.js";
import { readTraces } from "../../src/traces/index.js";
import { all, saved, vocabulary } from "./support.js";

const problem = (name: string, init: string) =>
  readProblem(
    { name, text: `(define (problem ${name}) (:domain rooms) (:objects a b c) (:init ${init}) (:goal (and)))` },
    vocabulary,
  );
const HOUSE = problem("house", "(at a) (awake) (door a b) (door b a)");

const walk = (facts: string, start = "a"): string =>
  saved(`(:trajectory (:state (at ${start}) ${facts}) (:action (move ${start} b)) (:state (at b) ${facts}))`);

async function warningsOf(paths: string[], problems = [HOUSE]): Promise<string[]> {
  const warnings: string[] = [];
  await all(readTraces(paths, vocabulary, problems, (warning) => warnings.push(warning)));
  return warnings;
}

test("whole states pass in silence, and each step names its file", async () => {
  const paths = [0, 1].map(() => walk("(awake) (door a b) (door b a)"));
  expect(await warningsOf(paths)).toEqual([]);
  const steps = await all(readTraces(paths, vocabulary, []));
  expect(steps.map(({ trace, index }) => [trace, index])).toEqual(paths.map((path) => [path, 0]));
});

test("a trace that leaves out its problem's static facts is refused", async () => {
  await expect(warningsOf([walk("(awake)")])).rejects.toThrow(
    "leave out the static facts of problem house: door, such as (door a b)",
  );
});

test("it passes if another problem starts just so", async () => {
  expect(await warningsOf([walk("(awake)")], [HOUSE, problem("field", "(at a) (awake)")])).toEqual([]);
});

test("where no problem can tell, a predicate that is never mentioned gets a warning", async () => {
  expect(await warningsOf([walk("(awake)")], [])).toEqual([expect.stringContaining("mentions door")]);
  expect(await warningsOf([walk("(awake)", "c")])).toEqual([expect.stringContaining("mentions door")]);
});

test("so does a trace that has only some of a predicate's facts", async () => {
  expect(await warningsOf([walk("(awake) (door a b)")])).toEqual([expect.stringContaining("such as (door b a)")]);
});

test("a trace without a step gets a warning", async () => {
  expect(await warningsOf([saved("(:trajectory (:state (at a)))")])).toEqual([expect.stringContaining("no step")]);
});
