/** The nodes of the search for informative states. A state may have many thousands of successors, of which few are ever visited. */
import type { Binding } from "../../../lifted/problem-instance.js";
import type { State } from "../../../lifted/state.js";
import type { VisitedState } from "../../strategy/visited-states.js";
import type { CompiledSchema, Move } from "./knowledge.js";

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
    this.arity = schema.space.action.parameters.length;
  }

  add(args: Binding): void {
    const { arity } = this;
    const start = arity * this.count++;
    if (start + arity > this.args.length) {
      const larger = new Int32Array(2 * (start + arity));
      larger.set(this.args);
      this.args = larger;
    }
    for (let slot = 0; slot < arity; slot++) this.args[start + slot] = args[slot];
  }

  node(index: number): Node {
    const { parent, schema, arity } = this;
    const { place, depth, state } = parent;
    const args: number[] = [];
    for (let slot = 0; slot < arity; slot++) args.push(this.args[index * arity + slot]);
    return { place, depth: depth + 1, state: schema.forecast.successor(state, args), parent, move: { schema, args } };
  }
}
