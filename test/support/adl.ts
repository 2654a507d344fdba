/** A lift outside STRIPS, and agents that follow it. */
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { simulatedAgent } from "../../src/agents/simulated.js";
import { seeded } from "../../src/core/random.js";
import { Refusal } from "../../src/index.js";
import { compareDomains } from "../../src/lifted/equivalence/index.js";
import { domainFrom } from "./assess.js";

export const LIFT = `(define (domain lift) (:requirements :adl) (:types person floor)
  (:predicates (at ?f - floor) (above ?a ?b - floor) (waits ?p - person ?f - floor) (wants ?p - person ?f - floor)
    (aboard ?p - person) (served ?p - person))
  (:action move :parameters (?to - floor)
    :precondition (exists (?f - floor) (and (at ?f) (or (above ?f ?to) (above ?to ?f))))
    :effect (and (forall (?f - floor) (not (at ?f))) (at ?to)))
  (:action open :parameters (?f - floor) :precondition (at ?f)
    :effect (forall (?p - person) (and
      (when (and (aboard ?p) (wants ?p ?f)) (and (not (aboard ?p)) (served ?p)))
      (when (waits ?p ?f) (and (aboard ?p) (not (waits ?p ?f))))))))`;
export const LIFT_PROBLEM = `(define (problem four) (:domain lift) (:objects ann bob cy - person f1 f2 f3 f4 - floor)
  (:init (at f1) (above f2 f1) (above f3 f2) (above f4 f3) (waits ann f2) (wants ann f1) (waits bob f1) (wants bob f3)
    (waits cy f3) (wants cy f2)) (:goal (and)))`;

export function files(domain = LIFT, problem = LIFT_PROBLEM) {
  const folder = mkdtempSync(join(tmpdir(), "assay-adl-"));
  const [vocabulary, path] = [join(folder, "domain.pddl"), join(folder, "problem.pddl")];
  writeFileSync(vocabulary, domain);
  writeFileSync(path, problem);
  return { folder, options: { vocabulary, problems: [path], modelClass: "adl" } };
}

export const differing = (truth, model, objectTypes = ["person", "floor"]) =>
  compareDomains(truth, domainFrom(model), { objectTypes }).counterexamples;
export const journal = (out) =>
  readFileSync(join(out, "queries.jsonl"), "utf8")
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => JSON.parse(line));

/** Can only be reset or continued, and reports each state. `alter` may change a step's answer. */
export function resetOnly(domain, { traces = true, alter = (answer) => answer } = {}) {
  const agent = simulatedAgent(domain);
  const key = (state) => state.map(String).sort().join(" ");
  let [start, now] = [undefined, undefined];
  return {
    async execute({ objects, state, plan }, context) {
      start ??= key(state);
      if (key(state) !== start && key(state) !== now) throw new Refusal("can only reset or continue");
      const trace = [];
      for (const step of plan) {
        const before = trace.at(-1) ?? state;
        const answer = alter(await agent.execute({ objects, state: before, plan: [step] }, context), step, before);
        if (answer.executed === 0) break;
        trace.push(answer.state);
      }
      now = key(trace.at(-1) ?? state);
      return { executed: trace.length, state: trace.at(-1) ?? state, ...(traces && { trace }) };
    },
  };
}

/** Whether the model does as the truth does on a walk from the initial state of a larger problem. */
export async function mistakesOnWalk(model) {
  const people = ["p1", "p2", "p3", "p4"];
  const floors = ["g1", "g2", "g3", "g4", "g5"];
  const objects = Object.fromEntries([...people.map((p) => [p, "person"]), ...floors.map((f) => [f, "floor"])]);
  let state = [
    ["at", "g3"],
    ...floors.slice(1).map((floor, at) => ["above", floor, floors[at]]),
    ...people.flatMap((person, at) => [
      ["waits", person, floors[at % 2]],
      ["wants", person, floors[2 + (at % 3)]],
    ]),
  ];
  const [random, agents] = [seeded(1), [LIFT, model].map((text) => simulatedAgent(domainFrom(text)))];
  let mistakes = 0;
  for (let count = 0; count < 400; count++) {
    const query = { objects, state, plan: [[random() < 0.6 ? "move" : "open", floors[Math.floor(5 * random())]]] };
    const [real, predicted] = await Promise.all(agents.map((agent) => agent.execute(query, {})));
    const text = (answer) => `${answer.executed} ${answer.state.map(String).sort()}`;
    mistakes += Number(text(real) !== text(predicted));
    state = real.state;
  }
  return mistakes;
}
