/**
 * Plans toward attempts that would teach something. In any state, a step is known to fail, known to do exactly this
 * or that, or informative. The search follows steps of the second kind, without asking the agent, and keeps the best
 * of the third: breadth first, which finds the nearest and can prove that there is none, and then by long random
 * walks, which get to states many steps deep.
 */
import { pick, type Random } from "../../../core/random.js";
import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import type { Binding, ProblemInstance } from "../../../lifted/problem-instance.js";
import type { State } from "../../../lifted/state.js";
import type { VisitedState } from "../../strategy/visited-states.js";
import type { CompiledSchema, Knowledge, Move } from "./knowledge.js";
import { Arena, type Node, rootOf, Successors } from "./successors.js";

export interface Attempt {
  readonly node: Node;
  readonly move: Move;
  /** What it is expected to teach for its cost. */
  readonly score: number;
}

export interface Aims {
  /** In steps. */
  readonly queryCost: number;
  /** Where the agent stands, if it can go on from there and could not simply be put back. */
  readonly position?: VisitedState;
  /** How many attempts are needed. */
  readonly wanted: number;
  /** Whether the episode is over in a state, so that no step can follow. */
  readonly endsAt: (state: State) => boolean;
}

/** Partial bindings to try for one action in one state. A walk takes only one step there, so a sample will do. */
const EFFORT = { untried: 3000, walking: 5000, known: 200_000 };
/** A state that takes more work than this counts as several. */
const ONE_STATE = { bindings: 2000, lookups: 30_000 };
const WALK_LENGTH = { fromStart: 100, fromFrontier: 12 };
/** The share of the walks that start at the frontier. */
const FROM_FRONTIER = 0.7;
/** A reset is charged for at most so many of the steps that led to where the agent stands. */
const MOST_FORFEITED = 10;
/** A failure that proves a precondition, a first success and an effect shown, against one literal refuted. */
const WORTH = { proof: 0.3, firstSuccess: 10, effect: 0.5, most: 6 };

export class InformativeSearch {
  /** The best attempt at each action, the best first. */
  attempts: Attempt[] = [];
  /** How many states it has examined, a large one counting as several. */
  examined = 0;
  /** Whether every binding was tried in each of them. */
  thorough = true;
  private readonly queue: Pick<Successors, "count" | "node">[];
  /** The next node to examine is number `taken` of the group at `head`. */
  private head = 0;
  private taken = 0;
  private readonly seen = new Map<ProblemInstance, Set<string>>();
  private readonly arena = new Arena();

  constructor(
    private readonly knowledge: Knowledge,
    private readonly starts: readonly VisitedState[],
    /** Distant states that are worth a look, and a walk. */
    private readonly frontier: readonly Node[],
    private readonly settings: Aims,
    private readonly random: Random,
  ) {
    this.queue = starts.map((place) => ({ count: 1, node: () => rootOf(place) }));
  }

  get best(): number {
    return this.attempts.at(0)?.score ?? 0;
  }

  /** Whether the breadth-first search has seen every state that the known steps lead to. */
  get exhausted(): boolean {
    return this.head === this.queue.length;
  }

  spread(states: number): void {
    for (const limit = this.examined + states; this.examined < limit && !this.exhausted; ) {
      const group = this.queue[this.head];
      const node = group.node(this.taken++);
      if (this.taken === group.count) [this.head, this.taken] = [this.head + 1, 0];
      const seen = this.seen.get(node.state.instance) ?? new Set<string>();
      this.seen.set(node.state.instance, seen);
      if (seen.size === seen.add(node.state.key()).size) continue;
      for (const successors of this.examine(node, node.depth, EFFORT.known)) this.queue.push(successors);
    }
  }

  /** Apart from the breadth-first search, which is to find each state by a shortest path. */
  visitFrontier(): void {
    for (const node of this.frontier) this.examine(node, node.depth, EFFORT.walking);
  }

  /** Takes one walk. Each action is as likely as any other, so that rare ones get their turn. */
  walk(): void {
    const { frontier, random } = this;
    const isFar = frontier.length > 0 && random() < FROM_FRONTIER;
    let node = isFar ? pick(random, frontier) : rootOf(pick(random, this.starts));
    const { depth } = node;
    while (node.depth - depth < (isFar ? WALK_LENGTH.fromFrontier : WALK_LENGTH.fromStart)) {
      // Most of a walk's steps turn out not to be needed.
      const groups = this.examine(
        node,
        depth + Math.min(node.depth - depth, 2 * Math.sqrt(node.depth - depth)),
        EFFORT.walking,
      );
      if (groups.length === 0) break;
      const group = pick(this.random, groups);
      node = group.node(Math.floor(this.random() * group.count));
    }
  }

  /** Notes the informative steps in a state, and returns each action's known ones. */
  private examine(node: Node, distance: number, effort: number): Successors[] {
    if (this.settings.endsAt(node.state)) {
      this.examined++;
      return [];
    }
    const cost = this.settings.queryCost + distance + 1 + this.leaving(node.place);
    const turn = Math.floor(1000 * this.random());
    let [work, lookups] = [0, 0];
    const groups = this.knowledge.schemasIn(node.state.instance).map((schema) => {
      work -= schema.search.work;
      lookups -= schema.search.lookups;
      const successors = this.match(schema, node, cost, turn, effort);
      work += schema.search.work;
      lookups += schema.search.lookups;
      return successors;
    });
    // Many predicates shorten the search for a better attempt, but not that for any attempt at all.
    this.examined += Math.max(1, work / ONE_STATE.bindings, this.best > 0 ? lookups / ONE_STATE.lookups : 0);
    return groups.filter((group) => group.count > 0);
  }

  /** What can be tried after a reset can be tried later at no more cost. What can be tried here, can not. */
  private leaving({ route }: VisitedState): number {
    const { position } = this.settings;
    return position && route !== position.route ? Math.min(MOST_FORFEITED, position.route.length) : 0;
  }

  private match(schema: CompiledSchema, node: Node, cost: number, turn: number, effort: number): Successors {
    const { space, search, forecast } = schema;
    const successors = new Successors(node, schema, this.arena);
    const most = space.successes === 0 ? WORTH.firstSuccess : WORTH.most;
    let bar = this.bar(space);
    // A lone literal is worth testing however likely it is to be required.
    const ceiling = (): number =>
      Math.min(
        Number.MAX_VALUE,
        space.successes > 0 && WORTH.proof / cost > bar ? Infinity : Math.max(0, Math.log(most / cost / bar)),
      );
    const visitor = {
      ceiling: ceiling(),
      visit: (args: Binding, hazard: number, violations: number): void => {
        const chance = hazard === 0 ? 1 : Math.exp(-Math.min(hazard, 600));
        const proves = space.successes > 0 && violations === 1 ? WORTH.proof : 0;
        // A forecast goes through every effect not yet known, so it is made only where it can matter.
        if (hazard > 0 && (chance * most + (1 - chance) * proves) / cost <= bar) return;
        const unknown = space.successes === 0 || violations >= most ? 1 : forecast.run(node.state, args);
        if (hazard === 0 && unknown === 0) {
          if (forecast.count > 0) successors.add(args);
          return;
        }
        const taught = space.successes === 0 ? most : Math.min(most, violations + WORTH.effect * unknown);
        const score = (chance * taught + (1 - chance) * proves) / cost;
        if (score <= bar) return;
        this.keep({ node, move: { schema, args: [...args] }, score });
        bar = score;
        visitor.ceiling = ceiling();
      },
    };
    const complete = search.run(node.state, visitor, space.successes === 0 ? EFFORT.untried : effort, turn);
    // Only the breadth-first search claims to have seen everything.
    if (!complete && effort === EFFORT.known) this.thorough = false;
    return successors;
  }

  /** The score that an attempt at this action must beat. */
  private bar(space: VersionSpace): number {
    const own = this.attempts.find(({ move }) => move.schema.space === space);
    return (own ?? this.attempts.at(this.settings.wanted - 1))?.score ?? 0;
  }

  private keep(attempt: Attempt): void {
    const others = this.attempts.filter(({ move }) => move.schema.forecast !== attempt.move.schema.forecast);
    this.attempts = [...others, attempt].sort((a, b) => b.score - a.score).slice(0, this.settings.wanted);
  }
}
