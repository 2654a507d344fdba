import { expect, it } from "vitest";
import { modelOf } from "../../src/core/model.js";
import { assess, domainFrom } from "../support/assess.js";
import { expectExact } from "./properties.js";

const lock = (precondition: string) =>
  domainFrom(`(define (domain lock) (:predicates (a) (b) (c) (d) (e) (f) (g))
    (:action open :precondition (and ${precondition}) :effect (d)))`);

it("goes on with a long search when there are no other objects to vary", async () => {
  const domain = lock("(a) (b) (c) (not (d)) (not (e)) (not (f)) (not (g))");
  const verdict = await assess(domain);
  expect(verdict.exchanges.findIndex(({ answer }) => answer.executed > 0)).toBeGreaterThan(25);
  expectExact(modelOf(domain, "lock"), verdict);
});

it("gives up at the search limit, and proves nothing of an action that never works", async () => {
  const { record, safeModel } = await assess(lock("(a) (not (a))"), { searchLimit: 10 });
  const [open] = record.capabilities;
  expect(open).toMatchObject({ status: "partial", successes: 0, failures: 10 });
  expect(open.claims.filter(({ status }) => status !== "open")).toEqual([]);
  expect(safeModel.actions).toEqual([]);
});
