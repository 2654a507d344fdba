import { test } from "vitest";
import { agreesWithSimulation, seesThroughRewriting } from "./equivalence-properties.js";

test.each([false, true])("on 200 mutants, the search agrees with simulation (derived: %s)", (derived) =>
  agreesWithSimulation(200, derived),
);

test.each([false, true])("100 rewritten domains are the same (derived: %s)", (derived) =>
  seesThroughRewriting(100, derived),
);
