import { expect, test } from "vitest";
import { seeded } from "../../src/core/random.js";
import { CompiledAction } from "../../src/lifted/action.js";
import { ProblemInstance } from "../../src/lifted/problem-instance.js";
import { State } from "../../src/lifted/state.js";
import { randomWalk } from "../../src/lifted/walk.js";
import { readDomain } from "../../src/pddl/index.js";

function walker(body: string, count: number) {
  const domain = readDomain({ name: "domain", text: `(define (domain d) (:predicates (on ?x)) ${body})` });
  const objects = Array.from({ length: count }, (_, at) => [`o${at}`, "object"] as const);
  const start = State.of(new ProblemInstance(domain, objects), []);
  const actions = domain.actions.map((action) => new CompiledAction(domain, action));
  return (length: number, seed: number, accept?) => randomWalk(actions, start, length, seeded(seed), accept);
}

const LIGHT = "(:action light :parameters (?x) :precondition (not (on ?x)) :effect (on ?x))";

test("a walk can take any step, ends at a dead end, and does not depend on earlier walks", () => {
  const walk = walker(LIGHT, 3);
  const plans = Array.from({ length: 60 }, (_, seed) => walk(10, seed).join(" "));
  expect(new Set(plans).size).toBe(6);
  expect(plans[59]).toBe(walker(LIGHT, 3)(10, 59).join(" "));
  expect(walk(10, 0, (next) => next.facts().length < 3)).toHaveLength(2);
});

test("a walk gives up on an action whose arguments would take too long to rule out", () => {
  const chain = "(not (= ?a ?b)) (not (= ?b ?c)) (not (= ?c ?d)) (not (= ?d ?e)) (not (= ?e ?f))";
  const never = `(:action never :parameters (?a ?b ?c ?d ?e ?f) :precondition (and ${chain} (= ?e ?f)) :effect (on ?a))`;
  expect(walker(never + LIGHT, 100)(5, 0).map(([name]) => name)).toEqual(new Array(5).fill("light"));
});
