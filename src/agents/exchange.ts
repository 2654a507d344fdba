import type { Answer, Query } from "./agent.js";

/**
 * Why a query was asked: to `learn`; to `audit` the finished model; to `confirm` a failure of an
 * unreliable agent; to `isolate` the capability behind a contradiction; or to `replay` earlier
 * queries, which brings a replica back to the state that a query continues from.
 */
export const PURPOSES = ["learn", "audit", "confirm", "isolate", "replay"] as const;
export type Purpose = (typeof PURPOSES)[number];

export interface Request {
  readonly purpose: Purpose;
  readonly query: Query;
}

/** A query with its validated answer, or with the agent's words for refusing it. `id` counts from 1. */
export type Exchange = Request & { readonly id: number } & (
    | { readonly answer: Answer; readonly refusal?: undefined }
    | { readonly answer?: undefined; readonly refusal: string }
  );

/** All that a strategy sees of an agent. */
export interface Interview {
  /** Every exchange so far by rising `id`, those of a resumed journal included. */
  readonly exchanges: readonly Exchange[];
  /** How many queries can run side by side. */
  readonly width: number;
  /** What the budgets still allow; `Infinity` without one. */
  readonly remaining: { readonly queries: number; readonly steps: number };
  /**
   * Asks independent queries and returns their exchanges in the same order, each one journalled by then.
   * The batch must fit in `remaining` even if every step is attempted.
   */
  ask(batch: readonly Request[]): Promise<Exchange[]>;
}

/** A query with `continue` needs a replay that the budgets cannot pay for. The interview can go on. */
export class OutOfBudget extends Error {
  override readonly name: string = "OutOfBudget";
}

/** The steps that the agent tried: those it carried out, and the one that failed. */
export function stepsAttempted({ query, answer }: Exchange): number {
  return answer ? Math.min(answer.executed + 1, query.plan.length) : 0;
}
