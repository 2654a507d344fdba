/** Writes a random domain as files, so that the referee can play it. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Atom, atomText } from "../../src/core/atom.js";
import type { Condition, Domain, Effect } from "../../src/core/domain.js";
import { writeVocabulary } from "../../src/pddl/index.js";
import { objectsFor } from "../../test/support/random-domain.js";
import type { Task } from "./referee.js";

export const OBJECTS_PER_TYPE = 3;

function text(formula: Condition | Effect): string {
  switch (formula.kind) {
    case "atom":
    case "add":
      return atomText(formula.atom);
    case "delete":
      return `(not ${atomText(formula.atom)})`;
    case "not":
      return `(not ${text(formula.operand)})`;
    case "and":
    case "or":
      return `(${formula.kind} ${formula.operands.map(text).join(" ")})`;
    case "when":
      return `(when ${text(formula.condition)} ${text(formula.body)})`;
    default:
      throw new Error(`a random domain has no ${formula.kind}`);
  }
}

export function randomTask(domain: Domain, folder: string, init: readonly Atom[] = []): Task {
  const actions = domain.actions.map(({ name, parameters, precondition, effect }) => {
    const typed = parameters.map((parameter) => `${parameter.name} - ${parameter.type}`).join(" ");
    return `(:action ${name} :parameters (${typed}) :precondition ${text(precondition)} :effect ${text(effect)})`;
  });
  const head = writeVocabulary({ ...domain, actions: [] }).replace(/\)\s*$/, "");
  const objects = [...objectsFor(domain, OBJECTS_PER_TYPE)]
    .filter(([name]) => !domain.constants.has(name))
    .map(([name, type]) => `${name} - ${type}`);
  const [path, problem] = ["domain.pddl", "problem.pddl"].map((name) => join(folder, name));
  writeFileSync(path, `${head}\n${actions.join("\n")})\n`);
  const start = `(:objects ${objects.join(" ")}) (:init ${init.map(atomText).join(" ")})`;
  writeFileSync(problem, `(define (problem p) (:domain random) ${start} (:goal (and)))`);
  return { domain: path, problems: [problem] };
}
