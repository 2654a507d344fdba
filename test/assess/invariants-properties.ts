/** Invariants and folded claims, checked by brute force against the true model's reachable states. */
import { produce } from "immer";
import { expect, test } from "vitest";
import { reversed } from "../../benchmarks/invariants/reversed.js";
import { simulatedAgent } from "../../src/agents/simulated.js";
import { atomKey, literalOf, substitute } from "../../src/core/atom.js";
import { domainOf } from "../../src/core/model.js";
import { pick, seeded, shuffled } from "../../src/core/random.js";
import { bind } from "../../src/core/vocabulary.js";
import { Candidates } from "../../src/lifted/candidates.js";
import { inferInvariants } from "../../src/lifted/invariants/infer.js";
import { ProblemInstance } from "../../src/lifted/problem-instance.js";
import { State } from "../../src/lifted/state.js";
import { assess } from "../support/assess.js";
import { forSeeds } from "../support/property.js";
import { objectsFor, randomModel } from "../support/random-domain.js";
import { after, groundings, reachableStates, resettable } from "../support/reachable.js";

const MOST_STATES = 60;

/** Plain random tasks have few invariants. Here most actions trade one fact for another, and states are sparse. */
function randomTask(seed) {
  const random = seeded(`task ${seed}`);
  const model = randomModel(seed);
  const truth = produce(model, ({ actions }) => {
    for (const [at, action] of actions.entries()) {
      const { atoms, count } = new Candidates(model, model.actions[at], { wellTypedOnly: true });
      const [lost, ...rest] = shuffled(random, atoms.slice(0, count));
      if (rest.length === 0 || random() < 0.25) continue;
      const gained = (random() < 0.6 && rest.find(([name]) => name === lost[0])) || rest[0];
      action.precondition = [{ atom: lost, positive: true }, ...action.precondition.slice(0, pick(random, [0, 0, 1]))];
      const trade = [lost, gained].map((atom) => ({ atom, positive: atom === gained }));
      action.effect = [...trade, ...action.effect.slice(0, pick(random, [0, 0, 1]))];
    }
  });
  const objects = objectsFor(truth, pick(random, [1, 2]));
  const init = truth.predicates.flatMap((predicate) =>
    shuffled(random, groundings([predicate], truth, objects)).slice(0, pick(random, [0, 1, 1, 1, 2, 4])),
  );
  const problem = { name: "random", objects, init };
  return { truth, problem, random, ...reachableStates(domainOf(truth), problem, MOST_STATES) };
}

/** Whether some objects make all the literals true in one of the states. */
function occurs({ truth, problem, states }, parameters, literals): boolean {
  const signature = { name: "", parameters };
  const bindings = groundings([signature], truth, problem.objects).map(([, ...args]) => bind(signature, args));
  return states.some((state) => {
    const keys = new Set(state.map(atomKey));
    const isTrue = (atom) => (atom[0] === "=" ? atom[1] === atom[2] : keys.has(atomKey(atom)));
    return bindings.some((one) => literals.every(({ atom, positive }) => isTrue(substitute(atom, one)) === positive));
  });
}

const changes = ({ states }, predicate): boolean =>
  new Set(states.map((state) => `${state.filter(([name]) => name === predicate).sort()}`)).size > 1;

export function invariantProperties(runs: number): void {
  test("no invariant of a model fails in a reachable state, however much of the model is open", async () => {
    let [functional, others] = [0, 0];
    await forSeeds(3 * runs, (seed) => {
      const task = randomTask(seed);
      const { truth, problem, random } = task;
      const doubt = pick(random, [0, 0, 0.2]);
      const bounds = truth.actions.map((action) => {
        const candidates = new Candidates(truth, action);
        const spare = Array.from({ length: 2 * candidates.count }, (_, literal) => candidates.literal(literal));
        const some = (literals, share) => literals.filter(() => random() < share);
        const required = some(action.precondition, 1 - doubt);
        const unsure = action.precondition.filter((literal) => !required.includes(literal));
        return {
          ...action,
          required,
          alternatives: unsure.map((literal) => [...some(spare, 0.1), literal]),
          certainEffects: some(action.effect, 1 - doubt),
          possibleEffects: [...action.effect, ...some(spare, doubt)],
          restored: action.effect
            .filter(({ positive }) => positive)
            .map(({ atom }) => [atom, pick(random, spare).atom]),
        };
      });
      const start = State.of(new ProblemInstance(truth, problem.objects), problem.init);
      for (const invariant of inferInvariants(truth, bounds, [start]).invariants) {
        const { kind, predicate, variables, literals } = invariant;
        const broken = kind === "static" ? changes(task, predicate) : occurs(task, variables, literals);
        expect(broken, JSON.stringify(invariant)).toBe(false);
        if (kind === "static" || !changes(task, literals[0].atom[0])) continue;
        if (literals.length === 3) functional++;
        else others++;
      }
    });
    expect(Math.min(functional, others)).toBeGreaterThan(runs / 2);
  });

  test("the stored invariants hold, and no set of folded claims makes a difference in a reachable state", async () => {
    let folded = 0;
    await forSeeds(runs, async (seed) => {
      const task = randomTask(seed);
      const { truth, problem, random, states, steps } = task;
      const domain = domainOf(truth);
      const run = await assess(domain, {
        agent: resettable(simulatedAgent(domain), [problem]),
        start: "reachable",
        problems: [problem],
        exploreLimit: 100,
        searchLimit: 40,
        budget: pick(random, [10, 25, 200, 200]),
      });
      const { invariants, ...record } = await run.folded();
      const claims = record.capabilities.flatMap(({ name, claims }) =>
        claims.filter((claim) => claim.folded).map((claim) => ({ ...claim, action: name })),
      );
      const plain = JSON.stringify(record, (key, value) => (key === "folded" ? undefined : value));
      expect(plain).toBe(JSON.stringify(run.record));
      expect(claims.filter(({ status }) => status !== "open")).toEqual([]);
      if (claims.length === 0) return;
      folded++;
      expect(invariants.static.filter((predicate) => changes(task, predicate))).toEqual([]);
      for (const { variables, premises, conclusion } of invariants.rules) {
        const { atom, positive } = literalOf(conclusion);
        expect(occurs(task, variables, [...premises.map(literalOf), { atom, positive: !positive }])).toBe(false);
      }
      const behaviour = (model) => {
        const compiled = domainOf(model);
        return states.flatMap((state) =>
          steps.map((step) => JSON.stringify(after(compiled, problem.objects, state, step))),
        );
      };
      for (const model of [truth, run.model]) {
        const expected = behaviour(model);
        for (const some of [claims, claims.filter(() => random() < 0.5)])
          expect(behaviour(reversed(model, some))).toEqual(expected);
      }
    });
    expect(folded).toBeGreaterThan(runs / 4);
  });
}
