/**
 * The failures of an unreliable agent. One counts once the same step has failed in the same state often enough, and is
 * withdrawn if other answers go against it. To stand against those it must repeat until chance is out of the question.
 */
import type { Query } from "../agents/agent.js";
import type { Exchange } from "../agents/exchange.js";
import { wilson } from "../core/statistics.js";
import { attemptKey, type Failure, type Success } from "./observation.js";

interface Doubt {
  failure: Failure;
  /** How often the step has failed in this state. */
  count: number;
  disputed: boolean;
}

/** The accepted chance that a disputed failure stands although the step can run, and the most attempts spent on one. */
const RISK = 1e-6;
const MOST_ATTEMPTS = 200;

export class Confirmation {
  private readonly doubts = new Map<string, Doubt>();
  private readonly confirmed = new WeakMap<Failure, Doubt>();
  /** For each action, the attempts that are known to have been possible. */
  private readonly tallies = new Map<string, { worked: number; missed: number }>();

  constructor(private readonly repeats: number) {}

  /** Returns the first failure of this step in this state, once it is confirmed. */
  failed(failure: Failure): Failure | undefined {
    const key = attemptKey(failure.step, failure.state);
    const doubt = this.doubts.get(key) ?? { failure, count: 0, disputed: false };
    this.doubts.set(key, doubt);
    if ("trace" in doubt.failure.source) doubt.failure = failure;
    if (++doubt.count <= this.repeats || (doubt.disputed && doubt.count < this.beyondChance(failure))) return undefined;
    this.doubts.delete(key);
    this.confirmed.set(doubt.failure, doubt);
    return doubt.failure;
  }

  succeeded({ steps, before }: Success): void {
    for (const [action] of steps) this.tallyOf(action).worked++;
    if (this.doubts.size === 0) return;
    const key = attemptKey(steps[0], before);
    this.tallyOf(steps[0][0]).missed += this.doubts.get(key)?.count ?? 0;
    this.doubts.delete(key);
  }

  /** False for a failure that was expected, and so was not repeated. */
  isConfirmed(failure: Failure): boolean {
    return this.confirmed.has(failure);
  }

  /** Holds a failure back again, since other answers go against it. Returns false if it has stood that test. */
  dispute(failure: Failure): boolean {
    const doubt = this.confirmed.get(failure);
    if (doubt?.disputed) return false;
    this.confirmed.delete(failure);
    this.doubts.set(attemptKey(failure.step, failure.state), { failure, count: doubt?.count ?? 1, disputed: true });
    return true;
  }

  /** The queries that repeat the unconfirmed failures which would still prove something. A trace's cannot be asked. */
  retries(decisive: (failure: Failure) => boolean, exchanges: ReadonlyMap<number, Exchange>): Query[] {
    return [...this.doubts].flatMap(([key, { failure }]) => {
      const { source, state } = failure;
      const query = "query" in source ? exchanges.get(source.query)?.query : undefined;
      // With the rest of its plan, so that a repeat which succeeds is not wasted.
      if (query && decisive(failure)) return { objects: query.objects, state, plan: query.plan.slice(source.step) };
      this.doubts.delete(key);
      return [];
    });
  }

  /** So many failures in a row are too unlikely, even at the highest failure rate that the action may have. */
  private beyondChance({ step: [action] }: Failure): number {
    const { worked, missed } = this.tallyOf(action);
    const rate = worked > 0 ? wilson(missed, worked + missed)[1] : 1;
    return rate < 1 ? Math.min(MOST_ATTEMPTS, Math.log(RISK) / Math.log(rate)) : MOST_ATTEMPTS;
  }

  private tallyOf(action: string): { worked: number; missed: number } {
    const tally = this.tallies.get(action) ?? { worked: 0, missed: 0 };
    this.tallies.set(action, tally);
    return tally;
  }
}
