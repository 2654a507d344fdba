import type { Query } from "../../agents/agent.js";
import type { Exchange } from "../../agents/exchange.js";
import type { Random } from "../../core/random.js";
import type { Evidence } from "../../evidence/strips/evidence.js";
import type { Prior } from "../../evidence/strips/prior.js";
import type { Allowance } from "../strips/any-state/any-state.js";

/** All that the choice of the next queries may depend on. */
export interface Round {
  readonly evidence: Evidence;
  readonly exchanges: readonly Exchange[];
  readonly prior: Prior;
  readonly allowance: Allowance;
  readonly random: Random;
}

/** A way to choose independent queries that suits the states in which the agent can start. */
export interface Strategy {
  /** None, once no experiment is left. */
  learn(round: Round): Query[];
  audit(round: Round): Query[];
  /**
   * `query` as the agent can take it now, with the same plan; or else at most `maxSteps` of the way to its state.
   * Undefined if no way is known.
   */
  approach(query: Query, maxSteps: number): Query | undefined;
}
