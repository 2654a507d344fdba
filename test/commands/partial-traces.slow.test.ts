import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { drift, learn } from "../../src/index.js";
import { scratch, textOf } from "../support/cli.js";
import { saved } from "../traces/support.js";

const ROOMS = `(define (domain rooms) (:predicates (at ?r) (door ?from ?to) (awake))
  (:action move :parameters (?from ?to) :precondition (and (at ?from) (door ?from ?to) (awake))
    :effect (and (not (at ?from)) (at ?to)))
  (:action wake :parameters () :effect (awake)))`;

/** Only the two moves can have changed `at`, and no state shows both sides of either. */
const WALK = `(observation (:state (at a) (not (at c)) (not (awake)))
  (:action (wake)) (:state (awake))
  (:action (move a b)) (:state)
  (:action (move b c)) (:state (at c) (not (at a))))`;

const learned = (text: string, options = {}) =>
  learn({ vocabulary: saved(ROOMS), traces: [dirname(saved(text))], ...options });

const claimOf = ({ capabilities }, action: string, part: string, literal: string) =>
  capabilities.find(({ name }) => name === action).claims.find((one) => one.part === part && one.literal === literal);

test("a value is carried past steps that cannot touch it, and the report says that it was not seen", async () => {
  const out = join(scratch(), "out");
  const result = await learned(WALK, { out });
  expect(result.assumptions).toContain("partial-traces");
  expect(claimOf(result, "move", "effect", "(at ?to)")).toMatchObject({ holds: true, status: "proved" });
  expect(claimOf(result, "move", "effect", "(not (at ?from))")).toMatchObject({ holds: true, status: "proved" });
  expect(textOf(out, "report.md")).toContain("(inferred, not seen)");
});

test("a precondition that was never seen to hold stays open, and out of the guess", async () => {
  const shown = "(door a b) (door b c) (awake) (not (door a a)) (not (door b b)) (not (door c c))";
  const result = await learned(WALK.replace("(:state)", `(:state ${shown} (at b) (not (at a)))`), {
    positivePreconditions: true,
  });
  expect(claimOf(result, "move", "precondition", "(door ?from ?to)")).toMatchObject({ holds: true, status: "open" });
  expect(claimOf(result, "move", "precondition", "(door ?to ?from)")).toMatchObject({ holds: false, status: "open" });
});

test("an effect that no sighting proves is guessed, and stays open", async () => {
  const tour = [..."bcdefg"].map((to, at) => `(:action (move ${"abcdef"[at]} ${to})) (:state (at ${to}))`);
  const rooms = [..."bcdefg"].map((room) => `(not (at ${room}))`);
  const elsewhere = [..."uvwxyz"].map((room) => `(not (at ${room}))`);
  const result = await learned(
    `(observation (:state (at a) ${rooms.join("")} ${elsewhere.join("")}) ${tour.join("")})`,
  );
  expect(claimOf(result, "move", "effect", "(not (at ?from))")).toMatchObject({ holds: true, status: "open" });
});

test("a run with an agent resumes to the exact model", async () => {
  const options = { vocabulary: saved(ROOMS), traces: [saved(WALK)], agent: { pddl: saved(ROOMS) }, newObjects: true };
  const out = join(scratch(), "out");
  expect(await learn({ ...options, out, audit: 0, budget: 1 })).toMatchObject({ status: "partial" });
  expect(await learn({ ...options, out, audit: 0, resume: true })).toMatchObject({ status: "exact", traceSteps: 3 });
});

test("the class adl leaves such steps out, and says so", async () => {
  const warnings: string[] = [];
  const result = await learned(WALK, { modelClass: "adl", onWarning: (text) => warnings.push(text) });
  expect(warnings).toEqual([expect.stringMatching(/step 1: a state leaves atoms unknown/)]);
  expect(result.traceSteps).toBeUndefined();
});

test("drift proves a change from them, but cannot take them as optimal", async () => {
  const problem = saved("(define (problem p) (:domain rooms) (:objects a b c) (:init (at a)) (:goal (at c)))");
  const options = { oldModel: saved(ROOMS.replace(" (at ?to))", ")")), traces: [dirname(saved(WALK))] };
  expect(await drift(options)).toMatchObject({ drift: "changed", changes: [{ literal: "(at ?to)" }] });
  await expect(drift({ ...options, problems: [problem], optimal: true })).rejects.toThrow("needs whole states");
});

const LAMPS = `(define (domain lamps) (:types lamp room) (:constants hall - lamp) (:predicates (lit ?l - lamp))
  (:action light :parameters (?l - lamp) :effect (lit ?l)))`;
const lamps = (rest: string) => ({
  problems: [saved("(define (problem p) (:domain lamps) (:objects a - lamp r - room) (:init) (:goal (lit a)))")],
  traces: [saved(`(observation (:state (not (lit a)) ${rest}) (:action (light a)) (:state (lit a) ${rest}))`)],
});

test("an observation that lists every atom is whole", async () => {
  const inputs = lamps("(not (lit hall))");
  expect((await learn({ vocabulary: saved(LAMPS), ...inputs, modelClass: "adl" })).traceSteps).toBe(1);
  const { optimal } = await drift({ oldModel: saved(LAMPS), ...inputs, optimal: true });
  expect(optimal).toEqual({ shortcuts: [], complete: true });
});

test.each(["", "(not (lit r))"])("one that lacks a constant's atom is not, whatever else it has (%#)", async (rest) => {
  expect((await learn({ vocabulary: saved(LAMPS), ...lamps(rest), modelClass: "adl" })).traceSteps).toBeUndefined();
  await expect(drift({ oldModel: saved(LAMPS), ...lamps(rest), optimal: true })).rejects.toThrow("needs whole states");
});
