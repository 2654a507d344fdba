/** `--scope replay`: asks the queries of an old journal again, in their order, and compares the answers. */
import type { Answer, Query } from "../../agents/agent.js";
import { type Exchange, type Interview, OutOfBudget, type Purpose } from "../../agents/exchange.js";
import type { Atom } from "../../core/atom.js";
import type { Vocabulary } from "../../core/vocabulary.js";
import { attemptKey } from "../../evidence/observation.js";
import type { Ending } from "../../formats/assessment.js";
import type { Mismatch, ReplayRecord } from "../../formats/drift.js";
import { mismatchOf, type Outcome } from "./mismatch.js";

type Answered = Exchange & { readonly answer: Answer };

export interface ReplayOptions {
  /** A query that this rejects is left out too. */
  readonly accepts?: (query: Query) => boolean;
  /** In place of each query's old one. */
  readonly purpose?: Purpose;
}

export class Replay {
  private readonly old: readonly Answered[];
  /** For each query with `continue`, the one that left the agent in its state. */
  private readonly predecessors = new Map<Answered, Answered | undefined>();
  private readonly today = new Map<Answered, Exchange>();

  /** A query that names an action which is not `assessed` is left out, with those that continue it. */
  constructor(
    journal: readonly Exchange[],
    private readonly assessed: Vocabulary,
    private readonly options: ReplayOptions = {},
  ) {
    // Nothing rests on a refusal, and the interview finds its own way back to a state.
    this.old = journal.filter((one): one is Answered => one.answer !== undefined && one.purpose !== "replay");
    if (!this.old.some(({ query }) => query.continue)) return;
    const ends = new Map<string, Answered>();
    for (const one of this.old) {
      if (one.query.continue) this.predecessors.set(one, ends.get(situationKey(one.query, one.query.state)));
      ends.set(situationKey(one.query, one.answer.state), one);
    }
  }

  get record(): { replay: ReplayRecord; mismatches: Mismatch[] } {
    const mismatches = this.old.flatMap((old) => {
      const now = this.today.get(old);
      const found = now && firstMismatch(old, now);
      return found ? { ...found, oldQuery: old.id } : [];
    });
    return { replay: { queries: this.old.length, asked: this.today.size }, mismatches };
  }

  /** With `wanted`, it asks only those queries, and the ones that they continue. */
  async run(
    interview: Interview,
    onRound: (purpose: Purpose) => void,
    wanted: (exchange: Exchange) => boolean = () => true,
  ): Promise<Ending> {
    this.recall(interview.exchanges);
    const due = new Set<Answered | undefined>(this.old.filter((one) => !this.today.has(one) && wanted(one)));
    for (const one of due) due.add(one && this.predecessors.get(one));
    const left = this.old.filter((one) => due.has(one) && !this.today.has(one)).reverse();
    // Queries that continue one another must keep their order.
    const width = this.predecessors.size > 0 ? 1 : interview.width;
    while (left.length > 0) {
      const batch = left.splice(-width).filter((one) => this.canAsk(one));
      const affordable = withinBudget(batch.reverse(), interview.remaining);
      try {
        const answers = await interview.ask(
          affordable.map((one) => ({ purpose: this.options.purpose ?? purposeOf(one), query: one.query })),
        );
        for (const [at, one] of affordable.entries()) this.today.set(one, answers[at]);
      } catch (error) {
        // The batch may have been answered in part.
        this.recall(interview.exchanges);
        if (error instanceof OutOfBudget) return "budget";
        throw error;
      }
      if (affordable.length < batch.length) return interview.remaining.queries < 1 ? "budget" : "step-budget";
      onRound("learn");
    }
    return "done";
  }

  /** Pairs the answers of a resumed run with the old ones. */
  private recall(exchanges: readonly Exchange[]): void {
    if (exchanges.length === 0) return;
    this.today.clear();
    const keyOf = ({ query }: Exchange): string => `${situationKey(query, query.state)} ${JSON.stringify(query.plan)}`;
    const known = new Map<string, Exchange[]>();
    for (const one of exchanges)
      if (one.purpose !== "replay") known.set(keyOf(one), [...(known.get(keyOf(one)) ?? []), one]);
    for (const one of this.old) {
      const now = this.canAsk(one) ? known.get(keyOf(one))?.shift() : undefined;
      if (now) this.today.set(one, now);
    }
  }

  /** An agent that has ended up elsewhere cannot go on as it did. */
  private canAsk(one: Answered): boolean {
    const { query } = one;
    if (!query.plan.every(([action]) => this.assessed.actions.some(({ name }) => name === action))) return false;
    if (this.options.accepts?.(query) === false) return false;
    if (!query.continue) return true;
    const predecessor = this.predecessors.get(one);
    const answer = predecessor && this.today.get(predecessor)?.answer;
    return !!answer && !answer.ended && situationKey(query, answer.state) === situationKey(query, query.state);
  }
}

/** Today's run repeats no failure of its own accord, so it is not one with `--confirm`. */
function purposeOf({ purpose }: Exchange): Purpose {
  return purpose === "confirm" ? "isolate" : purpose;
}

function situationKey({ objects }: Query, state: readonly Atom[]): string {
  return attemptKey(Object.entries(objects).sort().flat(), state);
}

function withinBudget(batch: readonly Answered[], { queries, steps }: Interview["remaining"]): readonly Answered[] {
  let spare = steps;
  return batch.filter(({ query }, at) => {
    spare -= query.plan.length;
    return at < queries && spare >= 0;
  });
}

/** Narrowed down to one step, as far as the two answers show which. */
function firstMismatch({ query: { plan }, answer: old }: Answered, { id, answer }: Exchange): Mismatch | undefined {
  const between = (from: number, to: number, was: Outcome, now: Outcome): Mismatch | undefined =>
    mismatchOf(plan.slice(from, to), was, now, { query: id, step: from });
  const ran = (state?: readonly Atom[]): Outcome => ({ result: "runs", state });
  if (!answer) return between(0, 1, { result: old.executed > 0 ? "runs" : "fails" }, { result: "refused" });
  const both = Math.min(old.executed, answer.executed);
  const traced = old.trace && answer.trace;
  for (let at = 0; traced && at < both; at++) {
    const found = between(at, at + 1, ran(old.trace?.[at]), ran(answer.trace?.[at]));
    if (found) return found;
  }
  const attempt = ({ executed, state }: Answer): Outcome => ({ result: executed > both ? "runs" : "fails", state });
  if (old.executed !== answer.executed || (both < plan.length && (traced || both === 0)))
    return between(both, both + 1, attempt(old), attempt(answer));
  const last = ({ ended }: Answer): Outcome => ({ result: ended ? "ends" : "runs" });
  return (
    between(0, both, ran(old.state), ran(answer.state)) ?? between(Math.max(0, both - 1), both, last(old), last(answer))
  );
}
