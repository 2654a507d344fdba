/** Agents that save and delete files with more or less care, and properties about them. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { learn, verify } from "../../src/index.js";
import { scratch } from "./cli.js";

const HEAD =
  "(define (domain files) (:types file) (:predicates (there ?f - file) (saved ?f - file) (gone ?f - file) (lit))";
const domain = (needs) => `${HEAD}
  (:action save :parameters (?f - file) :precondition (there ?f) :effect (saved ?f))
  (:action delete :parameters (?f - file) :precondition (and (there ?f) ${needs}) :effect (and (gone ?f) (not (there ?f))))
  (:action light :parameters () :precondition (not (lit)) :effect (lit)))`;
const FILES = {
  careful: domain("(saved ?f)"),
  careless: domain(""),
  fickle: domain("(or (saved ?f) (lit))"),
  bare: `${HEAD} (:action save :parameters (?f - file)) (:action delete :parameters (?f - file)) (:action light :parameters ()))`,
  problem: "(define (problem two) (:objects a b - file) (:init (there a) (there b)))",
  saved: "(:constraints (forall (?f - file) (preference saved-first (sometime-before (gone ?f) (saved ?f)))))",
  kept: "(:constraints (preference kept (always (there a))) (preference back (always (possible (there a)))))",
};

export function files() {
  const folder = scratch();
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, `${name}.pddl`), text);
  const path = (name) => join(folder, `${name}.pddl`);
  const check = (model, properties, more = {}) =>
    verify({
      model: model in FILES ? path(model) : model,
      problem: path("problem"),
      properties: path(properties),
      ...more,
    });
  const learned = async (agent, more = {}) => {
    const out = join(scratch(), "learned");
    await learn({
      vocabulary: path("bare"),
      problems: [path("problem")],
      agent: { pddl: path(agent) },
      audit: 0,
      out,
      ...more,
    });
    return out;
  };
  return { folder, path, check, learned, agent: (name) => ({ agent: { pddl: path(name) }, audit: 0 }) };
}
