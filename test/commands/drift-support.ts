import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "../../src/agents/agent.js";
import { simulatedAgent } from "../../src/agents/simulated.js";
import { diffDomains } from "../../src/lifted/equivalence/diff.js";
import { domainFrom } from "../support/assess.js";
import { scratch } from "../support/cli.js";

export const LIFT = `(define (domain lift) (:requirements :adl) (:types floor person)
  (:predicates (at ?f - floor) (aboard ?p - person) (wants ?p - person ?f - floor) (waits ?p - person ?f - floor))
  (:action go :parameters (?from ?to - floor)
    :precondition (and (at ?from) (not (at ?to)) (forall (?p - person) (imply (aboard ?p) (not (wants ?p ?from)))))
    :effect (and (not (at ?from)) (at ?to)))
  (:action board :parameters (?p - person ?f - floor)
    :precondition (and (at ?f) (waits ?p ?f)) :effect (and (aboard ?p) (not (waits ?p ?f))))
  (:action open :parameters (?f - floor) :precondition (at ?f)
    :effect (forall (?p - person) (when (and (aboard ?p) (wants ?p ?f)) (not (aboard ?p))))))`;

/** Its doors let everybody out. */
export const EMPTYING = LIFT.replace("(when (and (aboard ?p) (wants ?p ?f))", "(when (aboard ?p)");

const INIT = [
  ["at", "a"],
  ["waits", "ann", "a"],
  ["waits", "bob", "b"],
  ["wants", "ann", "c"],
  ["wants", "bob", "a"],
];

export function setUp() {
  const folder = scratch();
  const path = (name: string): string => join(folder, name);
  const file = (name: string, text: string): string => {
    writeFileSync(path(name), text);
    return path(name);
  };
  const init = INIT.map((atom) => `(${atom.join(" ")})`).join(" ");
  const problem = `(define (problem p) (:domain lift) (:objects a b c - floor ann bob - person) (:init ${init}) (:goal (and)))`;
  return { path, file, model: file("lift.pddl", LIFT), problems: [file("problem.pddl", problem)] };
}

export const following = (text: string) => simulatedAgent(domainFrom(text));

/** Refuses any state but the initial one and, with `continue`, the one that it is in. */
export function resetOnly(text: string, { traces = true } = {}) {
  const agent = following(text);
  const key = (state): string => state.map(String).sort().join(" ");
  let now: string | undefined;
  return {
    execute(query, context) {
      if (key(query.state) !== (query.continue ? now : key(INIT))) throw new Refusal("can only reset or continue");
      const trace = [];
      for (const step of query.plan) {
        const answer = agent.execute({ ...query, state: trace.at(-1) ?? query.state, plan: [step] }, context);
        if (answer.executed === 0) break;
        trace.push(answer.state);
      }
      const state = trace.at(-1) ?? query.state;
      now = key(state);
      return { executed: trace.length, state, ...(traces && { trace }) };
    },
  };
}

export const alike = (one: string, other: string): boolean => diffDomains(domainFrom(one), domainFrom(other)).equal;
