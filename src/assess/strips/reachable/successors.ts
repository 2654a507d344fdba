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

const BLOCK = 1 << 14;

/** Memory that lists fill one after another, since an array for each would take longer to make than to fill. */
export class Arena {
  block = new Int32Array(BLOCK);
  used = 0;
}

/** One action's known steps in one state, as bare arguments. A step becomes a node only when it is taken. */
export class Successors {
  count = 0;
  private readonly arity: number;
  private args: Int32Array;
  private start: number;

  constructor(
    private readonly parent: Node,
    private readonly schema: CompiledSchema,
    /** No other list may use it until this one is complete. */
    private readonly arena: Arena,
  ) {
    this.args = arena.block;
    this.start = arena.used;
    this.arity = schema.space.action.parameters.length;
  }

  add(args: Binding): void {
    const { arity, arena } = this;
    if (arena.used + arity > this.args.length) {
      const own = this.args.subarray(this.start, arena.used);
      arena.block = new Int32Array(Math.max(BLOCK, 2 * (own.length + arity)));
      arena.block.set(own);
      [this.args, this.start, arena.used] = [arena.block, 0, own.length];
    }
    for (let slot = 0; slot < arity; slot++) this.args[arena.used++] = args[slot];
    this.count++;
  }

  node(index: number): Node {
    const { parent, schema, arity } = this;
    const { place, depth, state } = parent;
    const args: number[] = [];
    for (let slot = 0; slot < arity; slot++) args.push(this.args[this.start + index * arity + slot]);
    return { place, depth: depth + 1, state: schema.forecast.successor(state, args), parent, move: { schema, args } };
  }
}
