import { describe, it } from "vitest";
import { forSeeds } from "../support/property.js";
import { checkComplete, checkConflicts, checkSound, SETTINGS } from "./comparison.js";

const RUNS = 200;

describe.each(Object.entries(SETTINGS))("against a list of all models, with %s", (_, setting) => {
  it("settles only what its cited queries show", () => forSeeds(RUNS, (seed) => checkSound(setting, seed)));
  it("settles all that single steps show", () => forSeeds(RUNS, (seed) => checkComplete(setting, seed)));
  it("reports a conflict when no model fits", () => forSeeds(RUNS, (seed) => checkConflicts(setting, seed)));
});
