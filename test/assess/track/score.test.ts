import { expect, test } from "vitest";
import { isValid } from "../../../benchmarks/track/stream.js";
import { Compiler } from "../../../src/assess/track/checks.js";
import { Features } from "../../../src/assess/track/features.js";
import { relatedGroups } from "../../../src/assess/track/filters/marshal.js";
import { mutate } from "../../../src/assess/track/particles/moves.js";
import { analyse, mentionsOf } from "../../../src/assess/track/particles/pivots.js";
import { agreeing } from "../../../src/assess/track/particles/score.js";
import { Walker } from "../../../src/assess/track/questions/walk.js";
import { atomKey, atomOfKey, substitute } from "../../../src/core/atom.js";
import { domainOf } from "../../../src/core/model.js";
import { pick, seeded } from "../../../src/core/random.js";
import { apply } from "../../../src/core/semantics.js";
import { bind } from "../../../src/core/vocabulary.js";
import { objectsFor, randomModel } from "../../support/random-domain.js";
import { bundledTask, featureOf } from "./support.js";

/** A random domain, with 32 models a flip or two from it, and few objects so that arguments repeat. */
function setting(seed: number) {
  const [model, random] = [randomModel(seed), seeded(seed)];
  const [features, objects] = [new Features(model), objectsFor(model, 2)];
  const maker = new Walker(model, { objects, init: [] });
  const init = [...features.actions.values()].flatMap(({ action, candidates }) => {
    const binding = bind(action, maker.arguments(action, false, random) ?? []);
    return candidates.atoms
      .slice(0, candidates.count)
      .flatMap((atom) => (random() < 0.6 ? [substitute(atom, binding)] : []));
  });
  const problem = { objects, init };
  const block = Int32Array.from(features.given, (bit) => -bit);
  for (let flip = 0; flip < 62; flip++) block[pick(random, features.all)] ^= 2 << (flip % 31);
  const lane = (at: number) => features.modelOf(Uint8Array.from(block, (word) => (word >>> at) & 1));
  return { model, features, problem, block, lane, plan: new Walker(model, problem).walk(5, random) };
}

test("scoring, pivots and walks agree with the core semantics on random domains", () => {
  const seen = { true: 0, false: 0 };
  for (let seed = 0; seed < 40; seed++) {
    const { model, features, problem, block, lane, plan } = setting(seed);
    expect(isValid(model, problem, plan)).toBe(true);
    const check = new Compiler(features, problem.init).plan({ plan, valid: true });
    const mask = agreeing(check, block, 0);
    for (let at = 0; at < 32; at++) {
      const valid = isValid(lane(at), problem, plan);
      seen[`${valid}`]++;
      expect(Boolean((mask >>> at) & 1), `seed ${seed}, lane ${at}`).toBe(valid);
    }
    const pivots = new Map(analyse(check, mentionsOf(check), block).pivots.map((one) => [one.feature, one.reverses]));
    const reversals = features.all.map((one) => mask ^ agreeing(check, block.with(one, ~block[one]), 0));
    expect(features.all.map((one) => pivots.get(one) ?? 0)).toEqual(reversals);
  }
  expect(Math.min(seen.true, seen.false)).toBeGreaterThan(100);
});

test("a model has all the findings of a transition exactly if it predicts it", () => {
  let mispredictions = 0;
  for (let seed = 0; seed < 40; seed++) {
    const { model, features, problem, block, lane, plan } = setting(seed);
    if (plan.length === 0) continue;
    const [name, ...args] = plan[0];
    const outcome = (one: typeof model) => {
      const world = { types: model.types, objects: problem.objects, state: new Set(problem.init.map(atomKey)) };
      const action = domainOf(one).actions.find((other) => other.name === name);
      return apply(world, action, args) ? [...world.state].sort() : ["fails"];
    };
    const next = outcome(model).map(atomOfKey);
    const { facts, check } = new Compiler(features, problem.init).transition({
      type: "transition",
      action: plan[0],
      next,
    });
    const mask = facts.reduce(
      (all, [one, holds]) => all & (holds ? block[one] : ~block[one]),
      check ? agreeing(check, block, 0) : -1,
    );
    for (let at = 0; at < 32; at++) {
      const predicts = String(outcome(lane(at))) === String(outcome(model));
      mispredictions += Number(!predicts);
      expect(Boolean((mask >>> at) & 1), `seed ${seed}, lane ${at}`).toBe(predicts);
    }
  }
  expect(mispredictions).toBeGreaterThan(50);
});

test("U flips one feature, UG one group, and W seldom deletes what is not required", () => {
  const { features } = bundledTask("gripper");
  const random = seeded(1);
  const flips = (groups: number[][], tolerance: number) =>
    Array.from({ length: 200 }).flatMap(() => {
      const block = Int32Array.from(features.given, (bit) => -bit);
      mutate(block, { groups, tolerance }, random);
      return Array.from({ length: 32 }, (_, at) =>
        features.all.filter((one) => ((block[one] >>> at) & 1) !== features.given[one]),
      );
    });
  const singles = features.all.map((one) => [one]);
  const [uniform, wellFormed, grouped] = [flips(singles, 1), flips(singles, 0.1), flips(relatedGroups(features), 1)];
  expect(uniform.every(({ length }) => length === 1)).toBe(true);
  const flaw = featureOf(features, "grab effect (not (holds ?hand ?ball))");
  const count = (all: number[][]) => all.filter((one) => one.includes(flaw)).length;
  expect(count(wellFormed)).toBeLessThan(count(uniform) / 4);
  const relative = featureOf(features, "release precondition (not (holds ?hand ?ball))");
  const withIt = grouped.filter((one) => one.includes(relative));
  expect(withIt[0]).toEqual([featureOf(features, "grab precondition (not (holds ?hand ?ball))"), relative]);
});
