/** Drift between random models, checked against the truth. The quick and the slow suite differ in their runs. */
import { expect, test } from "vitest";
import { drifted, withOneChange } from "../../benchmarks/drift/generate.js";
import { openInterview } from "../../src/agents/index.js";
import { simulatedAgent } from "../../src/agents/simulated.js";
import { driftVerdict } from "../../src/assess/drift/verdict.js";
import { Learner } from "../../src/assess/learn/learner.js";
import { ObjectPool } from "../../src/assess/strategy/object-pool.js";
import { strips } from "../../src/assess/strips/index.js";
import { atomKey, atomOfKey, literalOf, substitute } from "../../src/core/atom.js";
import { diffModels } from "../../src/core/diff.js";
import { domainOf, modelOf } from "../../src/core/model.js";
import { normalForm } from "../../src/core/normal-form.js";
import { pick, seeded } from "../../src/core/random.js";
import { apply } from "../../src/core/semantics.js";
import { objectsOfType } from "../../src/core/types.js";
import { bind, vocabularyOf } from "../../src/core/vocabulary.js";
import { Candidates } from "../../src/lifted/candidates.js";
import { domainFrom, falseClaims, unsafeSteps } from "../support/assess.js";
import { forSeeds } from "../support/property.js";
import { objectsFor, randomModel } from "../support/random-domain.js";

/** The state after a step, or undefined if the model forbids it. */
function outcome(model, before, [name, ...args]) {
  const world = { types: model.types, objects: objectsFor(model, 2), state: new Set(before.map(atomKey)) };
  const action = domainOf(model).actions.find((one) => one.name === name);
  return apply(world, action, args) ? [...world.state].sort().map(atomOfKey) : undefined;
}

/** Steps that the model carries out in random states, often with equal arguments. */
function stepsOf(model, random, attempts: number) {
  return Array.from({ length: attempts }).flatMap((_, index) => {
    const action = pick(random, model.actions);
    const args = action.parameters.map(({ type }) =>
      pick(random, objectsOfType(model.types, objectsFor(model, 2), type)),
    );
    const key = (atom) => atomKey(substitute(atom, bind(action, args)));
    const { atoms, count } = new Candidates(model, action, { wellTypedOnly: true });
    const state = new Set(
      atoms
        .slice(0, count)
        .map(key)
        .filter(() => random() < 0.5),
    );
    for (const { atom, positive } of action.precondition)
      if (atom[0] !== "=") state[positive ? "add" : "delete"](key(atom));
    const [before, step] = [[...state].map(atomOfKey), [action.name, ...args]];
    const after = outcome(model, before, step);
    return after ? [{ before, steps: [step], after, source: { trace: "trace", step: index } }] : [];
  });
}

async function compare(old, truth, { scope = "all", traced = [], budget = undefined } = {}) {
  const vocabulary = vocabularyOf(truth);
  const { log, compare } = strips(vocabulary, { confirm: 0 });
  for (const step of traced) log.witness(step);
  const question = { old: { vocabulary, domain: domainOf(old), gaps: new Map() }, scope };
  const comparison = await compare(question);
  const interview = await openInterview({ agent: simulatedAgent(domainOf(truth)), vocabulary, budget });
  const pools = [new ObjectPool(vocabulary, truth.constants, 200)];
  const limits = { maxPlanLength: 40, searchLimit: 500, exploreLimit: 1, audit: 0 };
  const settings = { pools, start: "any", problems: [], minimize: "queries", seed: 0, ...limits };
  const ending = await new Learner(log, comparison.strategies, settings, interview).run(() => {});
  await interview.close();
  return driftVerdict(log, question, comparison, { vocabulary, ending, agent: "simulated", start: "any" });
}

const keys = (changes) => changes.map(({ capability, part, literal, change }) => [capability, part, literal, change]);

/** Another model over the same vocabulary, with other equalities too. */
function oldModelOf(truth, random) {
  const old = drifted(truth, pick(random, [0.05, 0.2, 0.5, 1]), random);
  const actions = old.actions.map((action) => {
    const { atoms, count } = new Candidates(truth, action, { wellTypedOnly: true });
    if (count === atoms.length || random() < 0.8) return action;
    const term = { atom: pick(random, atoms.slice(count)), positive: random() < 0.4 };
    return { ...action, precondition: [...action.precondition.filter(({ atom }) => atom[0] !== "="), term] };
  });
  return { ...old, actions };
}

export function driftProperties(runs: number): void {
  test("the scope all finds the exact model, and lists the differences between the normal forms", () =>
    forSeeds(runs, async (seed) => {
      const [truth, random] = [randomModel(seed), seeded(seed)];
      const old = oldModelOf(truth, random);
      const { record, model } = await compare(old, truth, { traced: stepsOf(truth, random, seed % 5) });
      // An action that never applies has no normal form, and is compared as written.
      const { equal, changes } = diffModels(old, old.actions.every((one) => normalForm(old, one)) ? truth : model);
      expect(diffModels(model, truth).changes).toEqual([]);
      expect(keys(record.changes)).toEqual(keys(changes));
      expect(record).toMatchObject({ status: "exact", drift: equal ? "unchanged" : "changed", suspects: [] });
    }));

  test("whatever the scope and budget, it agrees with the traces and claims only what is true", () =>
    forSeeds(2 * runs, async (seed) => {
      const [truth, random] = [randomModel(seed), seeded(seed)];
      const [old, traced] = [oldModelOf(truth, random), stepsOf(truth, random, seed % 9)];
      const [scope, budget] = [pick(random, ["all", "suspects"]), pick(random, [0, 0, 1, 3, 6, undefined])];
      const { record, model, safeModel } = await compare(old, truth, { scope, budget, traced });
      for (const { before, steps, after } of traced) expect(outcome(model, before, steps[0])).toEqual(after);
      expect(falseClaims(truth, record)).toEqual([]);
      expect(unsafeSteps(truth, safeModel)).toEqual([]);
      const real = diffModels(old, truth);
      if (real.equal) expect(record.drift).not.toBe("changed");
      if (traced.some(({ before, steps, after }) => `${outcome(old, before, steps[0])}` !== `${after}`))
        expect(record.drift).toBe("changed");
      // An equality lets one behaviour be spelled in several ways.
      const merges = ({ precondition }) => precondition.some(({ atom, positive }) => positive && atom[0] === "=");
      const plain = (name) => [old, truth].every(({ actions }) => !merges(actions.find((one) => one.name === name)));
      for (const change of record.changes) {
        expect(real.changes.map(({ capability }) => capability)).toContain(change.capability);
        if (plain(change.capability) && literalOf(change.literal).atom[0] !== "=")
          expect(keys(real.changes)).toContainEqual(keys([change])[0]);
      }
    }));

  test("an unchanged agent is never reported as changed, and is cleared without a budget", () =>
    forSeeds(runs, async (seed) => {
      const [truth, random] = [randomModel(seed), seeded(seed)];
      const [scope, budget] = [pick(random, ["all", "suspects"]), pick(random, [0, 2, undefined, undefined])];
      const { record, model } = await compare(truth, truth, {
        scope,
        budget,
        traced: stepsOf(truth, random, seed % 3),
      });
      expect(record).toMatchObject({ changes: [], suspects: [] });
      expect(record.drift).toBe(record.ending === "done" ? "unchanged" : "unknown");
      expect(diffModels(model, truth).changes).toEqual([]);
    }));

  test("an equality between parameters of different types does not hide a precondition of the old model", async () => {
    const text = `(define (domain d) (:types box - thing) (:predicates (open ?b - box) (held ?t - thing))
      (:action take :parameters (?t - thing ?b - box) :precondition (and (= ?t ?b) (open ?b)) :effect (held ?t)))`;
    const truth = modelOf(domainFrom(text), "d");
    for (const budget of [0, 1, 2, 3, 4]) {
      const { record, model } = await compare(truth, truth, { budget });
      expect([record.changes, record.suspects, diffModels(model, truth).changes]).toEqual([[], [], []]);
    }
  });

  test("the scope suspects finds any one new precondition or changed effect", () =>
    forSeeds(runs, async (seed) => {
      const [old, random] = [randomModel(seed), seeded(seed)];
      const truth = withOneChange(old, pick(random, ["precondition", "effect"]), random) ?? old;
      const { record, model } = await compare(old, truth, { scope: "suspects" });
      expect(record.drift).toBe(truth === old ? "unchanged" : "changed");
      expect(record.changes.length > 0).toBe(truth !== old);
      expect(diffModels(model, truth).changes).toEqual([]);
    }));
}
