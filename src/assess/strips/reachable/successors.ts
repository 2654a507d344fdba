/** The nodes of the search for informative states. A state may have many thousands of successors, of which few are ever visited. */

import { flipped, type State } from "../../../lifted/instance.js";
import type { VisitedState } from "../../strategy/visited-states.js";
import { type CompiledSchema, type Move, moveOf } from "./knowledge.js";

export interface Node {
  readonly place: VisitedState;
  readonly depth: number;
  readonly state: State;
  readonly parent?: Node;
  readonly move?: Move;
}

export function rootOf(place: VisitedState): Node {
  return { place, depth: 0, state: place.state };
}

export function pathTo(node: Node): Move[] {
  const moves: Move[] = [];
  for (let at: Node | undefined = node; at?.move; at = at.parent) moves.push(at.move);
  return moves.reverse();
}

/** One action's known steps in one state, as bare arguments. A step becomes a node only when it is taken. */
export class Successors {
  count = 0;
  private readonly arity: number;
  private args = new Int32Array(16);

  constructor(
    private readonly parent: Node,
    private readonly schema: CompiledSchema,
  ) {
    this.arity = schema.matcher.binder.domains.length;
  }

  /** Adds the step that is bound now. */
  add(): void {
    const { arity } = this;
    const { terms } = this.schema.matcher.binder;
    const start = arity * this.count++;
    if (start + arity > this.args.length) {
      const larger = new Int32Array(2 * (start + arity));
      larger.set(this.args);
      this.args = larger;
    }
    for (let slot = 0; slot < arity; slot++) this.args[start + slot] = terms[slot];
  }

  node(index: number): Node {
    const { parent, schema, arity } = this;
    const { place, depth, state } = parent;
    const { binder } = schema.matcher;
    for (let slot = 0; slot < arity; slot++) binder.terms[slot] = this.args[index * arity + slot];
    place.instance.load(state);
    schema.forecast.run(binder);
    return { place, depth: depth + 1, state: flipped(state, schema.forecast.changes), parent, move: moveOf(schema) };
  }
}
