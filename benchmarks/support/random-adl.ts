/** Seeded random ADL domains, each with a small problem, for property tests and benchmarks. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Atom, atomKey, atomText } from "../../src/core/atom.js";
import type { Action, Axiom, Condition, Domain, Effect, Problem } from "../../src/core/domain.js";
import { pick, type Random, seeded, shuffled } from "../../src/core/random.js";
import { apply } from "../../src/core/semantics.js";
import { objectsOfType, type TypeTree } from "../../src/core/types.js";
import type { Objects, Parameter, Predicate, Signature, Vocabulary } from "../../src/core/vocabulary.js";
import { writeDomain } from "../../src/pddl/index.js";
import { typedGroups } from "../../src/pddl/layout.js";
import { formulaText } from "../../src/pddl/write-formula.js";
import { Formulas, NoAtom, several } from "./random-adl/formulas.js";

export interface RandomAdlOptions {
  /** Add one to three derived predicates, some of them recursive. Default false. */
  readonly derived?: boolean;
}

export interface RandomAdl {
  readonly domain: Domain;
  /** Two or three objects of each type that has no subtype. A random walk reaches its goal. */
  readonly problem: Problem;
}

/** Each type's parent. */
const HIERARCHIES: readonly Record<string, string>[] = [
  { thing: "object" },
  { thing: "object", place: "object" },
  { thing: "object", place: "object", agent: "object" },
  { thing: "object", box: "thing", place: "object" },
  { thing: "object", box: "thing", ball: "thing", place: "object" },
];
/** Random states in which to look for a step of an action. */
const STATES_TRIED = 40;
const WALK = 8;

/** Every well-typed atom of a predicate, or step of an action. */
export function groundings(types: TypeTree, objects: Objects, { name, parameters }: Signature): Atom[] {
  return parameters.reduce<Atom[]>(
    (heads, { type }) => heads.flatMap((head) => objectsOfType(types, objects, type).map((one) => [...head, one])),
    [[name]],
  );
}

function randomParameters(random: Random, types: TypeTree, count: number): Parameter[] {
  return several(count, (index) => ({ name: `?x${index}`, type: pick(random, [...types.keys()]) }));
}

function randomVocabulary(random: Random): Vocabulary {
  const parents = pick(random, HIERARCHIES);
  const types = new Map(Object.entries(parents).map(([type, parent]) => [type, [parent]]));
  const roots = [...types.keys()].filter((type) => parents[type] === "object");
  const lists = [
    ...roots.map((type) => [{ name: "?x0", type }]),
    ...several(pick(random, [3, 4, 5]), () => randomParameters(random, types, pick(random, [0, 1, 1, 2, 2, 2, 2, 3]))),
  ];
  return {
    name: "random",
    types,
    constants: new Map(several(pick(random, [0, 0, 1, 2]), (at) => [`c${at}`, pick(random, [...types.keys()])])),
    predicates: lists.map((parameters, index) => ({ name: `p${index}`, parameters })),
    functions: [],
    actions: [],
  };
}

function randomObjects(random: Random, { types, constants }: Vocabulary): Objects {
  const parents = new Set([...types.values()].flat());
  const named = [...types.keys()].flatMap((type) => {
    const hasSubtypes = [...types.values()].filter(([parent]) => parent === type).length > 1;
    const count = parents.has(type) ? pick(random, hasSubtypes ? [0, 1] : [1, 2]) : pick(random, [2, 2, 3]);
    return several(count, (index): [string, string] => [`${type}${index}`, type]);
  });
  return new Map([...constants, ...named]);
}

/** Each predicate has its own density, since a `forall` seldom holds where half of all atoms do. */
export function randomState(random: Random, { types, predicates }: Vocabulary, objects: Objects): Atom[] {
  return predicates.flatMap((predicate) => {
    const density = predicate.derived ? 0 : pick(random, [0.1, 0.3, 0.5, 0.5, 0.9]);
    return groundings(types, objects, predicate).filter(() => random() < density);
  });
}

/** A rule may use the predicates before its own in any way, and its own only as a positive atom. */
function withDerived(random: Random, domain: Domain, name: string): Domain {
  const parameters = randomParameters(random, domain.types, pick(random, [0, 1, 1, 2]));
  const formulas = new Formulas(domain, random);
  const axioms: Axiom[] = [{ name, parameters, body: formulas.compound(parameters, 2, parameters[0]) }];
  if (parameters.length > 0 && random() < 0.6) {
    const other = { name: "?w", type: parameters[0].type };
    const own: Condition = { kind: "atom", atom: [name, other.name, ...parameters.slice(1).map((one) => one.name)] };
    const link = [other, parameters[0]].map((about) => formulas.literal([other, ...parameters], about));
    const premise: Condition = { kind: "and", operands: link };
    const body: Condition =
      random() < 0.75
        ? { kind: "exists", variables: [other], body: { kind: "and", operands: [...link, own] } }
        : { kind: "forall", variables: [other], body: { kind: "imply", premise, conclusion: own } };
    axioms.push({ name, parameters, body });
  }
  const predicate: Predicate = { name, parameters, derived: true };
  return { ...domain, predicates: [...domain.predicates, predicate], axioms: [...(domain.axioms ?? []), ...axioms] };
}

function randomAction(random: Random, vocabulary: Vocabulary, name: string, mayBeStrips: boolean): Action {
  const formulas = new Formulas(vocabulary, random);
  const parameters = randomParameters(random, vocabulary.types, pick(random, [0, 1, 1, 2, 2, 2, 3]));
  const [compounds, complexEffects] =
    mayBeStrips && random() < 0.3
      ? [0, 0]
      : pick(random, [
          [1, 0],
          [2, 0],
          [0, 1],
          [0, 2],
          [1, 1],
          [1, 2],
        ]);
  const depth = (): number => pick(random, [1, 1, 2, 2, 3]);
  const conditions: Condition[] = [
    ...several(pick(random, [1, 1, 2, 3]), (at) => formulas.literal(parameters, parameters.at(at))),
    ...several(compounds, () => formulas.compound(parameters, depth())),
  ];
  const effects: Effect[] = [
    ...several(pick(random, complexEffects ? [0, 1, 2] : [1, 2, 3]), (at) =>
      formulas.change(parameters, parameters.at(-1 - at)),
    ),
    ...several(complexEffects, () => formulas.complexEffect(parameters, depth())),
  ];
  const precondition: Condition = { kind: "and", operands: conditions };
  return { name, parameters, precondition, effect: { kind: "and", operands: effects }, cost: [] };
}

/** The basic atoms after some step of one of the actions that changes the state. */
function randomSuccessor(
  random: Random,
  domain: Domain,
  objects: Objects,
  state: readonly string[],
): string[] | undefined {
  const steps = domain.actions.flatMap((action) =>
    groundings(domain.types, objects, action).map(([, ...args]) => ({ action, args })),
  );
  const world = { types: domain.types, objects, state: new Set(state) };
  for (const { action, args } of shuffled(random, steps)) {
    if (!apply(world, action, args)) continue;
    if (world.state.size !== state.length || state.some((key) => !world.state.has(key))) return [...world.state];
  }
  return undefined;
}

function randomProblem(random: Random, domain: Domain, objects: Objects): Problem | undefined {
  const init = randomState(random, domain, objects);
  const start = init.map(atomKey);
  let state = start;
  for (let steps = 0; steps < WALK; steps++) state = randomSuccessor(random, domain, objects, state) ?? state;
  const operands = domain.predicates
    .flatMap((predicate) => groundings(domain.types, objects, predicate))
    .filter((atom) => start.includes(atomKey(atom)) !== state.includes(atomKey(atom)))
    .map((atom): Condition => {
      const operand: Condition = { kind: "atom", atom };
      return state.includes(atomKey(atom)) ? operand : { kind: "not", operand };
    });
  if (operands.length === 0) return undefined;
  return { name: "random", objects, init, goal: { kind: "and", operands }, values: new Map(), minimizesCost: false };
}

/** The first of some draws that succeeds. */
function drawn<T>(tries: number, draw: () => T | undefined): T | undefined {
  for (let count = 0; count < tries; count++) {
    try {
      const result = draw();
      if (result) return result;
    } catch (error) {
      if (!(error instanceof NoAtom)) throw error;
    }
  }
  return undefined;
}

function draft(random: Random, derived: boolean): RandomAdl | undefined {
  let domain: Domain = { ...randomVocabulary(random), actions: [] };
  const objects = randomObjects(random, domain);
  for (let index = derived ? pick(random, [1, 2, 3]) : 0; index > 0; index--) {
    domain = withDerived(random, domain, `d${index}`);
  }
  const changesSomeState = (action: Action): unknown =>
    drawn(STATES_TRIED, () => {
      const state = randomState(random, domain, objects).map(atomKey);
      return randomSuccessor(random, { ...domain, actions: [action] }, objects, state);
    });
  const actions = several(pick(random, [2, 3, 3, 4]), (index) =>
    drawn(20, () => [randomAction(random, domain, `a${index}`, index > 0)].find(changesSomeState)),
  );
  if (!actions.every((action) => action !== undefined)) return undefined;
  const problem = drawn(20, () => randomProblem(random, { ...domain, actions }, objects));
  return problem && { domain: { ...domain, actions }, problem };
}

/**
 * Two to four actions, of which about a fifth are plain STRIPS, but never the first. Each action applies in, and
 * changes, some state over the problem's objects. A conditional effect may still be one that can never fire.
 */
export function randomAdl(seed: number | string, { derived = false }: RandomAdlOptions = {}): RandomAdl {
  const random = seeded(`adl ${seed}`);
  return drawn(Infinity, () => draft(random, derived)) as RandomAdl;
}

/** Writes `domain.pddl` and `problem.pddl` into the folder, and gives their paths. */
export function writeTask({ domain, problem }: RandomAdl, folder: string): { domain: string; problem: string } {
  const objects = [...problem.objects].flatMap(([name, type]) => (domain.constants.has(name) ? [] : { name, type }));
  const sections = [
    `(:domain ${domain.name})`,
    `(:objects ${typedGroups(objects, domain).join(" ")})`,
    `(:init ${problem.init.map(atomText).join(" ")})`,
    `(:goal ${formulaText(problem.goal, domain)})`,
  ];
  const paths = { domain: join(folder, "domain.pddl"), problem: join(folder, "problem.pddl") };
  writeFileSync(paths.domain, writeDomain(domain));
  writeFileSync(paths.problem, `(define (problem ${problem.name})\n  ${sections.join("\n  ")})\n`);
  return paths;
}
