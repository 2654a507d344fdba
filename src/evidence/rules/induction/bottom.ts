/** Bottom-up induction: a small example is read as a rule, as Progol's bottom clause is (Muggleton, 1995). */
import { isA } from "../../../core/types.js";
import { type Binding, UNBOUND } from "../../../lifted/problem-instance.js";
import type { State } from "../../../lifted/state.js";
import { isConstant, product } from "../point.js";
import { equality, matchesOf, type Rule, type RuleAtom, range, rule, TYPE, type Union } from "../rule.js";

/** Of the ways to write one atom, when several variables have the same value. */
const MOST_VARIANTS = 8;
/** Of the objects of one type that no atom names. */
const MOST_ISOLATED = 2;
const MOST_MATCHES = 3;
/** A rule may hold in several ways, and each needs an exception. */
const MOST_EXCEPTIONS = 12;

/**
 * The rule that says all that is true in the state, and which of its objects are equal. It holds only in states that
 * contain this one, so adding it cannot spoil a smaller example. `types` are those that the first variables have anyway.
 */
function bottom(state: State, scope: Binding, types: readonly string[]): Rule {
  const { instance } = state;
  const values = [...scope];
  const variablesOf = (object: number): number[] => {
    if (!values.includes(object)) values.push(object);
    return range(0, values.length).filter((variable) => values[variable] === object);
  };
  const atoms: RuleAtom[] = state.facts().flatMap(({ predicate, objects }) =>
    product(objects.map(variablesOf))
      .slice(0, MOST_VARIANTS)
      .map((terms) => ({ predicate, terms })),
  );
  const isolated = range(instance.vocabulary.constants.size, instance.names.length).filter((o) => !values.includes(o));
  for (const [at, object] of isolated.entries()) {
    const before = isolated.slice(0, at).filter((other) => instance.typeOf(other) === instance.typeOf(object));
    if (before.length < MOST_ISOLATED) values.push(object);
  }
  const inequalities: Rule[] = [];
  const mayEqual = (one: number, other: number): boolean => {
    const [a, b] = [instance.typeOf(one), instance.typeOf(other)];
    const fixed = isConstant(instance, one) && isConstant(instance, other);
    return !fixed && (isA(instance.vocabulary.types, a, b) || isA(instance.vocabulary.types, b, a));
  };
  for (const [variable, object] of values.entries()) {
    if (object === UNBOUND) continue;
    const type = instance.typeOf(object);
    if (type !== types[variable]) atoms.push({ predicate: TYPE, terms: [variable], type });
    const constants = range(0, instance.vocabulary.constants.size).map((constant) => ~constant);
    for (const term of [...range(0, variable), ...constants]) {
      const other = term < 0 ? ~term : values[term];
      if (other === object) atoms.push(equality(variable, term));
      else if (other !== UNBOUND && mayEqual(object, other))
        inequalities.push(rule(values.length, values.length, [equality(variable, term)]));
    }
  }
  return rule(scope.length, values.length, atoms, inequalities);
}

/**
 * The ways to make a union hold in a state, or not hold: by a new rule, or by an exception at some depth.
 * The union must not have that value yet.
 */
export function repairs(union: Union, state: State, scope: Binding, types: readonly string[], value: boolean): Union[] {
  const within = (whole: Union, one: Rule, match: Binding): Union[] =>
    repairs(one.exceptions, state, match, types, !value).map((exceptions) =>
      whole.map((other) => (other === one ? { ...one, exceptions } : other)),
    );
  if (value) {
    const rescues = union.flatMap((one) =>
      matchesOf({ ...one, exceptions: [] }, state, scope, MOST_MATCHES).flatMap((match) => within(union, one, match)),
    );
    return [[...union, bottom(state, scope, types)], ...rescues];
  }
  const next = (whole: Union): Union[] | undefined => {
    for (const one of whole) for (const match of matchesOf(one, state, scope, 1)) return within(whole, one, match);
    return undefined;
  };
  return (next(union) ?? []).flatMap((first) => {
    let whole = first;
    for (let count = 0; count < MOST_EXCEPTIONS; count++) {
      const more = next(whole);
      if (!more) return [whole];
      [whole] = more;
    }
    return [];
  });
}
