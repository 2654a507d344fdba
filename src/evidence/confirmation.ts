import type { Query } from "../agents/agent.js";
import type { Exchange } from "../agents/exchange.js";
import type { Atom, Step } from "../core/atom.js";
import { attemptKey, type Failure } from "./observation.js";

interface Doubt {
  readonly failure: Failure;
  /** The rest of the plan from where it failed, so that a repeat which succeeds is not wasted. */
  readonly retry: Query;
  repeats: number;
}

/** Holds back an unreliable agent's failures until the same step has failed in the same state often enough. */
export class Confirmation {
  private readonly doubts = new Map<string, Doubt>();

  constructor(private readonly repeats: number) {}

  /** Returns the first failure of this step in this state, once it is confirmed. */
  failed(failure: Failure, { query }: Exchange): Failure | undefined {
    const key = attemptKey(failure.step, failure.state);
    const retry = { objects: query.objects, state: failure.state, plan: query.plan.slice(failure.source.step) };
    const doubt = this.doubts.get(key) ?? { failure, retry, repeats: -1 };
    this.doubts.set(key, doubt);
    if (++doubt.repeats < this.repeats) return undefined;
    this.doubts.delete(key);
    return doubt.failure;
  }

  succeeded(step: Step, state: readonly Atom[]): void {
    if (this.doubts.size > 0) this.doubts.delete(attemptKey(step, state));
  }

  /** The queries that repeat the unconfirmed failures which would still prove something. */
  retries(decisive: (failure: Failure) => boolean): Query[] {
    for (const [key, { failure }] of this.doubts) if (!decisive(failure)) this.doubts.delete(key);
    return [...this.doubts.values()].map(({ retry }) => retry);
  }
}
