/**
 * Chooses the strategy from what the agent has refused. It gives up, in this order: new objects, states of its own
 * making, going back to a state without a reset, and continuing.
 */
import type { Exchange } from "../../agents/exchange.js";
import type { Problem } from "../../core/domain.js";
import type { Vocabulary } from "../../core/vocabulary.js";
import type { Start } from "../../formats/assessment.js";
import { ObjectPool } from "../strategy/object-pool.js";
import type { Strategy } from "../strategy/strategy.js";
import { type AnyStateSettings, proposeFromAnyState } from "../strips/any-state/any-state.js";
import { Auditor } from "../strips/audit/audit.js";
import { Explorer, type ExplorerSettings } from "../strips/reachable/explorer.js";

export interface FallbackSettings extends AnyStateSettings, ExplorerSettings {
  readonly start: "any" | "reachable";
  /** Those that may be explored. */
  readonly problems: readonly Problem[];
}

const REFUSALS_IN_A_ROW = 3;

export class Fallback {
  strategy: Strategy;
  explorer: Explorer | undefined;
  /** The agent's words, if it has refused the latest queries. */
  refusals: string[] = [];
  private inventing: boolean;
  private answered = false;
  private lastId = 0;

  constructor(
    private readonly vocabulary: Vocabulary,
    private readonly settings: FallbackSettings,
    private readonly warn: (message: string) => void,
  ) {
    this.inventing = settings.start === "any" && settings.pools[0].maxObjects !== undefined;
    this.strategy = settings.start === "any" ? anyState(settings) : this.explore(false);
  }

  get start(): Start {
    return !this.explorer ? "any" : this.explorer.revisits ? "seen" : "reachable";
  }

  /** Returns whether the strategy has changed. */
  follow(exchange: Exchange): boolean {
    const repeated = exchange.id <= this.lastId;
    this.lastId = Math.max(this.lastId, exchange.id);
    this.answered ||= !!exchange.answer;
    this.refusals = exchange.answer ? [] : [...this.refusals, exchange.refusal];
    // An answer from the cache has not moved the agent.
    if (this.explorer) return !repeated && this.explored(this.explorer, exchange);
    if (exchange.answer || exchange.purpose === "isolate") return false;
    const hopeless = repeated || (this.inventing && !this.answered) || this.refusals.length >= REFUSALS_IN_A_ROW;
    return hopeless && this.retreat();
  }

  private explored(explorer: Explorer, exchange: Exchange): boolean {
    const { visited, revisits } = explorer;
    const [continues, roots] = [visited.continues, [...visited.roots]];
    visited.follow(exchange);
    const lost = roots.find((root) => !visited.roots.includes(root));
    if (lost) this.tell(`the initial state of problem ${lost.instance.problem.name}`, "without it");
    else if (continues !== visited.continues) this.tell("to continue", "from resets alone");
    else if (revisits !== explorer.revisits) this.tell("a state that it had been in", "by resetting and continuing");
    else return false;
    return true;
  }

  private retreat(): boolean {
    const { problems } = this.settings;
    if (problems.length === 0) return false;
    if (this.inventing) {
      const known = problems.map(({ objects }) => objects).sort((a, b) => b.size - a.size);
      const pools = known.map((objects) => new ObjectPool(this.vocabulary, objects, undefined));
      [this.strategy, this.inventing] = [anyState({ ...this.settings, pools }), false];
      this.tell("a query with objects of our choice", "with the problem's objects");
    } else {
      this.strategy = this.explore(true);
      this.tell("several states", "from states that it has been in");
    }
    this.refusals = [];
    return true;
  }

  private explore(revisits: boolean): Explorer {
    this.explorer = new Explorer(this.vocabulary, this.settings.problems, this.settings, revisits);
    return this.explorer;
  }

  private tell(what: string, how: string): void {
    this.warn(`the agent refused ${what} (${this.refusals.at(-1)}), so the run goes on ${how}`);
  }
}

function anyState(settings: FallbackSettings): Strategy {
  const auditor = new Auditor(settings);
  return {
    learn: ({ evidence, prior, allowance, random }) =>
      proposeFromAnyState(evidence, prior, settings, allowance, random),
    audit: ({ evidence, exchanges, allowance, random }) => auditor.propose(evidence, exchanges, allowance, random),
    approach: (query) => query,
  };
}
