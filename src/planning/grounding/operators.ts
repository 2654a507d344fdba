import type { Meter, Work } from "../meter.js";
import { IntList, ListsBuilder } from "../storage/lists.js";
import type { Reachability } from "./reachability.js";

/** A ground literal is twice its atom's number, plus 1 if it is negative. So `literal ^ 1` is its opposite. */
export function literalOf(atom: number, positive: boolean): number {
  return 2 * atom + (positive ? 0 : 1);
}

/** Ground operators, as the literals that each one needs and the literals that it makes true. */
export interface Operators {
  readonly needs: ListsBuilder;
  readonly makes: ListsBuilder;
  /** The reachable step behind each operator. The rules of the goal come after these, and have none. */
  readonly steps: IntList;
}

/** Leaves out static atoms, effects that change nothing, and steps that need an atom both true and false. */
export function* instantiate(reached: Reachability, meter: Meter): Work<Operators> {
  const operators = { needs: new ListsBuilder(meter), makes: new ListsBuilder(meter), steps: new IntList(meter) };
  // By literal: the last step that needs it, and the last that settles it by an effect.
  const neededBy = meter.ints(2 * reached.database.atoms).fill(-1);
  const madeBy = meter.ints(2 * reached.database.atoms).fill(-1);
  const needs = new IntList(meter);

  const addStep = (step: number): void => {
    const { required, forbidden, adds, deletes } = reached.schemaAt(step);
    const binding = reached.bindingAt(step);
    needs.length = 0;
    for (let sign = 0; sign < 2; sign++) {
      for (const { relation, slots } of sign === 0 ? required : forbidden) {
        // An atom that was never reached is false in every state.
        const atom = relation.fluent ? relation.atomOf(relation.project(slots, binding)) : -1;
        const literal = literalOf(atom, sign === 0);
        if (atom < 0 || neededBy[literal] === step) continue;
        if (neededBy[literal ^ 1] === step) return;
        neededBy[literal] = step;
        needs.push(literal);
      }
    }
    // Adds go first and block the opposite literal: an atom both added and deleted ends up true.
    for (let sign = 0; sign < 2; sign++) {
      for (const { relation, slots } of sign === 0 ? adds : deletes) {
        const atom = relation.atomOf(relation.project(slots, binding));
        const literal = literalOf(atom, sign === 0);
        if (atom < 0 || madeBy[literal] === step || madeBy[literal ^ 1] === step) continue;
        madeBy[literal] = step;
        if (neededBy[literal] !== step) operators.makes.push(literal);
      }
    }
    if (operators.makes.empty) return;
    for (let at = 0; at < needs.length; at++) operators.needs.push(needs.items[at]);
    operators.needs.endList();
    operators.makes.endList();
    operators.steps.push(step);
  };

  for (let step = 0; step < reached.steps; step++) {
    addStep(step);
    if (meter.tick()) yield;
  }
  return operators;
}
