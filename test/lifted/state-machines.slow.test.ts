import { expect, test } from "vitest";
import { randomCase } from "../../benchmarks/support/random-properties.js";
import { isA } from "../../src/core/types.js";
import { stateMachines } from "../../src/lifted/state-machines/index.js";

/** Follows every object through all the reachable states of a random task. Returns how many moves it saw. */
function checkMachines(seed: number, family: "strips" | "adl"): number {
  const { domain, problem, graph } = randomCase(seed, family, 40, []);
  let seen = 0;
  for (const { kinds, states, moves } of stateMachines(domain, problem).machines) {
    for (const [object] of [...problem.objects].filter(([, type]) => kinds.includes(type) && type !== "object")) {
      const fits = ([name, ...args]: string[], { predicate, terms }) =>
        name === predicate &&
        terms.every((term, at) => {
          if (term === "self" || term.constant) return args[at] === (term.constant ?? object);
          return !domain.types.has(term.kind) || isA(domain.types, problem.objects.get(args[at]), term.kind);
        });
      const places = graph.states.map((state) => {
        const atoms = [...state].map((key) => key.split(" ")).filter((atom) => states.some((one) => fits(atom, one)));
        expect(atoms.length, `seed ${seed}: ${object} is in ${atoms}`).toBeLessThan(2);
        return atoms[0] ? [...states.keys()].filter((at) => fits(atoms[0], states[at])) : [states.length];
      });
      for (const [from, successors] of graph.successors.entries()) {
        for (const to of successors.filter((one) => `${places[one]}` !== `${places[from]}`)) {
          const drawn = moves.some((move) => places[from].includes(move.from) && places[to].includes(move.to));
          expect(drawn, `seed ${seed}: ${object} goes from ${places[from]} to ${places[to]}`).toBe(true);
          seen++;
        }
      }
    }
  }
  return seen;
}

test.each(["strips", "adl"] as const)(
  "an object is in one state at a time, and makes only moves that are drawn: %s",
  (family) => {
    let seen = 0;
    for (let seed = 0; seed < Number(process.env.RUNS ?? 40); seed++) seen += checkMachines(seed, family);
    expect(seen).toBeGreaterThan(100);
  },
);
