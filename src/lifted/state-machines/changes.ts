/** An action's effects one literal at a time, each with what is known to be so when it happens. */
import { type Atom, atomKey, EQUALS, type Literal, literalText } from "../../core/atom.js";
import type { Action, Condition, Effect } from "../../core/domain.js";
import { conjuncts } from "../../core/model.js";
import type { Parameter } from "../../core/vocabulary.js";

/** The atom is false for all values of the variables. */
export interface Absence {
  readonly atom: Atom;
  readonly variables: readonly Parameter[];
}

interface Context {
  /** Those of the `forall`s around it. */
  readonly variables: readonly Parameter[];
  /** A key for each conjunct of the `when`s around it. */
  readonly conditions: readonly string[];
  /** These two follow from the precondition and those conjuncts. */
  readonly known: readonly Literal[];
  readonly absent: readonly Absence[];
}

export interface Change extends Literal, Context {
  readonly action: Action;
}

const partsOf = (condition: Condition): Condition[] =>
  condition.kind === "and" ? condition.operands.flatMap(partsOf) : [condition];

function keyOf(conjunct: Condition): string {
  const literals = conjuncts(conjunct);
  return literals?.length === 1 ? literalText(literals[0]) : JSON.stringify(conjunct);
}

function absencesIn(condition: Condition, positive: boolean, variables: readonly Parameter[]): Absence[] {
  if (condition.kind === "not") return absencesIn(condition.operand, !positive, variables);
  if ("body" in condition && (condition.kind === "forall") === positive)
    return absencesIn(condition.body, positive, [...variables, ...condition.variables]);
  return (conjuncts(condition, positive) ?? []).flatMap((one) => (one.positive ? [] : { atom: one.atom, variables }));
}

function given(context: Context, parts: readonly Condition[]): Context {
  return {
    ...context,
    known: [...context.known, ...parts.flatMap((part) => conjuncts(part) ?? [])],
    absent: [...context.absent, ...parts.flatMap((part) => absencesIn(part, true, []))],
  };
}

export function changesOf(action: Action): Change[] {
  const within = (effect: Effect, context: Context): Change[] => {
    if ("atom" in effect) return [{ ...context, action, atom: effect.atom, positive: effect.kind === "add" }];
    if (effect.kind === "and") return effect.operands.flatMap((operand) => within(operand, context));
    if (effect.kind === "forall")
      return within(effect.body, { ...context, variables: [...context.variables, ...effect.variables] });
    const parts = partsOf(effect.condition);
    return within(effect.body, { ...given(context, parts), conditions: [...context.conditions, ...parts.map(keyOf)] });
  };
  return within(
    action.effect,
    given({ variables: [], conditions: [], known: [], absent: [] }, partsOf(action.precondition)),
  );
}

/**
 * Whether `other`, of the same action, happens whenever `one` does, with the same values for the variables that they
 * share. `free` are variables that it need not share, and `granted` conditions that it may have besides.
 */
export function accompanies(
  other: Change,
  one: Change,
  free: readonly string[] = [],
  granted: readonly Literal[] = [],
): boolean {
  const met = [...one.conditions, ...[...one.known, ...granted].map(literalText)];
  const bound = ({ name, type }: Parameter): boolean =>
    free.includes(name) || one.variables.some((own) => own.name === name && own.type === type);
  return other.variables.every(bound) && other.conditions.every((key) => met.includes(key));
}

export const sameAtom = (one: Atom, other: Atom): boolean => atomKey(one) === atomKey(other);

/** Both ways round. */
export const unequal = (one: string, other: string): Literal[] =>
  [
    [one, other],
    [other, one],
  ].map((terms) => ({ atom: [EQUALS, ...terms], positive: false }));
