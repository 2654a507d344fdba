/** Searches the states that the rules predict, for the step that promises most for the steps that it takes. */
import { pick, type Random, seeded, shuffled } from "../../../core/random.js";
import type { ActionRules } from "../../../evidence/adl/action-rules.js";
import { type Point, product } from "../../../evidence/rules/point.js";
import { compile, range } from "../../../evidence/rules/rule.js";
import type { Binding } from "../../../lifted/problem-instance.js";
import type { State } from "../../../lifted/state.js";
import { type Candidate, colouringOf, type Novelty } from "./novelty.js";

/** Of one action in one state. Past it, those that the rules allow are taken, with a sample of the others. */
const MOST_STEPS = 150;
/** How many states and steps are remembered. */
const MOST_KEPT = 30_000;
/** A state takes the memory of about so many steps. */
const STATE_SIZE = 5;
/** What a step on the way costs, as a share of an experiment. It is a test too. */
const TRAVEL = 0.25;

interface Node {
  readonly state: State;
  readonly steps: Map<Novelty, { readonly version: number; readonly candidates: Candidate[] }>;
}

export interface Route<Start> {
  readonly start: Start;
  /** The last is the experiment. */
  readonly steps: readonly Candidate[];
  readonly value: number;
}

interface Visit<Start> {
  readonly node: Node;
  readonly start: Start;
  readonly steps: readonly Candidate[];
}

export interface Wishes {
  /** What a step is worth. */
  valueOf(candidate: Candidate): number;
  /** Whether no step can be taken there. */
  isEnd(state: State): boolean;
  /** Less is not worth a step. */
  readonly least: number;
  /** How many states to look at before it settles for the best so far, and before it gives up. */
  readonly enough: number;
  readonly limit: number;
}

export class Lookahead {
  private readonly nodes = new Map<State["instance"], Map<string, Node>>();
  private size = 0;

  constructor(private readonly actions: readonly Novelty[]) {}

  /** States with an atom or a kind of object that is new to this search come first (Lipovetzky and Geffner, 2012). */
  best<Start extends { readonly state: State }>(
    starts: readonly Start[],
    wishes: Wishes,
    random: Random,
  ): Route<Start> | undefined {
    const met = new Set<Node>();
    const marks = new Set<unknown>();
    let left = MOST_KEPT;
    const queues: [Visit<Start>[], Visit<Start>[]] = [[], []];
    const push = (visit: Visit<Start>, from?: State): void => {
      const { node } = visit;
      if (met.has(node) || wishes.isEnd(node.state)) return;
      met.add(node);
      const before = marks.size;
      for (const { fact, positive } of from?.changesTo(node.state) ?? []) if (positive) marks.add(fact);
      if (met.size <= 4 * wishes.limit) for (const colour of colouringOf(node.state).colours[1]) marks.add(colour);
      queues[marks.size > before || !from ? 0 : 1].push(visit);
    };
    for (const start of starts) push({ node: this.nodeOf(start.state), start, steps: [] });
    let [best, most]: [Route<Start> | undefined, number] = [undefined, 0];
    for (let count = 0; count < (best ? wishes.enough : wishes.limit); count++) {
      const visit = queues[0].shift() ?? queues[1].shift();
      if (!visit || left < 0) break;
      const { node, start, steps } = visit;
      const cost = 1 + TRAVEL * (steps.length + Number(start !== starts[0]));
      const candidates = shuffled(random, this.candidatesAt(node));
      left -= candidates.length + STATE_SIZE;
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

  /** Notes that a step is in the log now. */
  asked(rules: ActionRules, { state, binding }: Point): void {
    for (const [novelty, { candidates }] of this.nodeOf(state).steps) {
      if (novelty.rules === rules) for (const one of candidates) one.known ||= `${one.binding}` === `${binding}`;
    }
  }

  private nodeOf(state: State): Node {
    if (this.size > MOST_KEPT) {
      this.size = 0;
      this.nodes.clear();
    }
    const known = this.nodes.get(state.instance) ?? new Map<string, Node>();
    this.nodes.set(state.instance, known);
    const key = state.key();
    if (!known.has(key)) {
      this.size += STATE_SIZE;
      known.set(key, { state, steps: new Map() });
    }
    return known.get(key) as Node;
  }

  private candidatesAt({ state, steps }: Node): Candidate[] {
    return this.actions.flatMap((novelty) => {
      const { version } = novelty.rules;
      const known = steps.get(novelty);
      if (known?.version === version) return known.candidates;
      const candidates = argumentsIn(novelty.rules, state).map((binding) => novelty.candidate({ state, binding }));
      steps.set(novelty, { version, candidates });
      if (!known) this.size += candidates.length;
      return candidates;
    });
  }
}

function argumentsIn({ precondition, action }: ActionRules, state: State): Binding[] {
  const choices = action.parameters.map(({ type }) => state.instance.ofType(type).members);
  if (choices.reduce((count, { length }) => count * length, 1) <= MOST_STEPS) return product(choices);
  const random = seeded(state.key());
  const all = range(0, choices.length);
  const matches = precondition.rules.flatMap((one) =>
    compile(one, precondition.types, all).all(state, [], 4 * MOST_STEPS),
  );
  const allowed = shuffled(random, matches)
    .slice(0, MOST_STEPS / 3)
    .map((binding) => binding.slice(0, all.length));
  const facts = state.facts();
  // Arguments that atoms link are far likelier to work than those drawn one by one.
  const linked = (): Binding => {
    const chosen: number[] = [];
    for (const at of shuffled(random, all)) {
      const near = facts.flatMap(({ objects }) => (objects.some((object) => chosen.includes(object)) ? objects : []));
      const fitting = near.filter((object) => choices[at].includes(object) && !chosen.includes(object));
      chosen[at] = pick(random, fitting.length > 0 && random() < 0.9 ? fitting : choices[at]);
    }
    return chosen;
  };
  const near = allowed.map((binding) => {
    const at = pick(random, all);
    return binding.with(at, pick(random, choices[at]));
  });
  const lists = [...allowed, ...near, ...Array.from({ length: MOST_STEPS / 3 }, linked)];
  return [...new Map(lists.map((binding) => [`${binding}`, binding])).values()];
}
