/**
 * The answers as a graph of states and moves. A move is not yet an observation of any action: which capability made
 * it, and with which arguments, is worked out again from this graph after each answer.
 */

import type { DrawQuery } from "../../agents/agent.js";
import type { Inquiry } from "../../agents/exchange.js";
import type { Atom } from "../../core/atom.js";
import type { Vocabulary } from "../../core/vocabulary.js";
import { Instances } from "../../evidence/rules/examples.js";
import type { Citation } from "../../formats/discovery.js";
import type { ProblemInstance } from "../../lifted/problem-instance.js";
import { type Change, State } from "../../lifted/state.js";

/** Two different states of one problem instance. Equal moves are one object. */
export interface Move {
  readonly id: number;
  readonly before: State;
  readonly after: State;
  readonly changes: readonly Change[];
}

interface Explored {
  readonly objects: DrawQuery["objects"];
  /** By key. */
  readonly states: Map<string, State>;
}

export type Source = Omit<Citation, "args">;

/** What became of a move that `reach` asked for. */
export interface Attempt {
  readonly move: Move;
  readonly outcome: "direct" | "detour" | "unreached" | "refused";
  /** The agent had been seen to make the move before. */
  readonly repeated: boolean;
}

export class Transitions {
  readonly inquiries: Inquiry[] = [];
  /** The moves that the agent made in one step: where first, and how often. */
  readonly taken = new Map<Move, { readonly source: Source; count: number }>();
  /** The moves that it was asked for and did not make in one step. */
  readonly missed = new Map<Move, Source>();
  readonly attempts: Attempt[] = [];
  /** The states that it has been in. */
  readonly seen = new Set<State>();
  /** Those from which a demonstration went on. */
  readonly demonstrated = new Set<State>();
  private readonly instances: Instances;
  private readonly explored = new Map<ProblemInstance, Explored>();
  private readonly moves = new Map<State, Map<State, Move>>();
  private moveCount = 0;

  constructor(readonly vocabulary: Vocabulary) {
    this.instances = new Instances(vocabulary);
  }

  /** One object for all equal states, so that sets and maps can hold them. */
  intern(state: State): State {
    const { states } = this.exploredIn(state);
    const key = state.key();
    if (!states.has(key)) states.set(key, state);
    return states.get(key) as State;
  }

  /** As the agent first listed them. */
  objectsOf(state: State): Explored["objects"] {
    return this.exploredIn(state).objects;
  }

  move(start: State, end: State): Move {
    const [before, after] = [this.intern(start), this.intern(end)];
    const from = this.moves.get(before) ?? new Map<State, Move>();
    const move = from.get(after) ?? { id: this.moveCount++, before, after, changes: before.changesTo(after) };
    this.moves.set(before, from.set(after, move));
    return move;
  }

  /** Returns the steps of its trace. */
  absorb(inquiry: Inquiry): Move[] {
    this.inquiries.push(inquiry);
    const { id: query, answer } = inquiry;
    const objects = inquiry.method === "reach" ? inquiry.query.objects : inquiry.answer?.objects;
    if (!objects) return [];
    const instance = this.instance(objects);
    const read = (atoms: readonly Atom[]): State => this.intern(State.of(instance, atoms));
    // The query first, so that facts are numbered alike whether an answer comes from the agent or the journal.
    const asked = inquiry.method === "reach" && this.move(read(inquiry.query.from), read(inquiry.query.to));
    const states = answer?.trace.map((atoms) => read(atoms)) ?? [];
    const steps = states.slice(1).map((after, step) => this.move(states[step], after));
    if (asked) {
      const missed = states.includes(asked.after) ? "detour" : "unreached";
      const outcome = !answer ? "refused" : steps[0] === asked ? "direct" : missed;
      this.attempts.push({ move: asked, outcome, repeated: this.taken.has(asked) });
      if (outcome === missed && !this.missed.has(asked)) this.missed.set(asked, { query, step: 0, missed });
    }
    for (const state of states) this.seen.add(state);
    for (const { before } of asked ? [] : steps) this.demonstrated.add(before);
    for (const [step, move] of steps.entries()) {
      const entry = this.taken.get(move) ?? { source: { query, step }, count: 0 };
      entry.count++;
      this.taken.set(move, entry);
    }
    return steps;
  }

  private instance(objects: Explored["objects"]): ProblemInstance {
    const instance = this.instances.of(objects);
    if (!this.explored.has(instance)) this.explored.set(instance, { objects, states: new Map() });
    return instance;
  }

  private exploredIn({ instance }: State): Explored {
    return this.explored.get(instance) as Explored;
  }
}
