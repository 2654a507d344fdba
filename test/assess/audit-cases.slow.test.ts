import { expect, it } from "vitest";
import { assess } from "../support/assess.js";
import { randomOutsider } from "../support/random-domain.js";
import { auditProperties } from "./audit-properties.js";

auditProperties(20);

it.each([284527402, 2139234355])(
  "does not take a repeated failure for an attack on a precondition: %i",
  async (seed) => {
    const { domain, action } = randomOutsider(seed, "or");
    const { record } = await assess(domain, { seed, audit: undefined });
    expect(record.capabilities.find(({ name }) => name === action).contradiction?.cause).toBe("disjunction");
  },
);
