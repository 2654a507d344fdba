/** Candidates are numbered within each action, so what a trace shows of one must not be credited to another. */
import { expect, test } from "vitest";
import { vocabularyOf } from "../../src/core/vocabulary.js";
import { Histories } from "../../src/evidence/likelihood/histories.js";
import { learn } from "../../src/index.js";
import { readDomain } from "../../src/pddl/index.js";
import { saved } from "../traces/support.js";

const LAMP = `(define (domain lamp) (:predicates (lit) (warm))
  (:action on :parameters () :precondition (not (lit)) :effect (lit))
  (:action off :parameters () :precondition (lit) :effect (not (lit))))`;

test("a partial trace proves the effects of each action from its own steps", async () => {
  const trace = `(observation (:state (not (lit))) (:action (on)) (:state (lit)) (:action (off)) (:state (not (lit))))`;
  const { capabilities } = await learn({ vocabulary: saved(LAMP), traces: [saved(trace)] });
  const proved = capabilities.map(({ claims }) =>
    claims.filter(({ status, holds }) => status === "proved" && holds).map(({ literal }) => literal),
  );
  expect(proved).toEqual([["(lit)"], ["(not (lit))"]]);
});

test("the histories of noisy traces tell the steps of two actions on one atom apart", () => {
  const histories = new Histories(vocabularyOf(readDomain({ name: "lamp", text: LAMP })));
  const [dark, lit] = [{ atoms: [] }, { atoms: [["lit"]] }];
  histories.add(["on"], dark, lit, false, true);
  histories.add(["off"], lit, dark, false, false);
  expect(histories.predicates.get("lit").touches.map(({ action }) => action.candidates.action.name)).toEqual([
    "on",
    "off",
  ]);
});
