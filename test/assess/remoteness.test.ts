import { expect, test } from "vitest";
import { dropsQuantifiedException, remoteness } from "../../src/assess/adl/reachable/remoteness.js";
import { rule } from "../../src/evidence/rules/rule.js";

const [AT, LIFTING] = [0, 1];
const [CRATE, PLACE, NEAR, FAR, OTHER] = [0, 1, 2, 3, 4];
const exception = rule(1, 3, [{ predicate: LIFTING, terms: [1, 2] }]);
const mutant = { path: [rule(1, 1, []), exception] };

function when(hoist: number, crate: number): number {
  const facts = [
    { predicate: LIFTING, objects: [hoist, crate] },
    ...[CRATE, NEAR].map((object) => ({ predicate: AT, objects: [object, PLACE] })),
  ];
  return remoteness(mutant, { state: { facts: () => facts }, binding: [CRATE] });
}

test("an exception that holds of the argument, of its neighbour or far away makes three kinds of near miss", () => {
  expect(new Set([when(NEAR, CRATE), when(NEAR, OTHER), when(FAR, OTHER)]).size).toBe(3);
  expect(when(FAR, CRATE)).toBe(when(NEAR, CRATE));
});

test("only an exception with objects of its own can be remote", () => {
  const aboutArgument = { path: [mutant.path[0], rule(1, 1, [{ predicate: LIFTING, terms: [0, 0] }])] };
  expect([mutant, aboutArgument, { path: [exception] }].map(dropsQuantifiedException)).toEqual([true, false, false]);
});
