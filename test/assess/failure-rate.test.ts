import { expect, it } from "vitest";
import { wilson } from "../../src/core/statistics.js";
import { assess, domainFrom } from "../support/assess.js";
import { flakyAgent } from "../support/flaky-agent.js";

const lamp = domainFrom(`(define (domain lamp) (:predicates (wired ?x) (on ?x))
  (:action light :parameters (?x) :precondition (wired ?x) :effect (on ?x)))`);

it.each([
  [0, 10],
  [1, 10],
  [81, 263],
  [29, 29],
])("bounds %i of %i by the rates that a score test at 95%% just accepts", (hits, trials) => {
  const [low, high] = wilson(hits, trials);
  const score = (rate) => (hits / trials - rate) / Math.sqrt((rate * (1 - rate)) / trials);
  if (hits === 0) expect(low).toBe(0);
  else expect(score(low)).toBeCloseTo(1.96, 3);
  if (hits === trials) expect(high).toBe(1);
  else expect(score(high)).toBeCloseTo(-1.96, 3);
});

it("does not count the failures that a precondition explains", async () => {
  const [light] = (await assess(lamp, { confirm: 3 })).record.capabilities;
  expect(light.failures).toBeGreaterThan(0);
  expect(light.failureRate).toMatchObject({ failures: 0, rate: 0 });
});

it("gives an interval around a flaky agent's rate", async () => {
  const { record } = await assess(lamp, { agent: flakyAgent(lamp, 0.2), confirm: 6, audit: 100 });
  const [low, high] = record.capabilities[0].failureRate.interval;
  expect(record.assumptions).toContain("fails-at-random");
  expect(low).toBeGreaterThan(0.1);
  expect(low).toBeLessThan(0.2);
  expect(high).toBeGreaterThan(0.2);
});

it("blames chance if a flaky agent's failures are not confirmed", async () => {
  const { record } = await assess(lamp, { agent: flakyAgent(lamp, 0.2), audit: undefined });
  expect(record).toMatchObject({ status: "contradicted", capabilities: [{ contradiction: { cause: "chance" } }] });
});
