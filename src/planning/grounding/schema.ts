import type { Literal } from "../../core/atom.js";
import type { ActionModel } from "../../core/model.js";
import type { Database } from "./database.js";
import type { Relation } from "./relation.js";

export const UNBOUND = -1;

/** An atom of an action, whose terms are slots of a binding. */
export interface Pattern {
  readonly relation: Relation;
  readonly slots: readonly number[];
}

/** An action over numbers. A binding has a slot for each parameter, then one for each constant that it names. */
export interface Schema {
  readonly action: ActionModel;
  /** The binding with only the constants filled in. */
  readonly blank: Int32Array;
  /** By parameter, then by object: 1 if it is of the right type. */
  readonly admits: readonly Int32Array[];
  /** The atoms that must be true, and the type of each parameter that is in none of them. */
  readonly required: readonly Pattern[];
  readonly forbidden: readonly Pattern[];
  readonly adds: readonly Pattern[];
  readonly deletes: readonly Pattern[];
}

export function schemaOf(action: ActionModel, database: Database): Schema {
  const slots = new Map(action.parameters.map(({ name }, slot) => [name, slot]));
  const blank = action.parameters.map(() => UNBOUND);
  const slotOf = (term: string): number => {
    const slot = slots.get(term) ?? blank.push(database.numberOf(term)) - 1;
    slots.set(term, slot);
    return slot;
  };
  const patterns = (literals: readonly Literal[], wanted: boolean): Pattern[] =>
    literals
      .filter(({ positive }) => positive === wanted)
      .map(({ atom }) => ({ relation: database.relationOf(atom), slots: atom.slice(1).map(slotOf) }));

  const [required, forbidden] = [patterns(action.precondition, true), patterns(action.precondition, false)];
  const [adds, deletes] = [patterns(action.effect, true), patterns(action.effect, false)];
  const types = action.parameters.map(({ type }) => database.membersOf(type));
  types.forEach((relation, slot) => {
    if (!required.some((pattern) => pattern.slots.includes(slot))) required.push({ relation, slots: [slot] });
  });
  const admits = types.map(({ count }) => count);
  return { action, blank: Int32Array.from(blank), admits, required, forbidden, adds, deletes };
}
