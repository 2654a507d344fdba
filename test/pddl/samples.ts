import type { Domain, Problem } from "../../src/core/domain.js";
import { InputError } from "../../src/core/errors.js";
import { type Model, modelOf } from "../../src/core/model.js";
import { readDomain, readProblem } from "../../src/pddl/index.js";

export const LIFT = `(define (domain lift)
  (:requirements :strips :typing)
  (:types floor person)
  (:constants lobby - floor)
  (:predicates (at ?f - floor) (link ?a ?b - floor) (inside ?p - person))
  (:action move
    :parameters (?from ?to - floor)
    :precondition (and (at ?from) (link ?from ?to))
    :effect (and (not (at ?from)) (at ?to)))
  (:action board
    :parameters (?p - person)
    :precondition (at lobby)
    :effect (inside ?p)))
`;

export const TRIP = `(define (problem trip)
  (:domain lift)
  (:objects attic cellar - floor ada - person)
  (:init (at lobby) (link lobby attic))
  (:goal (at attic)))
`;

export function domain(text: string): Domain {
  return readDomain({ name: "domain.pddl", text });
}

/** A domain made of these sections. */
export function sections(text: string): Domain {
  return domain(`(define (domain d) ${text})`);
}

export function model(text: string): Model {
  return modelOf(sections(text), "domain.pddl");
}

export function problem(text: string, domainText = LIFT): Problem {
  return readProblem({ name: "problem.pddl", text }, domain(domainText));
}

/** The message of the `InputError` that reading throws. */
export function refusal(read: () => unknown): string {
  try {
    read();
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
  throw new Error("the input was accepted");
}
