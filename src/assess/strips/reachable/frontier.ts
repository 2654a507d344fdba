/**
 * The states in which each action has left the agent. An action that has not run yet often needs what another has just
 * brought about, and that may be too many steps from a reset for a search to come upon it again.
 */
import type { Step } from "../../../core/atom.js";
import type { State } from "../../../lifted/state.js";
import type { VisitedState, VisitedStates } from "../../strategy/visited-states.js";
import { type Knowledge, type Move, stepOf } from "./knowledge.js";
import { certainSuccessor, shorten } from "./shorten.js";
import { type Node, rootOf } from "./successors.js";

/** The search finds nearer states by itself, and a longer route takes too long to shorten. */
const ROUTE = { least: 3, most: 100 };
/** Those of the actions that ran last for the first time. */
const MOST_NODES = 12;

export class Frontier {
  private readonly shortened = new WeakMap<VisitedState, readonly Step[]>();

  constructor(
    private readonly visited: VisitedStates,
    private readonly endsAt: (state: State) => boolean,
  ) {}

  /** For each action, the end of the shortest route that ends with it, as a path of known steps from a reset. */
  nodes(knowledge: Knowledge): Node[] {
    const nearest = new Map<string, VisitedState>();
    for (const place of this.visited.places.values()) {
      const name = place.route.at(-1)?.[0];
      if (name && place.route.length < (nearest.get(name)?.route.length ?? ROUTE.most)) nearest.set(name, place);
    }
    return [...nearest.values()]
      .filter(({ route }) => route.length >= ROUTE.least)
      .slice(-MOST_NODES)
      .flatMap((place) => this.nodeAt(place, knowledge) ?? [])
      .filter(({ depth }) => depth >= ROUTE.least);
  }

  private nodeAt(place: VisitedState, knowledge: Knowledge): Node | undefined {
    const root = this.visited.roots.find(({ problem }) => problem === place.problem);
    const known = this.shortened.get(place);
    let moves = (known ?? place.route).map((step) => knowledge.moveOf(step, place.state.instance)) as Move[];
    if (!root || !moves.every(Boolean)) return undefined;
    if (!known) {
      const last = moves.pop() as Move;
      moves = [...shorten(root.state, moves, last, this.endsAt), last];
      this.shortened.set(place, moves.map(stepOf));
    }
    let node = rootOf(root);
    for (const move of moves) {
      const state = certainSuccessor(move, node.state);
      if (!state || this.endsAt(state)) return undefined;
      node = { place: root, depth: node.depth + 1, state, parent: node, move };
    }
    return node;
  }
}
