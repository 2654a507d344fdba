import type { LiftedLiteral } from "../../lifted/formula.js";
import { FALSE, type Interpretation, TRUE, type Wire } from "../../lifted/grounder.js";
import type { Meter } from "../meter.js";
import { ListsBuilder } from "../storage/lists.js";
import type { Database } from "./database.js";

/** A ground literal is twice its atom's number, plus 1 if it is negative. So `literal ^ 1` is its opposite. */
export function literalOf(atom: number, positive: boolean): number {
  return 2 * atom + (positive ? 0 : 1);
}

/**
 * Stands for ground conditions by "and" gates over literals. Gates are numbered like further atoms, and their negations
 * serve for "or". They are linear in the ground formula, where a normal form is not.
 */
export class Gates implements Interpretation {
  /** By gate. One without inputs is no conjunction: operators of its own make it true. */
  readonly inputs: ListsBuilder;

  constructor(
    private readonly database: Database,
    private readonly meter: Meter,
  ) {
    this.inputs = new ListsBuilder(meter);
  }

  /** The literals of atoms are below this one, and those of gates from it on. */
  get first(): number {
    return literalOf(this.database.atoms, true);
  }

  get end(): number {
    return this.first + 2 * this.inputs.count;
  }

  /** An atom that was never reached is false in every state. */
  literal({ predicate, terms, positive }: LiftedLiteral, binding: ArrayLike<number>): Wire {
    const relation = this.database.relationAt(predicate);
    const atom = relation.atomOf(relation.ground(terms, binding));
    if (atom >= 0 && relation.fluent) return literalOf(atom, positive);
    return atom >= 0 === positive ? TRUE : FALSE;
  }

  gate(inputs: Iterable<Wire>): Wire {
    for (const input of inputs) this.inputs.push(input);
    this.inputs.endList();
    return this.end - 2;
  }

  membersOf(type: string): Int32Array {
    const { cells, size } = this.database.membersOf(type).rows;
    return cells.subarray(0, size);
  }

  pauseDue(): boolean {
    return this.meter.tick();
  }
}
