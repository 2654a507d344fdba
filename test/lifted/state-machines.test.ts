import { expect, test } from "vitest";
import { stateMachines } from "../../src/lifted/state-machines/index.js";
import { readDomain, readProblem } from "../../src/pddl/index.js";

/** Each move as "KIND: FROM > TO", with "!" for one that cannot be undone. */
function moves(body: string, start?: string): string[] {
  const domain = readDomain({ name: "domain", text: `(define (domain d) ${body})` });
  const problem = start && readProblem({ name: "problem", text: `(define (problem p) ${start})` }, domain);
  return stateMachines(domain, problem || undefined)
    .machines.flatMap(({ kinds, states, moves }) => {
      const names = states.map(({ predicate, terms }) =>
        [predicate, ...terms.flatMap((one) => one.kind ?? one.constant ?? [])].join(" "),
      );
      return moves.map(
        ({ from, to, final }) => `${kinds}: ${names[from] ?? "none"} ${final ? "!" : ">"} ${names[to] ?? "none"}`,
      );
    })
    .sort();
}

const carry = (by: string, parameters: string, also = "") => `
  (:action load-${by} :parameters (${parameters}) :precondition (and ${also} (at ?p ?l) (at ?v ?l)) :effect (and (in ?p ?v) (not (at ?p ?l))))
  (:action unload-${by} :parameters (${parameters}) :precondition (and ${also} (in ?p ?v) (at ?v ?l)) :effect (and (at ?p ?l) (not (in ?p ?v))))`;
const POST = `(:types package truck plane place) (:predicates (at ?x ?l - place) (in ?p - package ?v))
  ${["truck", "plane"].map((by) => carry(by, `?p - package ?v - ${by} ?l - place`)).join("")}
  (:action drive :parameters (?v - truck ?a ?b - place) :precondition (at ?v ?a) :effect (and (at ?v ?b) (not (at ?v ?a))))`;
const PACKAGE = ["at place > in plane", "at place > in truck", "in plane > at place", "in truck > at place"].map(
  (move) => `package: ${move}`,
);

test("a package is at a place, in a truck or in a plane, and a truck that is always at a place gets no machine", () => {
  expect(moves(POST)).toEqual(PACKAGE);
});

test("without types, the facts that never change tell the kinds apart", () => {
  const actions = ["truck", "plane"].map((by) => carry(by, "?p ?v ?l", `(package ?p) (${by} ?v) (place ?l)`));
  const start = "(:objects p t a l) (:init (package p) (truck t) (plane a) (place l) (at p l) (at t l) (at a l))";
  expect(
    moves(
      `(:predicates (at ?x ?l) (in ?p ?v) (package ?x) (truck ?x) (plane ?x) (place ?x)) ${actions.join("")}`,
      start,
    ),
  ).toEqual(PACKAGE);
});

test("states that an object can be in together are not drawn as one machine", () => {
  expect(moves(POST, "(:objects p - package t - truck l - place) (:init (at p l) (in p t))")).toEqual([]);
  expect(moves(POST.replace("(not (at ?p ?l))", ""))).toEqual([]);
});

test("a step is final if no chain of moves leads back", () => {
  const step = (from, to) =>
    `(:action ${from}-${to} :parameters (?f) :precondition (is ?f ${from}) :effect (and (is ?f ${to}) (not (is ?f ${from}))))`;
  const body = `(:types file stage) (:constants a b c d - stage) (:predicates (is ?f - file ?s - stage))
    ${["ab", "bc", "ca", "cd"].map(([from, to]) => step(from, to).replace("(?f)", "(?f - file)")).join("")}`;
  expect(moves(body)).toEqual(
    ["is a > is b", "is b > is c", "is c ! is d", "is c > is a"].map((move) => `file: ${move}`),
  );
});

test("conditional effects move objects that are no argument, and a value may be overwritten", () => {
  const body = `(:types file text) (:predicates (new ?f - file) (old ?f - file) (holds ?f - file ?t - text))
    (:action age :effect (forall (?f - file) (when (new ?f) (and (old ?f) (not (new ?f))))))
    (:action write :parameters (?f - file ?t - text)
      :effect (and (holds ?f ?t) (forall (?u - text) (when (not (= ?u ?t)) (not (holds ?f ?u))))))`;
  expect(moves(body, "(:objects f - file t - text) (:init (new f))")).toEqual([
    "file: holds text > holds text",
    "file: new ! old",
    "file: none ! holds text",
  ]);
});

test("a step whose two arguments may be one object can put that in two states", () => {
  const body = (needs) => `(:predicates (idle ?x) (up ?x) (down ?x))
    (:action split :parameters (?a ?b) :precondition (and (idle ?a) (idle ?b) ${needs})
      :effect (and (up ?a) (down ?b) (not (idle ?a)) (not (idle ?b))))`;
  const sizes = (needs) =>
    stateMachines(readDomain({ name: "d", text: `(define (domain d) ${body(needs)})` })).machines.map(
      ({ states }) => states.length,
    );
  expect([sizes("(not (= ?a ?b))"), Math.max(...sizes(""))]).toEqual([[3], 2]);
});
