import type { Query } from "../../agents/agent.js";
import type { Exchange, Purpose } from "../../agents/exchange.js";
import type { Problem } from "../../core/domain.js";
import type { Random } from "../../core/random.js";
import type { HypothesisSpace } from "../../evidence/hypothesis-space.js";
import type { ObjectPool } from "./object-pool.js";
import type { VisitedStates } from "./visited-states.js";

export interface StrategySettings {
  readonly seed: number;
  readonly onWarning?: (message: string) => void;
  readonly start: "any" | "reachable";
  /** The richest first. */
  readonly pools: readonly ObjectPool[];
  /** Those that may be explored. */
  readonly problems: readonly Problem[];
  readonly minimize: "queries" | "steps";
  readonly maxPlanLength: number;
  /** How many failures an action may cost before its first success. */
  readonly searchLimit: number;
  /** How many states to examine in vain before giving up. */
  readonly exploreLimit: number;
  /** The actions that had passed all their tests when a run that is now resumed ended. */
  readonly tested?: ReadonlySet<string>;
  /** How many audit queries to ask; by default, as many as it takes to cover the model. */
  readonly audit: number | undefined;
}

/** What the next batch may cost. */
export interface Allowance {
  readonly queries: number;
  readonly steps: number;
}

/** All that the choice of the next queries may depend on, beside the observation log. */
export interface Round {
  readonly exchanges: readonly Exchange[];
  readonly allowance: Allowance;
  readonly random: Random;
}

/** A way to choose independent queries that suits a model class, and the states in which the agent can start. */
export interface Strategy {
  /** Experiments whose outcome is open. None, once no experiment is left. */
  learn(round: Round): Query[];
  /** Queries that hunt for a counterexample to the current model. */
  audit(round: Round): Query[];
  /** The actions to which the audit still owes tests after these exchanges. Left out if the class has no audit. */
  unaudited?(exchanges: readonly Exchange[]): ReadonlySet<string>;
  /** What to journal a query of `learn` as, if it is more than an experiment. */
  purposeOf?(query: Query): Purpose | undefined;
  /** Takes the exchanges for the queries that `learn` just proposed, in their order. They are in the log by then. */
  answered?(exchanges: readonly Exchange[]): void;
  /** Whether the queries just proposed only lead toward an experiment. */
  readonly travelling?: boolean;
  /** Whether the agent has come part of that way. */
  readonly underWay?: boolean;
  /** Whether the search for experiments stopped at a limit, so that some may be left. */
  readonly limited?: boolean;
}

/** The strategies of one model class, over one log. */
export interface Strategies {
  /** The evidence whose open claims `learn` goes after. While it stands still, there is nothing new to ask. */
  focus(): HypothesisSpace;
  fromAnyState(settings: StrategySettings): Strategy;
  fromReachableStates(settings: StrategySettings, visited: VisitedStates): Strategy;
}
