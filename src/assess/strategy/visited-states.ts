/** Where the agent has been, and how to get it there again. It is a function of the journal. */
import type { Query } from "../../agents/agent.js";
import { type Exchange, failedStep } from "../../agents/exchange.js";
import { type Atom, atomKey, type Step } from "../../core/atom.js";
import type { Problem } from "../../core/domain.js";
import type { Vocabulary } from "../../core/vocabulary.js";
import { ProblemInstance } from "../../lifted/problem-instance.js";
import { State } from "../../lifted/state.js";

/** A state that the agent has been in, or can be reset to. */
export interface VisitedState {
  readonly problem: Problem;
  readonly objects: Query["objects"];
  readonly atoms: readonly Atom[];
  readonly state: State;
  /** The shortest way taken to it from a reset. */
  readonly route: readonly Step[];
  /** Whether the episode has ended each time that the agent came here. No step is planned from such a state. */
  readonly ended: boolean;
}

/** An agent that can go back to any state it has been in starts from a sample of the latest. */
const MOST_STARTS = 200;
/** A state in which only time limits have stopped the agent may lie at the limit, so after so many it counts as an end. */
const MOST_TRUNCATIONS = 3;

export class VisitedStates {
  /** Where the last answer left the agent. Unknown after a restart, a refusal or the end of an episode. */
  position: VisitedState | undefined;
  /** Whether it can go on from where a query ended. */
  continues = true;
  /** Whether it has accepted every problem's initial state. */
  whole = true;
  readonly roots: VisitedState[];
  readonly places = new Map<string, VisitedState>();
  /** The steps carried out since the last reset. */
  private walked: readonly Step[] = [];
  private last: Exchange | undefined;
  /** For each problem, the keys of the states that are `ended`. */
  private readonly ends = new Map<ProblemInstance, Set<string>>();

  /** For each state in which the agent has stopped at a time limit and never otherwise, how often. */
  private readonly truncations = new Map<string, number>();

  /** `revisits` is whether the agent goes back to a state that it has been in, until it refuses to. */
  constructor(
    vocabulary: Vocabulary,
    problems: readonly Problem[],
    public revisits: boolean,
  ) {
    for (const problem of problems) {
      const [objects, atoms] = [Object.fromEntries(problem.objects), problem.init];
      const state = State.of(new ProblemInstance(vocabulary, problem.objects), atoms);
      this.places.set(keyOf(objects, atoms), { problem, objects, atoms, state, route: [], ended: false });
    }
    this.roots = [...this.places.values()];
  }

  /** The agent of a resumed run starts afresh. */
  restart(): void {
    [this.position, this.last] = [undefined, undefined];
  }

  justRan(plan: readonly Step[]): boolean {
    const { last } = this;
    return last?.answer?.executed === plan.length && !last.answer.ended && startsWith(last.query.plan, plan);
  }

  /** Whether a state, such as one that a model predicts, is known to end the episode. It must derive from a visited one. */
  endsAt(state: State): boolean {
    return this.ends.get(state.instance)?.has(state.key()) ?? false;
  }

  placeOf({ objects, state }: Pick<Query, "objects" | "state">): VisitedState | undefined {
    return this.places.get(keyOf(objects, state));
  }

  follow(exchange: Exchange): void {
    const { query, answer } = exchange;
    const start = this.placeOf(query);
    const before = query.continue && start === this.position ? this.walked : (start?.route ?? []);
    [this.position, this.last] = [undefined, exchange];
    if (!start) return;
    if (!answer) {
      if (this.roots.includes(start)) {
        this.roots.splice(this.roots.indexOf(start), 1);
        this.whole = false;
      } else if (query.continue) [this.revisits, this.continues] = [false, false];
      else if (start.route.length > 0) this.revisits = false;
      return;
    }
    const key = keyOf(query.objects, answer.state);
    const steps = query.plan.slice(0, answer.executed);
    const route = [...start.route, ...steps];
    this.walked = [...before, ...steps];
    const known = this.places.get(key);
    // An episode may also end by a failure or a time limit, which is not the fault of the state.
    const truncations =
      answer.truncated && (!known || this.truncations.has(key)) ? (this.truncations.get(key) ?? 0) + 1 : 0;
    if (truncations > 0) this.truncations.set(key, truncations);
    else this.truncations.delete(key);
    const ended =
      truncations > 0
        ? truncations >= MOST_TRUNCATIONS
        : !!answer.ended && (known?.ended ?? !failedStep(query, answer));
    const shortest =
      known && known.route.length <= route.length
        ? known
        : { ...start, atoms: answer.state, state: State.of(start.state.instance, answer.state), route };
    const place = shortest.ended === ended ? shortest : { ...shortest, ended };
    this.places.set(key, place);
    if (ended || known?.ended) this.noteEnd(place);
    if (!answer.ended) this.position = place;
  }

  private noteEnd({ state, ended }: VisitedState): void {
    const keys = this.ends.get(state.instance) ?? new Set();
    this.ends.set(state.instance, keys);
    if (ended) keys.add(state.key());
    else keys.delete(state.key());
  }

  /** Where the next query can begin. */
  starts(): VisitedState[] {
    const { roots, position, places, continues } = this;
    const seen = this.revisits ? [...places.values()].filter(({ ended }) => !ended).slice(-MOST_STARTS) : [];
    return roots.length === 0 ? [] : [...new Set([...(position && continues ? [position] : []), ...roots, ...seen])];
  }

  /**
   * `query` as the agent can take it now, with the same plan; or else at most `maxSteps` of the way to its state.
   * Undefined if no way is known.
   */
  approach(query: Query, maxSteps: number): Query | undefined {
    const place = this.placeOf(query);
    if (!place || place.ended || !this.roots.some(({ problem }) => problem === place.problem)) return undefined;
    if (this.revisits || place.route.length === 0) return this.query(place, query.plan);
    if (!this.continues) return undefined;
    return place === this.position ? this.query(place, query.plan) : this.leg(place, maxSteps);
  }

  /** The next part of the way to a place. Undefined if that way has led elsewhere. */
  private leg({ problem, route }: VisitedState, maxSteps: number): Query | undefined {
    const { position, walked } = this;
    const root = this.roots.find((one) => one.problem === problem) as VisitedState;
    if (position?.problem !== problem || !startsWith(route, walked)) return this.query(root, route.slice(0, maxSteps));
    const plan = route.slice(walked.length, walked.length + maxSteps);
    return plan.length > 0 ? { ...this.query(position, plan), continue: true } : undefined;
  }

  query(place: VisitedState, plan: readonly Step[]): Query {
    const continues = place === this.position && place.route.length > 0;
    return { objects: place.objects, state: place.atoms, plan, ...(continues && { continue: true }) };
  }
}

function startsWith(plan: readonly Step[], start: readonly Step[]): boolean {
  return start.length <= plan.length && start.every((step, at) => atomKey(step) === atomKey(plan[at]));
}

function keyOf(objects: Query["objects"], state: readonly Atom[]): string {
  const typed = Object.entries(objects).map(([name, type]) => ` ${name} ${type}`);
  return [...new Set([...typed, ...state.map(atomKey)])].sort().join("\n");
}
