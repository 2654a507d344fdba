/** Random agents whose either-or condition or conditional effect shows in the states that they can reach. */
import { OwnAtoms } from "../../src/assess/diagnosis/own-atoms.js";
import { atomKey, atomOfKey } from "../../src/core/atom.js";
import type { Domain, Problem } from "../../src/core/domain.js";
import { pick, seeded } from "../../src/core/random.js";
import { apply } from "../../src/core/semantics.js";
import { Evidence } from "../../src/evidence/strips/evidence.js";
import { objectsFor, randomOutsider } from "./random-domain.js";
import { groundings } from "./reachable.js";

/** So many of the nearest states are looked at, and then so many drawn from those found beyond them. */
const STATES = { nearest: 60, further: 140 };

/** Two objects of each type, and each atom true by even chance. */
export function randomStart(domain: Domain, seed: number | string): Problem {
  const [objects, random] = [objectsFor(domain, 2), seeded(`start ${seed}`)];
  const init = groundings(domain.predicates, domain, objects).filter(() => random() < 0.5);
  return {
    name: "random",
    objects,
    init,
    goal: { kind: "and", operands: [] },
    values: new Map(),
    minimizesCost: false,
  };
}

/** Whether no STRIPS model fits all the steps of an action in the reachable states that are looked at. */
function shows(domain: Domain, name: string, { objects, init }: Problem): boolean {
  const evidence = new Evidence({ ...domain, actions: domain.actions.filter((action) => action.name === name) });
  const steps = groundings(domain.actions, domain, objects);
  const [own, met] = [new OwnAtoms(domain, name), new Set<string>()];
  const keyOf = (state: Set<string>): string => [...state].sort().join();
  const waiting = [new Set(init.map(atomKey))];
  const [found, random] = [new Set(waiting.map(keyOf)), seeded(0)];
  for (let count = 0; count < STATES.nearest + STATES.further && waiting.length > 0; count++) {
    const [state] = waiting.splice(count < STATES.nearest ? 0 : pick(random, [...waiting.keys()]), 1);
    const before = [...state].map(atomOfKey);
    let world = { types: domain.types, objects, state: new Set(state) };
    for (const step of steps) {
      const ran = domain.actions.some((action) => action.name === step[0] && apply(world, action, step.slice(1)));
      const reached = world.state;
      if (ran) world = { ...world, state: new Set(state) };
      if (ran && found.size < found.add(keyOf(reached)).size) waiting.push(reached);
      // The odd rule is about the arguments, so one step stands for all that agree on them.
      if (step[0] !== name || met.size === met.add(`${own.values({ state: before, step }, state)}`).size) continue;
      const common = { objects: {}, source: { query: 0, step: 0 } };
      evidence.record(
        ran
          ? { ...common, before, steps: [step], after: [...reached].map(atomOfKey) }
          : { ...common, state: before, step },
      );
      if (evidence.conflicts.length > 0) return true;
    }
  }
  return false;
}

export function reachableOutsider(
  seed: number,
  kind: "when" | "or",
): { domain: Domain; action: string; problem: Problem } {
  for (let attempt = 0; ; attempt++) {
    const { domain, action } = randomOutsider(seed + 1_000_000 * attempt, kind);
    const problem = randomStart(domain, `${seed} ${attempt}`);
    if (shows(domain, action, problem)) return { domain, action, problem };
  }
}
