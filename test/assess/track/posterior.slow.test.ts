/** The filter against the forward algorithm over all 4,096 models of a small domain, judged by the core semantics. */
import { describe, expect, test } from "vitest";
import { isValid } from "../../../benchmarks/track/stream.js";
import { IN_THREAD } from "../../../src/assess/track/particles/shard.js";
import type { Observation } from "../../../src/formats/belief.js";
import { featureOf, steps, taskOf, trackerOf } from "./support.js";

const task = taskOf(
  `(define (domain lamp) (:predicates (lit))
     (:action on :parameters () :precondition (not (lit)) :effect (lit))
     (:action off :parameters () :precondition (lit) :effect (not (lit)))
     (:action read :parameters () :precondition (lit) :effect (and)))`,
  "(define (problem dark) (:domain lamp) (:init) (:goal (and)))",
);
const { features, problem } = task;
const { width } = features;
const NOISE = 0.01;
const plan = (valid: boolean, ...names: string[]): Observation => ({ type: "plan", plan: steps(...names), valid });
const about = (type: "answer" | "edit", text: string, holds: boolean): Observation => ({
  type,
  feature: featureOf(features, text),
  holds,
});
const STREAM = [
  plan(true, "on", "read", "off"),
  plan(true, "on", "off", "on"),
  plan(true, "on", "off", "read"),
  about("answer", "read precondition (lit)", true),
  plan(true, "on", "off", "read"),
  plan(false, "on", "read", "read"),
  about("edit", "on precondition (not (lit))", false),
  plan(false, "on", "read", "read"),
  about("answer", "read effect (not (lit))", false),
  plan(true, "off", "on", "on"),
  plan(true, "off", "read"),
];
const PROBE = steps("on", "read", "off", "read");

const models = Array.from({ length: 2 ** width }, (_, index) =>
  features.modelOf(Uint8Array.from({ length: width }, (_, feature) => (index >> feature) & 1)),
);
const verdicts = new Map(
  [PROBE, ...STREAM.flatMap((one) => (one.type === "plan" ? [one.plan] : []))].map((one) => [
    one,
    models.map((model) => isValid(model, problem, one)),
  ]),
);

/** The drift prior of docs/tracking.md: three actions of four features each. */
function hazard(rate: number, feature: number, accepted: number): number {
  return accepted ? rate / (2 * 12) : (rate * (feature % 4 === 0 ? 0.25 : 1)) / (2 * 3 * 4);
}

/** The largest error in any feature's probability after any observation. */
async function worstError(particles: number, drift: number, length: number, runner = IN_THREAD): Promise<number> {
  const tracker = await trackerOf(task, { particles, drift, noise: NOISE }, runner);
  let exact = new Float64Array(2 ** width);
  exact[features.given.reduce((index, bit, feature) => index | (bit << feature), 0)] = 1;
  const move = (feature: number, up: number, down: number) => {
    const bit = 1 << feature;
    exact = exact.map((mass, index) =>
      index & bit ? mass * (1 - down) + exact[index ^ bit] * up : mass * (1 - up) + exact[index ^ bit] * down,
    );
  };
  const chance = (holds: (index: number) => unknown) =>
    exact.reduce((sum, mass, at) => sum + (holds(at) ? mass : 0), 0);
  let worst = 0;
  for (const observation of STREAM.slice(0, length)) {
    for (const [feature, accepted] of tracker.drift.accepted.entries()) {
      const away = hazard(drift, feature, accepted);
      move(feature, accepted ? drift : away, accepted ? away : drift);
    }
    if (observation.type === "edit") move(observation.feature, Number(observation.holds), Number(!observation.holds));
    else {
      const agrees = (index: number) =>
        observation.type === "plan"
          ? verdicts.get(observation.plan)?.[index] === observation.valid
          : observation.type === "answer" && Boolean((index >> observation.feature) & 1) === observation.holds;
      exact = exact.map((mass, index) => mass * (agrees(index) ? 1 - NOISE : NOISE));
      const total = chance(() => true);
      exact = exact.map((mass) => mass / total);
    }
    await tracker.take(observation);
    for (const feature of features.all)
      worst = Math.max(
        worst,
        Math.abs(tracker.filter.probability(feature) - chance((index) => (index >> feature) & 1)),
      );
  }
  const validity = chance((index) => verdicts.get(PROBE)?.[index]);
  if (particles > 100_000) expect(Math.abs(tracker.validity(PROBE) - validity)).toBeLessThan(0.03);
  return worst;
}

describe.each([
  [0.01, 5],
  [0.2, STREAM.length],
])("with a drift of %f, over %i observations", (drift, length) => {
  test("the marginals converge to the exact posterior", async () => {
    const errors = [];
    for (const particles of [128, 262_144]) errors.push(await worstError(particles, drift, length));
    expect(errors[1]).toBeLessThan(errors[0] / 4);
    expect(errors[1]).toBeLessThan(0.02);
  });

  test("they do not if the repairs' importance weights are left out", async () => {
    const uncorrected = {
      async run(job) {
        const before = job.store.logWeights.slice();
        await IN_THREAD.run({ ...job, score: undefined });
        if (job.release) job.store.logWeights.set(before);
        await IN_THREAD.run({ store: job.store, seed: job.seed, score: job.score });
      },
    };
    expect(await worstError(4096, drift, length, uncorrected)).toBeGreaterThan(0.2);
  });
});
