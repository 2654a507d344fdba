/**
 * Chooses the strategy from what the agent has refused. It gives up, in this order: new objects, states of its own
 * making, going back to a state without a reset, and continuing.
 */

import type { Query } from "../../agents/agent.js";
import type { Exchange } from "../../agents/exchange.js";
import { oneLine } from "../../core/text.js";
import type { Vocabulary } from "../../core/vocabulary.js";
import type { Start } from "../../formats/assessment.js";
import { fixedPools } from "../strategy/object-pool.js";
import type { Strategies, Strategy, StrategySettings } from "../strategy/strategy.js";
import { VisitedStates } from "../strategy/visited-states.js";

const REFUSALS_IN_A_ROW = 3;

export class Fallback {
  strategy: Strategy;
  /** The agent's words, if it has refused the latest queries. */
  refusals: string[] = [];
  /** Undefined while the agent starts in any state. */
  private visited: VisitedStates | undefined;
  private inventing: boolean;
  private answered = false;
  private lastId = 0;

  constructor(
    private readonly vocabulary: Vocabulary,
    private readonly strategies: Strategies,
    private readonly settings: StrategySettings,
    private readonly warn: (message: string) => void,
  ) {
    this.inventing = settings.start === "any" && settings.pools[0].maxObjects !== undefined;
    this.strategy = settings.start === "any" ? strategies.fromAnyState(settings) : this.explore(false);
  }

  get start(): Start {
    return !this.visited ? "any" : this.visited.revisits ? "seen" : "reachable";
  }

  /** Whether the agent has refused every state that there is to start from. */
  get stranded(): boolean {
    return this.visited?.roots.length === 0;
  }

  /** The agent of a resumed run starts afresh. */
  restart(): void {
    this.visited?.restart();
  }

  /** `query` as the agent can take it now, or else part of the way to its state. Undefined if no way is known. */
  approach(query: Query, maxSteps: number): Query | undefined {
    return this.visited ? this.visited.approach(query, maxSteps) : query;
  }

  /** Returns whether the strategy has changed. */
  follow(exchange: Exchange): boolean {
    const repeated = exchange.id <= this.lastId;
    this.lastId = Math.max(this.lastId, exchange.id);
    this.answered ||= !!exchange.answer;
    this.refusals = exchange.answer ? [] : [...this.refusals, exchange.refusal];
    // An answer from the cache has not moved the agent.
    if (this.visited) return !repeated && this.explored(this.visited, exchange);
    if (exchange.answer || exchange.purpose === "isolate") return false;
    if (exchange.reset && this.settings.problems.length > 0) {
      // A system has said that it can only be reset, so there is no need to find that out.
      [this.strategy, this.refusals] = [this.explore(false), []];
      return true;
    }
    const hopeless = repeated || (this.inventing && !this.answered) || this.refusals.length >= REFUSALS_IN_A_ROW;
    return hopeless && this.retreat();
  }

  private explored(visited: VisitedStates, exchange: Exchange): boolean {
    const { revisits } = visited;
    const [continues, roots] = [visited.continues, [...visited.roots]];
    visited.follow(exchange);
    const lost = roots.find((root) => !visited.roots.includes(root));
    if (lost) this.tell(`the initial state of problem ${lost.problem.name}`, "without it");
    else if (continues !== visited.continues) this.tell("to continue", "from resets alone");
    else if (revisits !== visited.revisits) this.tell("a state that it had been in", "by resetting and continuing");
    else return false;
    return true;
  }

  private retreat(): boolean {
    const { problems } = this.settings;
    if (problems.length === 0) return false;
    if (this.inventing) {
      const pools = fixedPools(
        this.vocabulary,
        problems.map(({ objects }) => objects),
      );
      [this.strategy, this.inventing] = [this.strategies.fromAnyState({ ...this.settings, pools }), false];
      this.tell("a query with objects of our choice", "with the problem's objects");
    } else {
      this.strategy = this.explore(true);
      this.tell("several states", "from states that it has been in");
    }
    this.refusals = [];
    return true;
  }

  private explore(revisits: boolean): Strategy {
    this.visited = new VisitedStates(this.vocabulary, this.settings.problems, revisits);
    return this.strategies.fromReachableStates(this.settings, this.visited);
  }

  private tell(what: string, how: string): void {
    this.warn(`the agent refused ${what} (${oneLine(this.refusals.at(-1) ?? "")}), so the run goes on ${how}`);
  }
}
