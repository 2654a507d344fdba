/** The nodes of the scout's search. A state may have many thousands of successors, of which few are ever visited. */
import { type Move, moveOf, type Skill } from "./knowledge.js";
import type { Place } from "./trail.js";
import { flipped, type State } from "./world.js";

export interface Node {
  readonly place: Place;
  readonly depth: number;
  readonly state: State;
  readonly parent?: Node;
  readonly move?: Move;
}

export function rootOf(place: Place): Node {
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
    private readonly skill: Skill,
  ) {
    this.arity = skill.matcher.binder.domains.length;
  }

  /** Adds the step that is bound now. */
  add(): void {
    const { arity } = this;
    const { terms } = this.skill.matcher.binder;
    const start = arity * this.count++;
    if (start + arity > this.args.length) {
      const larger = new Int32Array(2 * (start + arity));
      larger.set(this.args);
      this.args = larger;
    }
    for (let slot = 0; slot < arity; slot++) this.args[start + slot] = terms[slot];
  }

  node(index: number): Node {
    const { parent, skill, arity } = this;
    const { place, depth, state } = parent;
    const { binder } = skill.matcher;
    for (let slot = 0; slot < arity; slot++) binder.terms[slot] = this.args[index * arity + slot];
    place.world.load(state);
    skill.forecast.run(binder);
    return { place, depth: depth + 1, state: flipped(state, skill.forecast.changes), parent, move: moveOf(skill) };
  }
}
