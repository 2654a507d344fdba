import { expect, test } from "vitest";
import { seeded } from "../../src/core/random.js";
import { Solver } from "../../src/lifted/equivalence/solver.js";
import { forSeeds } from "../support/property.js";
import { agreesWithSimulation, seesThroughRewriting } from "./equivalence-properties.js";

test("the solver agrees with a truth table, also when clauses come after a solution", async () => {
  const verdicts = new Set();
  await forSeeds(150, (seed) => {
    const random = seeded(`clauses ${seed}`);
    const solver = new Solver(() => {});
    const variables = Array.from({ length: 9 }, () => solver.variable());
    const clauses = [];
    let rows = Array.from({ length: 2 ** variables.length }, (_, row) => row);
    for (let round = 0; round < 5; round++) {
      for (let count = 0; count < 8; count++) {
        const some = new Set([0, 1, 2].map(() => variables[Math.floor(random() * variables.length)]));
        const clause = [...some].map((literal) => literal ^ Number(random() < 0.5));
        solver.add(clause);
        clauses.push(clause);
        rows = rows.filter((row) => clause.some((literal) => ((row >> (literal >> 1)) & 1) !== (literal & 1)));
      }
      const values = solver.solve();
      expect(values !== undefined).toBe(rows.length > 0);
      if (values) expect(clauses.every((clause) => clause.some((literal) => values[literal]))).toBe(true);
      verdicts.add(rows.length > 0);
    }
  });
  expect(verdicts.size).toBe(2);
});

test.each([false, true])("on mutants, the search agrees with simulation (derived: %s)", (derived) =>
  agreesWithSimulation(derived ? 12 : 25, derived),
);

test.each([false, true])("a rewritten domain is the same (derived: %s)", (derived) =>
  seesThroughRewriting(10, derived),
);
