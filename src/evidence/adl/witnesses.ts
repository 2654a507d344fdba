/** A literal's witness is two attempts that differ in that literal alone, and in their outcome. */
import { EQUALITY } from "../../lifted/formula.js";
import { type Binding, objectOf } from "../../lifted/problem-instance.js";
import type { Example } from "../rules/examples.js";
import { among, isConstant, isWellTyped, type Point, substituted, withFacts, withoutObjects } from "../rules/point.js";
import { compile, flattened, matchesOf, type RuleAtom } from "../rules/rule.js";
import type { ActionRules } from "./action-rules.js";
import { type Mutant, refutations } from "./mutants.js";

export interface Witness {
  /** In the one the literal's atom is true, and in the other it is false. */
  readonly met: Example;
  readonly missed: Example;
}

/** Past this many refutations the examples are too large to have a neighbour in the log. */
const MOST_REFUTATIONS = 60;
const MOST_MATCHES = 12;

/** `mutant` is the one without the literal. */
export function witnessOf(rules: ActionRules, mutant: Mutant): Witness | undefined {
  const { concept } = mutant;
  for (const { missed, met, spare } of neighbours(mutant)) {
    for (const point of spare === undefined ? [met] : [met, withoutObjects(met, [spare])]) {
      const example = rules.examples.find(point);
      const label = example && concept.label(example, among(point, example.state.instance).binding);
      if (example && label === concept.holds(met)) return { met: example, missed };
    }
  }
  return undefined;
}

export interface Neighbour {
  readonly missed: Example;
  /** The same attempt, with the atom made true. The rules predict the opposite outcome for it. */
  readonly met: Point;
  /** The object that an equality has left without a part. */
  readonly spare?: number;
}

/** From the smallest example up. */
export function* neighbours(mutant: Mutant): Generator<Neighbour> {
  const { concept } = mutant;
  const atom = mutant.atom as RuleAtom;
  const whole = flattened(mutant.path);
  // The atom's variables must get values even where nothing else names them.
  const kept = atom.terms
    .filter((term) => term >= whole.first)
    .map((term) => ({ predicate: EQUALITY, terms: [term, term] }));
  const rest = { ...whole, atoms: [...whole.atoms.filter((other) => other !== atom), ...kept] };
  const matcher = compile(rest);
  let left = MOST_REFUTATIONS;
  for (const item of refutations(mutant)) {
    for (const match of matchesOf(rest, item.state, item.binding, MOST_MATCHES, matcher)) {
      for (const neighbour of madeTrue(item, atom, match, concept.types))
        if (concept.holds(neighbour.met) !== concept.holds(item)) yield { missed: item.example, ...neighbour };
    }
    if (--left === 0) return;
  }
}

function madeTrue(point: Point, atom: RuleAtom, match: Binding, types: readonly string[]): Omit<Neighbour, "missed">[] {
  const { instance } = point.state;
  const objects = atom.terms.map((term) => objectOf(term, match));
  if (atom.predicate !== EQUALITY) {
    if (!isWellTyped(instance, atom.predicate, objects)) return [];
    return [{ met: withFacts(point, [instance.intern(atom.predicate, atom.terms, match)], true) }];
  }
  return [objects, objects.toReversed()].flatMap(([from, to], at) => {
    const met = atom.terms[at] >= 0 && from !== to && substituted(point, from, to, types);
    return met ? { met, spare: isConstant(instance, from) ? undefined : from } : [];
  });
}
