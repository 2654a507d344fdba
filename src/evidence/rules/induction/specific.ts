/** A precondition for an action that has seldom or never been tried where it might fail, as in traces. */

import { pick, seeded } from "../../../core/random.js";
import { isA } from "../../../core/types.js";
import type { Concept } from "../concept.js";
import type { Example } from "../examples.js";
import { type Point, product } from "../point.js";
import { type Rule, type RuleAtom, range, renumbered, rule, sizeOf, TYPE, type Union } from "../rule.js";

const SAMPLE = 400;
/** Of the ways to write one predicate with the arguments. */
const MOST_ATOMS = 200;
/** An unusual part is kept only if the chance is below this that it held before every step by luck. */
const LUCK = 0.002;

/**
 * The shortest rules allow nearly everything. These also keep what held before every step: the atoms over the
 * arguments, the conditions of the effects that always came about, and then, where the steps are many enough, what
 * was false and what held of some other object. A part stays only if it rules out some other step in the `states`, so
 * that what is always true is left out.
 */
export function mostSpecific(precondition: Concept, effects: readonly Concept[], states: readonly Example[]): Union {
  const { arity } = precondition;
  const atoms = atomsOf(precondition);
  const endOf = ({ terms }: RuleAtom): number => (terms.includes(arity) ? arity + 1 : arity);
  const simple = (atom: RuleAtom): Rule => rule(arity, endOf(atom), [atom]);
  const [own, quantified] = [arity, arity + 1].map((end) => atoms.filter((atom) => endOf(atom) === end).map(simple));
  const usual = [...own, ...conditionsOf(effects, arity)];
  const unusual = [...[...own, ...quantified].map((one) => rule(arity, arity, [], [one])), ...quantified];
  const sample = otherSteps(precondition, states);
  const failures = precondition.examples.filter(({ after }) => !after);
  const narrowed = (given: Rule): Rule => {
    const admitted = (point: Point): boolean => precondition.holds(point, [given]);
    const steps = precondition.examples.filter((example) => example.after && admitted(example));
    let [whole, others] = [given, [...sample, ...failures].filter(admitted)];
    for (const [at, part] of [...usual, ...unusual].entries()) {
      const holds = (point: Point): boolean => precondition.holds(point, [part]);
      const left = steps.every(holds) ? others.filter(holds) : others;
      const luck = (left.length / others.length) ** steps.length;
      if (luck < (at < usual.length ? 1 : LUCK)) [whole, others] = [conjunction(whole, part), left];
    }
    return whole;
  };
  // The shortest rules for a few failures are mostly accidents, so they stay only if those need them.
  const plain = [narrowed(rule(arity, arity, []))];
  return failures.some((one) => precondition.holds(one, plain)) ? precondition.rules.map(narrowed) : plain;
}

/** Steps that were not taken: half with one argument of a real one changed, and half with any, in any of the states. */
function otherSteps({ arity, types, examples: all }: Concept, states: readonly Example[]): Point[] {
  const examples = all.filter(({ after }) => after);
  const random = seeded(examples.length);
  return Array.from({ length: SAMPLE }, (_, at) => {
    const { state, binding } = pick(random, at % 2 === 0 ? examples : states);
    const changed = Math.floor(random() * (arity + 1));
    const any = (type: string): number => pick(random, state.instance.ofType(type).members);
    return {
      state,
      binding: types.map((type, place) => (at % 2 === 0 && place !== changed ? binding[place] : any(type))),
    };
  }).filter(({ binding }) => binding.every((object) => object !== undefined));
}

/** Over the arguments, the constants and one more variable. */
function atomsOf({ arity, types, vocabulary }: Concept): RuleAtom[] {
  const constants = [...vocabulary.constants.values()];
  const terms = [...range(0, arity), ...constants.map((_, constant) => ~constant)];
  const typeOf = (term: number): string => types[term] ?? constants[~term];
  return vocabulary.predicates.flatMap(({ parameters }, predicate): RuleAtom[] => {
    const choices = parameters.map(({ type }) => [
      ...terms.filter((term) => isA(vocabulary.types, typeOf(term), type)),
      arity,
    ]);
    const count = choices.reduce((all, { length }) => all * length, 1);
    return count > MOST_ATOMS ? [] : product(choices).map((chosen) => ({ predicate, terms: chosen }));
  });
}

/** For each rule of an effect, that it changes something. The longest come first. */
function conditionsOf(effects: readonly Concept[], arity: number): Rule[] {
  const conditions = effects.flatMap(({ rules, kind, predicate, head, types }) =>
    rules.map((one) => {
      const own = kind === "delete" ? [{ predicate, terms: head }] : [];
      const typed = head.map((variable) => ({ predicate: TYPE, terms: [variable], type: types[variable] }));
      return { ...one, first: arity, atoms: [...one.atoms, ...own, ...typed] };
    }),
  );
  return conditions.sort((a, b) => sizeOf([b]) - sizeOf([a]));
}

function conjunction(one: Rule, other: Rule): Rule {
  const moved = renumbered(other, range(0, one.first), one.end);
  const exceptions = [...one.exceptions.map((inner) => renumbered(inner, undefined, moved.end)), ...moved.exceptions];
  return rule(one.first, moved.end, [...one.atoms, ...moved.atoms], exceptions);
}
