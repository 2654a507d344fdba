import { expect, test } from "vitest";
import { domainOf } from "../../../src/core/model.js";
import { atomsOf, errors, hiddenText, run, successors } from "./support.js";

/** A run that sees one demonstration, and can ask nothing. */
async function watched(world, ...states: string[]) {
  const demonstrate = () => ({ objects: Object.fromEntries(world.objects), trace: states.map(atomsOf) });
  return run({ ...world, demonstrate }, world.domain, { budget: 1 });
}

const STOVES = hiddenText(
  `(:predicates (wet ?s) (burning ?s) (warm ?s))
   (:action wait :parameters (?s) :precondition (burning ?s) :effect (warm ?s))
   (:action light :parameters (?s) :precondition (not (wet ?s)) :effect (and (burning ?s) (warm ?s)))`,
  "(:objects a b) (:init (wet a) (burning a))",
);
const WET = ["wet a", "wet a,wet b"];

test("a join that was not tested stays out of the safe model", async () => {
  const start = "burning a,wet a";
  const { model, safeModel, record } = await watched(
    STOVES,
    start,
    `${start},warm a`,
    `${start},warm a,burning b,warm b`,
  );
  expect(errors(model, STOVES, WET).invented).toBeGreaterThan(0);
  expect(errors(safeModel, STOVES, WET).invented).toBe(0);
  expect(successors(domainOf(safeModel), STOVES.objects, "wet a")).toEqual(["burning b,warm b,wet a"]);
  expect(record.capabilities[0].claims.find(({ literal }) => literal.startsWith("(not (wet"))).toMatchObject({
    status: "open",
    reason: expect.stringContaining("may belong to another capability"),
  });
});

test("the safe model allows no mix of two joined steps that was not seen", async () => {
  const world = hiddenText(
    `(:predicates (cut ?x) (glued ?x) (sold ?x))
     (:action sell :parameters (?x) :precondition (and (cut ?x) (glued ?x)) :effect (sold ?x))
     (:action make :parameters (?x) :precondition (and (not (cut ?x)) (not (glued ?x)))
       :effect (and (cut ?x) (glued ?x) (sold ?x)))`,
    "(:objects a b) (:init (cut a) (glued a))",
  );
  const start = "cut a,glued a";
  const { model, safeModel } = await watched(world, start, `${start},sold a`, `${start},sold a,cut b,glued b,sold b`);
  expect(errors(model, world, ["cut a"]).invented).toBe(1);
  expect(errors(safeModel, world, ["cut a"])).toEqual({ steps: 1, lacking: 0, invented: 0 });
});
