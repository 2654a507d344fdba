import type { Atom, Step } from "../core/atom.js";
import type { Purpose } from "../formats/journal.js";
import type { Answer, Demonstration, Query, ReachAnswer, ReachQuery } from "./agent.js";

export type { Purpose };

export interface Request {
  readonly purpose: Purpose;
  readonly query: Query;
}

/** A request with its validated answer, or with the agent's words for refusing it. `id` counts from 1. */
export type Answered<Asked, Result> = Asked & { readonly id: number } & (
    | { readonly answer: Result; readonly refusal?: undefined }
    | {
        readonly answer?: undefined;
        readonly refusal: string;
        /** Given by a system, which can start nowhere else: the state that its reset leads to. */
        readonly reset?: readonly Atom[];
      }
  );

export type Exchange = Answered<Request, Answer>;

export interface DemonstrateRequest {
  readonly purpose: Purpose;
  readonly method: "demonstrate";
  readonly query: { readonly seed: number };
}

export interface ReachRequest {
  readonly purpose: Purpose;
  readonly method: "reach";
  readonly query: ReachQuery;
}

export type DiscoveryRequest = DemonstrateRequest | ReachRequest;

/** An exchange with an agent that names no actions. No state of its trace repeats the one before. */
export type Inquiry = Answered<DemonstrateRequest, Demonstration> | Answered<ReachRequest, ReachAnswer>;

/** All that a strategy sees of an agent. */
export interface Interview<Asked = Request, Told = Exchange> {
  /** Every exchange so far by rising `id`, those of a resumed journal included. */
  readonly exchanges: readonly Told[];
  /** How many queries can run side by side. */
  readonly width: number;
  /** What the budgets still allow; `Infinity` without one. */
  readonly remaining: { readonly queries: number; readonly steps: number };
  /**
   * Asks independent queries and returns their exchanges in the same order, each one journalled by then.
   * The batch must fit in `remaining` even if every step is attempted.
   */
  ask(batch: readonly Asked[]): Promise<Told[]>;
}

export interface DiscoveryInterview extends Interview<DiscoveryRequest, Inquiry> {
  /** Whether an earlier answer serves this request, so that it costs nothing. */
  knows(request: DiscoveryRequest): boolean;
}

/** A query with `continue` needs a replay that the budgets cannot pay for. The interview can go on. */
export class OutOfBudget extends Error {
  override readonly name: string = "OutOfBudget";
}

/**
 * The step that the agent tried and could not carry out. If a step ends the episode, the next is not tried, so it
 * counts as failed only where the agent gives a reason.
 */
export function failedStep({ plan }: Query, { executed, ended, message }: Answer): Step | undefined {
  return ended && executed > 0 && !message ? undefined : plan.at(executed);
}

/** The steps that the agent tried: those it carried out, and the one that failed. */
export function stepsAttempted({ query, answer }: Exchange): number {
  return answer ? answer.executed + (failedStep(query, answer) ? 1 : 0) : 0;
}
