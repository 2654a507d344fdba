/** A precondition for an action that has hardly been tried where it might fail, as in traces. */

import { pick, seeded } from "../../../core/random.js";
import { isA } from "../../../core/types.js";
import type { Concept } from "../concept.js";
import type { Example } from "../examples.js";
import { type Point, product } from "../point.js";
import { type Rule, type RuleAtom, range, renumbered, rule, sizeOf, TYPE } from "../rule.js";

const SAMPLE = 400;
/** Of the ways to write one predicate with the arguments. */
const MOST_ATOMS = 200;

/**
 * The shortest rule would allow everything. This one keeps what held before every step: the conditions of the effects
 * that always came about, and the atoms over the arguments. A part stays only if it rules out some other step in
 * the `states`, so that what is always true is left out.
 */
export function mostSpecific(precondition: Concept, effects: readonly Concept[], states: readonly Example[]): Rule {
  const { arity, types, vocabulary } = precondition;
  const examples = precondition.examples.filter(({ after }) => after);
  const failures = precondition.examples.filter(({ after }) => !after);
  const random = seeded(examples.length);
  let others: Point[] = Array.from({ length: SAMPLE }, (_, at) => {
    const { state, binding } = pick(random, at % 2 === 0 ? examples : states);
    const changed = Math.floor(random() * (arity + 1));
    const any = (type: string): number => pick(random, state.instance.ofType(type).members);
    return {
      state,
      binding: types.map((type, place) => (at % 2 === 0 && place !== changed ? binding[place] : any(type))),
    };
  }).filter(({ binding }) => binding.every((object) => object !== undefined));
  others = [...others, ...failures];
  const terms = [...range(0, arity), ...[...vocabulary.constants.keys()].map((_, constant) => ~constant)];
  const typeOf = (term: number): string => types[term] ?? [...vocabulary.constants.values()][~term];
  const atoms = vocabulary.predicates.flatMap(({ parameters }, predicate): RuleAtom[] => {
    const choices = parameters.map(({ type }) => terms.filter((term) => isA(vocabulary.types, typeOf(term), type)));
    const count = choices.reduce((all, { length }) => all * length, 1);
    return count > MOST_ATOMS ? [] : product(choices).map((chosen) => ({ predicate, terms: chosen }));
  });
  const conditions = effects.flatMap((effect) =>
    effect.rules.map((one) => {
      const own = effect.kind === "delete" ? [{ predicate: effect.predicate, terms: effect.head }] : [];
      const typed = effect.head.map((variable) => ({
        predicate: TYPE,
        terms: [variable],
        type: effect.types[variable],
      }));
      return { ...one, first: arity, atoms: [...one.atoms, ...own, ...typed] };
    }),
  );
  const parts = [
    ...atoms.map((atom) => rule(arity, arity, [atom])),
    ...conditions.sort((a, b) => sizeOf([b]) - sizeOf([a])),
  ];
  let whole = rule(arity, arity, []);
  for (const part of parts) {
    const holds = (point: Point): boolean => precondition.holds(point, [part]);
    if (!examples.every(holds) || others.every(holds)) continue;
    others = others.filter(holds);
    const moved = renumbered(part, range(0, arity), whole.end);
    const exceptions = [
      ...whole.exceptions.map((inner) => renumbered(inner, undefined, moved.end)),
      ...moved.exceptions,
    ];
    whole = rule(arity, moved.end, [...whole.atoms, ...moved.atoms], exceptions);
  }
  return whole;
}
