/** Everything that the answers have shown, in ground terms. All that is known of capabilities is derived from it. */
import type { Inquiry } from "../../../agents/exchange.js";
import type { Vocabulary } from "../../../core/vocabulary.js";
import type { Citation } from "../../../formats/discovery.js";
import { type Change, Level, type State } from "./level.js";

/** Two states of one level that differ. Equal moves are one object. */
export interface Move {
  readonly id: number;
  readonly before: State;
  readonly after: State;
  readonly changes: readonly Change[];
}

export type Source = Omit<Citation, "args">;

/** What became of a move that `reach` asked for. */
export interface Attempt {
  readonly move: Move;
  readonly outcome: "direct" | "detour" | "unreached" | "refused";
  /** The agent had been seen to make the move before. */
  readonly repeated: boolean;
}

export class Log {
  readonly inquiries: Inquiry[] = [];
  /** The moves that the agent made in one step: where first, and how often. */
  readonly taken = new Map<Move, { readonly source: Source; count: number }>();
  /** The moves that it was asked for and did not make in one step. */
  readonly missed = new Map<Move, Source>();
  readonly attempts: Attempt[] = [];
  /** The states that it has been in. */
  readonly seen = new Set<State>();
  private readonly levels = new Map<string, Level>();
  private readonly moves = new Map<State, Map<State, Move>>();
  private moveCount = 0;

  constructor(readonly vocabulary: Vocabulary) {}

  move(before: State, after: State): Move {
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
    const level = this.level(objects);
    // The query first, so that facts are numbered alike whether an answer comes from the agent or the journal.
    const asked = inquiry.method === "reach" && this.move(level.read(inquiry.query.from), level.read(inquiry.query.to));
    const states = answer?.trace.map((atoms) => level.read(atoms)) ?? [];
    const steps = states.slice(1).map((after, step) => this.move(states[step], after));
    if (asked) {
      const missed = states.includes(asked.after) ? "detour" : "unreached";
      const outcome = !answer ? "refused" : steps[0] === asked ? "direct" : missed;
      this.attempts.push({ move: asked, outcome, repeated: this.taken.has(asked) });
      if (outcome === missed && !this.missed.has(asked)) this.missed.set(asked, { query, step: 0, missed });
    }
    for (const state of states) this.seen.add(state);
    for (const [step, move] of steps.entries()) {
      const entry = this.taken.get(move) ?? { source: { query, step }, count: 0 };
      entry.count++;
      this.taken.set(move, entry);
    }
    return steps;
  }

  private level(objects: Level["objects"]): Level {
    const key = Object.entries(objects).sort().join(" ");
    const level = this.levels.get(key) ?? new Level(this.vocabulary, objects);
    this.levels.set(key, level);
    return level;
  }
}
