// One spelling for each behaviour. Two actions with the same parameters apply in the same states with the same
// result, for every well-typed argument list, exactly when their normal forms are equal.
//
// Further equalities between arguments never revive an action that cannot apply, and never part two atoms. So each
// question about all argument lists is settled by the most general one in which it arises, and none are enumerated.
import { Aliasing } from "./aliasing.js";
import { type Atom, atomKey, EQUALS, type Literal, literalText } from "./atom.js";
import type { ActionModel } from "./model.js";
import type { Signature, Vocabulary } from "./vocabulary.js";

export type NormalForm = Pick<ActionModel, "precondition" | "effect">;

function isEquality({ atom }: Literal): boolean {
  return atom[0] === EQUALS;
}

function atomsOf(literals: readonly Literal[], positive: boolean): Atom[] {
  return literals.filter((literal) => literal.positive === positive && !isEquality(literal)).map(({ atom }) => atom);
}

/** Sorted and without duplicates. An equality names parameters in their order, and constants after them. */
export function tidyLiterals({ parameters }: Signature, literals: readonly Literal[]): Literal[] {
  const rank = (term: string): number => {
    const index = parameters.findIndex(({ name }) => name === term);
    return index < 0 ? parameters.length : index;
  };
  const oriented = literals.map((literal): Literal => {
    if (!isEquality(literal)) return literal;
    return { ...literal, atom: [EQUALS, ...literal.atom.slice(1).sort((a, b) => rank(a) - rank(b))] };
  });
  const byText = new Map(oriented.map((literal) => [literalText(literal), literal]));
  return [...byText].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, literal]) => literal);
}

/** Whether some state meets these literals, given that the aliasing meets their positive equalities. */
function satisfiable(literals: readonly Literal[], aliasing: Aliasing | undefined): aliasing is Aliasing {
  if (!aliasing) return false;
  const required = new Set(atomsOf(literals, true).map((atom) => atomKey(aliasing.apply(atom))));
  return literals.every((literal) => {
    if (literal.positive) return true;
    const atom = aliasing.apply(literal.atom);
    return isEquality(literal) ? atom[1] !== atom[2] : !required.has(atomKey(atom));
  });
}

function normalPrecondition(action: Signature, literals: readonly Literal[], base: Aliasing): Literal[] {
  const facts = literals.filter((literal) => !isEquality(literal));
  const equalities = action.parameters
    .filter(({ name }) => base.leader(name) !== name)
    .map(({ name }) => ({ atom: [EQUALS, base.leader(name), name], positive: true }));
  // An inequality says nothing if the types or the other literals already keep its terms apart.
  const inequalities = literals.filter(
    (literal) =>
      isEquality(literal) && !literal.positive && satisfiable(facts, base.merge(literal.atom[1], literal.atom[2])),
  );
  return tidyLiterals(action, [...facts, ...equalities, ...inequalities]);
}

function normalEffect(precondition: readonly Literal[], effect: readonly Literal[], base: Aliasing): Literal[] {
  const [required, added] = [atomsOf(precondition, true), atomsOf(effect, true)];
  const except = (atoms: Atom[], others: Atom[]): Atom[] => {
    const keys = new Set(others.map(atomKey));
    return atoms.filter((atom) => !keys.has(atomKey(atom)));
  };
  const adds = except(added, required);
  const deletes = except(atomsOf(effect, false), [...added, ...atomsOf(precondition, false)]);

  /** Whether a required atom is still true afterwards, even where equal arguments make it a deleted one. */
  const survives = (atom: Atom, restorers: readonly Atom[]): boolean =>
    deletes.every((deleted) => {
      const aliasing = base.unify(atom, deleted);
      if (!satisfiable(precondition, aliasing)) return true;
      const key = atomKey(aliasing.apply(atom));
      return restorers.some((restorer) => atomKey(aliasing.apply(restorer)) === key);
    });
  // Different adds of required atoms can stand in for each other. Behaviour fixes which atoms survive, so start
  // from all of those and drop, in a fixed order, each that the rest make needless.
  let restored = required.filter((atom) => survives(atom, added));
  for (const atom of restored.toReversed()) {
    const others = restored.filter((other) => other !== atom);
    if (survives(atom, [...adds, ...others])) restored = others;
  }
  return [
    ...[...adds, ...restored].map((atom) => ({ atom, positive: true })),
    ...deletes.map((atom) => ({ atom, positive: false })),
  ];
}

/** Undefined for an action that never applies. */
export function normalForm(vocabulary: Vocabulary, action: ActionModel): NormalForm | undefined {
  let merged: Aliasing | undefined = Aliasing.none(vocabulary, action);
  for (const { atom, positive } of action.precondition.filter(isEquality)) {
    if (positive) merged = merged?.merge(atom[1], atom[2]);
  }
  const base = merged;
  if (!satisfiable(action.precondition, base)) return undefined;
  const overLeaders = (literals: readonly Literal[]): Literal[] =>
    literals.map(({ atom, positive }) => ({ atom: base.apply(atom), positive }));
  const precondition = normalPrecondition(action, overLeaders(action.precondition), base);
  const effect = normalEffect(precondition, overLeaders(action.effect), base);
  return { precondition, effect: tidyLiterals(action, effect) };
}
