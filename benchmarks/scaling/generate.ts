/**
 * Typed domains of any size whose actions stay alike as the size grows. Each has three parameters, needs three atoms
 * and swaps one of them for another. Actions come in pairs that undo each other, so that a random walk goes on.
 */
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Atom, atomKey, atomText } from "../../src/core/atom.js";
import { pick, type Random, seeded, shuffled } from "../../src/core/random.js";
import { apply } from "../../src/core/semantics.js";
import { readDomain } from "../../src/pddl/index.js";

export interface Size {
  readonly actions: number;
  readonly predicates: number;
  readonly objects: number;
  readonly steps: number;
}

interface Predicate {
  readonly name: string;
  readonly types: readonly string[];
  readonly fluent: boolean;
}

const TYPES = ["a", "b", "c"];
/** So that a state grows in step with the objects, as in most real problems. */
const NEIGHBOURS = 2;

const times = <T>(count: number, make: (index: number) => T): T[] => Array.from({ length: count }, (_, at) => make(at));
const lifted = ({ name, types }: Predicate): string => atomText([name, ...types.map((type) => `?${type}`)]);
const typed = (types: readonly string[]): string => types.map((type) => `?${type} - ${type}`).join(" ");

function predicateAt(index: number): Predicate {
  const [type, next] = [TYPES[index % 3], TYPES[(index + 1) % 3]];
  const kind = Math.floor(index / 3) % 4;
  return { name: `p${index}`, types: kind === 3 ? [type, next] : [type], fluent: kind < 2 };
}

function domainText(predicates: readonly Predicate[], count: number, random: Random): string {
  const [fluents, statics] = [true, false].map((wanted) => predicates.filter(({ fluent }) => fluent === wanted));
  const actions = times(count / 2, (index) => {
    const type = pick(random, TYPES);
    const [one, other] = shuffled(
      random,
      fluents.filter(({ types }) => types[0] === type),
    ).map(lifted);
    const guards = shuffled(random, statics).slice(0, 2).map(lifted).join(" ");
    const action = (name: string, from: string, to: string): string =>
      `(:action ${name}${index} :parameters (${typed(TYPES)})
        :precondition (and ${from} ${guards}) :effect (and (not ${from}) ${to}))`;
    return `${action("do", one, other)}\n${action("undo", other, one)}`;
  });
  const declared = predicates.map(({ name, types }) => `(${name} ${typed(types)})`).join(" ");
  return `(define (domain generated) (:types ${TYPES.join(" ")}) (:predicates ${declared})\n${actions.join("\n")})\n`;
}

/** Writes `domain.pddl`, `problem.pddl` and `trace` to a folder, and gives their paths. */
export function generate(size: Size, folder: string): { domain: string; problem: string; trace: string } {
  const random = seeded(0);
  const [domain, problem, trace] = ["domain.pddl", "problem.pddl", "trace"].map((name) => join(folder, name));
  const predicates = times(size.predicates, predicateAt);
  const text = domainText(predicates, size.actions, random);
  writeFileSync(domain, text);

  const members = Object.fromEntries(TYPES.map((type) => [type, times(size.objects / 3, (at) => `${type}${at}`)]));
  const init = predicates.flatMap(({ name, types: [first, second] }): Atom[] =>
    second
      ? members[first].flatMap((one) => times(NEIGHBOURS, () => [name, one, pick(random, members[second])]))
      : shuffled(random, members[first]).flatMap((one, at) => (at % 3 > 0 ? [[name, one]] : [])),
  );
  const objects = TYPES.map((type) => `${members[type].join(" ")} - ${type}`).join(" ");
  const facts = init.map(atomText).join(" ");
  writeFileSync(
    problem,
    `(define (problem p) (:domain generated) (:objects ${objects}) (:init ${facts}) (:goal (and)))`,
  );

  const { actions, types } = readDomain({ name: domain, text });
  const world = { types, objects: new Map(), state: new Set(init.map(atomKey)) };
  const state = (): string => `(:state (${[...world.state].join(") (")}))`;
  writeFileSync(trace, `(:trajectory ${state()}\n`);
  for (let steps = 0; steps < size.steps; ) {
    const [action, args] = [pick(random, actions), TYPES.map((type) => pick(random, members[type]))];
    if (!apply(world, action, args)) continue;
    appendFileSync(trace, `(:action ${atomText([action.name, ...args])}) ${state()}\n`);
    steps++;
  }
  appendFileSync(trace, ")\n");
  return { domain, problem, trace };
}
