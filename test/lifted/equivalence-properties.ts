/** Judges the search by the core's semantics, which it does not use. */
import { expect } from "vitest";
import { mutated, rewritten } from "../../benchmarks/support/mutate.js";
import { groundings, randomAdl, randomState } from "../../benchmarks/support/random-adl.js";
import { atomKey } from "../../src/core/atom.js";
import { pick, seeded } from "../../src/core/random.js";
import { apply } from "../../src/core/semantics.js";
import { compareDomains } from "../../src/lifted/equivalence/index.js";
import { deriveByBruteForce } from "../support/derive.js";
import { forSeeds } from "../support/property.js";

const worldsOf = (domains, objects, atoms) =>
  domains.map((domain) =>
    deriveByBruteForce(domain, { types: domain.types, objects, state: new Set(atoms.map(atomKey)) }),
  );

/** How the domains differ on a step or a derived atom, if they do. */
function faultOf(domains, worlds, subject) {
  const [was, now] = domains.map(({ actions, axioms = [] }, side) => {
    const action = actions.find(({ name }) => name === subject[0]);
    if (!action) return worlds[side].state.has(atomKey(subject));
    const world = { ...worlds[side], state: new Set<string>(worlds[side].state) };
    if (!apply(world, action, subject.slice(1))) return undefined;
    return [...world.state]
      .filter((key) => !axioms.some(({ name }) => name === key.split(" ")[0]))
      .sort()
      .join();
  });
  if (was === now) return undefined;
  if (typeof was === "boolean") return "derived";
  return was === undefined ? "only-after" : now === undefined ? "only-before" : "effect";
}

/** Each counterexample is real and needs all its atoms, and random states show no fault that was missed. */
export async function agreesWithSimulation(runs: number, derived: boolean) {
  const faults = new Set();
  await forSeeds(runs, (seed) => {
    const random = seeded(`mutant ${seed}`);
    const { domain, problem } = randomAdl(seed, { derived });
    const domains = [domain, rewritten(random, mutated(random, domain))];
    const { counterexamples } = compareDomains(domains[0], domains[1]);
    const found = counterexamples.map((example) => {
      const subject = example.fault === "derived" ? example.atom : example.step;
      const objects = new Map([...domain.constants, ...Object.entries(example.objects)]);
      const faultIn = (atoms) => faultOf(domains, worldsOf(domains, objects, atoms), subject);
      expect(faultIn(example.state)).toBe(example.fault);
      for (const at of example.state.keys()) expect(faultIn(example.state.toSpliced(at, 1))).not.toBe(example.fault);
      faults.add(example.fault);
      return `${subject[0]} ${example.fault}`;
    });
    const signatures = [...domain.actions, ...domain.predicates.filter((predicate) => predicate.derived)];
    for (let count = 0; count < 15; count++) {
      const worlds = worldsOf(domains, problem.objects, randomState(random, domain, problem.objects));
      for (const signature of signatures) {
        const subjects = groundings(domain.types, problem.objects, signature);
        for (const subject of [0, 1, 2].map(() => pick(random, subjects))) {
          const fault = faultOf(domains, worlds, subject);
          if (fault) expect(found).toContain(`${subject[0]} ${fault}`);
        }
      }
    }
  });
  expect(faults.size).toBe(derived ? 4 : 3);
}

export function seesThroughRewriting(runs: number, derived: boolean) {
  return forSeeds(runs, (seed) => {
    const { domain } = randomAdl(seed, { derived });
    const { counterexamples, coverage } = compareDomains(domain, rewritten(seeded(`rewrite ${seed}`), domain));
    expect(counterexamples).toEqual([]);
    expect(coverage.length).toBeGreaterThanOrEqual(domain.actions.length);
    expect(coverage.filter(({ objects }) => objects !== "any" && !(Number(objects) >= 2))).toEqual([]);
  });
}
