/** Searches the states that a model predicts, for the step that promises most for the steps that it takes. */
import { type Random, shuffled } from "../../core/random.js";
import type { State } from "../../lifted/state.js";
import { colouringOf } from "./colouring.js";

/** How many states and steps are remembered. */
const MOST_KEPT = 30_000;
/** A state takes the memory of about so many steps. */
const STATE_SIZE = 5;
/** What a step on the way costs, as a share of an experiment. It is a test too. */
const TRAVEL = 0.25;

export interface Prospect {
  /** Undefined if no step can be planned after it. */
  readonly after: State | undefined;
}

/** Lists some of the steps that can be tried in a state, such as those of one action. */
export interface StepSource<Step> {
  /** Its lists are remembered until this changes. */
  readonly version: number;
  stepsAt(state: State): Step[];
}

interface Node<Step> {
  readonly state: State;
  readonly steps: Map<StepSource<Step>, { readonly version: number; readonly candidates: Step[] }>;
}

export interface Route<Start, Step> {
  readonly start: Start;
  /** The last is the experiment. */
  readonly steps: readonly Step[];
  readonly value: number;
}

interface Visit<Start, Step> {
  readonly node: Node<Step>;
  readonly start: Start;
  readonly steps: readonly Step[];
}

export interface Wishes<Step> {
  /** What a step is worth. */
  valueOf(candidate: Step): number;
  /** Whether no step can be taken there. */
  isEnd(state: State): boolean;
  /** Whether a step may come after these. By default every one may. */
  allows?(candidate: Step, before: readonly Step[]): boolean;
  /** Less is not worth a step. */
  readonly least: number;
  /** How many states to look at before it settles for the best so far, and before it gives up. */
  readonly enough: number;
  readonly limit: number;
}

export class Lookahead<Step extends Prospect> {
  private readonly nodes = new Map<State["instance"], Map<string, Node<Step>>>();
  private size = 0;

  constructor(private readonly sources: readonly StepSource<Step>[]) {}

  /** States with an atom or a kind of object that is new to this search come first (Lipovetzky and Geffner, 2012). */
  best<Start extends { readonly state: State }>(
    starts: readonly Start[],
    wishes: Wishes<Step>,
    random: Random,
  ): Route<Start, Step> | undefined {
    const met = new Set<Node<Step>>();
    const marks = new Set<unknown>();
    let left = MOST_KEPT;
    const queues: [Visit<Start, Step>[], Visit<Start, Step>[]] = [[], []];
    const push = (visit: Visit<Start, Step>, from?: State): void => {
      const { node } = visit;
      if (met.has(node) || wishes.isEnd(node.state)) return;
      met.add(node);
      const before = marks.size;
      for (const { fact, positive } of from?.changesTo(node.state) ?? []) if (positive) marks.add(fact);
      if (met.size <= 4 * wishes.limit) for (const colour of colouringOf(node.state).shallow[1]) marks.add(colour);
      queues[marks.size > before || !from ? 0 : 1].push(visit);
    };
    for (const start of starts) push({ node: this.nodeOf(start.state), start, steps: [] });
    let [best, most]: [Route<Start, Step> | undefined, number] = [undefined, 0];
    for (let count = 0; count < (best ? wishes.enough : wishes.limit); count++) {
      const visit = queues[0].shift() ?? queues[1].shift();
      if (!visit || left < 0) break;
      const { node, start, steps } = visit;
      const cost = 1 + TRAVEL * (steps.length + Number(start !== starts[0]));
      const all = shuffled(random, this.candidatesAt(node));
      left -= all.length + STATE_SIZE;
      const candidates = wishes.allows ? all.filter((one) => wishes.allows?.(one, steps)) : all;
      for (const candidate of candidates) {
        const value = wishes.valueOf(candidate);
        if (value >= wishes.least && value / cost > most)
          [best, most] = [{ start, steps: [...steps, candidate], value }, value / cost];
      }
      if (count + queues[0].length >= (best ? wishes.enough : wishes.limit)) continue;
      for (const candidate of candidates)
        if (candidate.after)
          push({ node: this.nodeOf(candidate.after), start, steps: [...steps, candidate] }, node.state);
    }
    return best;
  }

  /** The steps of a source that are remembered for a state. */
  remembered(source: StepSource<Step>, state: State): readonly Step[] {
    return this.nodeOf(state).steps.get(source)?.candidates ?? [];
  }

  private nodeOf(state: State): Node<Step> {
    if (this.size > MOST_KEPT) {
      this.size = 0;
      this.nodes.clear();
    }
    const known = this.nodes.get(state.instance) ?? new Map<string, Node<Step>>();
    this.nodes.set(state.instance, known);
    const key = state.key();
    if (!known.has(key)) {
      this.size += STATE_SIZE;
      known.set(key, { state, steps: new Map() });
    }
    return known.get(key) as Node<Step>;
  }

  private candidatesAt({ state, steps }: Node<Step>): Step[] {
    return this.sources.flatMap((source) => {
      const { version } = source;
      const known = steps.get(source);
      if (known?.version === version) return known.candidates;
      const candidates = source.stepsAt(state);
      steps.set(source, { version, candidates });
      if (!known) this.size += candidates.length;
      return candidates;
    });
  }
}
