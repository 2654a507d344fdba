import { expect, it } from "vitest";
import { diffModels } from "../../src/core/diff.js";
import { domainOf } from "../../src/core/model.js";
import { Candidates } from "../../src/lifted/candidates.js";
import { assess, falseClaims, unsafeSteps } from "../support/assess.js";
import { forSeeds } from "../support/property.js";
import { objectsFor, randomModel } from "../support/random-domain.js";
import { strictAgent } from "../support/strict-agent.js";

/** Whether some well-typed state meets the precondition, and no other literal is idle because of the types. */
function isPlain(model, action) {
  const candidates = new Candidates(model, action);
  const numbers = (literals) => literals.map(({ atom }) => candidates.atoms.findIndex((one) => `${one}` === `${atom}`));
  const required = numbers(action.precondition.filter(({ positive }) => positive));
  const others = numbers([...action.precondition, ...action.effect]);
  return others.every((one) => candidates.canHold([...required, one], candidates.distinct.args));
}

export function subtypeProperties(runs: number) {
  it.each(["new objects", "a problem's objects"])(
    "learns literals on subtypes with %s, and sends no ill-typed atom",
    (kind) =>
      forSeeds(runs, async (seed) => {
        const truth = randomModel(seed, { subtypes: true, equalities: false });
        const domain = domainOf(truth);
        const objects = kind === "new objects" ? undefined : objectsFor(truth, 3);
        const { record, model, safeModel } = await assess(domain, {
          seed,
          objects,
          audit: 4,
          agent: strictAgent(domain),
        });
        expect(record.status).not.toBe("contradicted");
        expect(falseClaims(truth, record)).toEqual([]);
        expect(unsafeSteps(truth, safeModel)).toEqual([]);
        if (!truth.actions.every((action) => isPlain(truth, action))) return;
        expect(record.status).toBe("exact");
        expect(diffModels(truth, model).changes.filter(({ literal }) => !literal.includes("(= "))).toEqual([]);
      }),
  );
}
