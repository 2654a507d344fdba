/** The strategy for an agent that can only be reset and continued, or put back into states that it has been in. */
import type { Query } from "../../../agents/agent.js";
import type { Exchange } from "../../../agents/exchange.js";
import type { Step } from "../../../core/atom.js";
import type { Evidence } from "../../../evidence/strips/evidence.js";
import type { Prior } from "../../../evidence/strips/prior.js";
import type { State } from "../../../lifted/state.js";
import type { Round, Strategy, StrategySettings } from "../../strategy/strategy.js";
import type { VisitedState, VisitedStates } from "../../strategy/visited-states.js";
import { Frontier } from "./frontier.js";
import { InformativeSearch } from "./informative-search.js";
import { Knowledge, stepOf } from "./knowledge.js";
import { shorten } from "./shorten.js";
import { pathTo } from "./successors.js";

/** The evidence to go by, and what is expected where it is silent. */
export interface Knowing {
  readonly evidence: Evidence;
  readonly prior: Prior;
}

/** What a query costs, in steps. */
const QUERY_COST = { queries: 2, steps: 0.5 };
/** The poorer the best attempt so far, the longer the search for a better one: this many states over its score. */
const THOROUGHNESS = 10;
const MOST_FOR_A_BETTER_ONE = 200;
/** States examined breadth first between two walks. */
const NEARBY = 30;

export class Explorer implements Strategy {
  /** Until a search proves that no informative attempt can be reached. */
  limited = true;
  /** How many actions had never succeeded when the search as if no precondition were negative last ran dry. */
  private hopeless = 0;
  /** A plan that was too long for one query: the part that was asked, and the rest. */
  private pending: { readonly leg: readonly Step[]; readonly rest: readonly Step[] } | undefined;
  private readonly endsAt = (state: State): boolean => this.visited.endsAt(state);
  private readonly frontier: Frontier;

  constructor(
    private readonly settings: StrategySettings,
    private readonly visited: VisitedStates,
    private readonly knowing: () => Knowing,
    private readonly auditor: Required<Pick<Strategy, "audit" | "unaudited">>,
  ) {
    this.frontier = new Frontier(visited, this.endsAt);
  }

  get travelling(): boolean {
    return this.pending !== undefined;
  }

  get underWay(): boolean {
    return this.pending !== undefined && this.visited.justRan(this.pending.leg);
  }

  learn(given: Round): Query[] {
    const round = { ...given, ...this.knowing() };
    const { visited, pending } = this;
    let { steps } = round.allowance;
    const goesOn = this.underWay && pending?.rest.every(([name]) => round.evidence.spaces.has(name));
    const plans =
      goesOn && pending && visited.position ? [{ place: visited.position, plan: pending.rest }] : this.plan(round);
    this.pending = undefined;
    const queries: Query[] = [];
    for (const { place, plan } of plans) {
      const length = Math.min(steps, this.settings.maxPlanLength);
      if (plan.length > length) {
        if (queries.length > 0 || (!visited.continues && plan.length > this.settings.maxPlanLength)) continue;
        this.pending = { leg: plan.slice(0, length), rest: plan.slice(length) };
        return [visited.query(place, this.pending.leg)];
      }
      // Only one replica stands where the last query ended.
      if (place === visited.position && queries.some((query) => query.continue)) continue;
      queries.push(visited.query(place, plan));
      steps -= plan.length;
    }
    return queries;
  }

  audit(round: Round): Query[] {
    return this.auditor.audit(round);
  }

  unaudited(exchanges: readonly Exchange[]): ReadonlySet<string> {
    return this.auditor.unaudited(exchanges);
  }

  private plan(round: Round & Knowing): { place: VisitedState; plan: readonly Step[] }[] {
    const { assumptions, spaces } = round.evidence;
    const untried = [...spaces.values()].filter(({ successes }) => successes === 0);
    const hopeful = !assumptions.positivePreconditions && untried.length > 0 && this.hopeless !== untried.length;
    const search = this.search(round, hopeful);
    if (hopeful && search.attempts.length === 0) {
      this.hopeless = untried.length;
      return this.plan(round);
    }
    const givenUp = untried.some(({ failures }) => failures >= this.settings.searchLimit);
    this.limited = !(
      search.exhausted &&
      search.thorough &&
      !givenUp &&
      this.visited.whole &&
      search.attempts.length === 0
    );
    return search.attempts.map(({ node, move }) => ({
      place: node.place,
      plan: [...shorten(node.place.state, pathTo(node), move, this.endsAt), move].map(stepOf),
    }));
  }

  private search({ evidence, prior, allowance, random }: Round & Knowing, hopeful: boolean): InformativeSearch {
    const { searchLimit, exploreLimit, minimize } = this.settings;
    const { continues, revisits, position } = this.visited;
    const starts = this.visited.starts();
    const knowledge = new Knowledge(evidence, prior, { searchLimit, hopeful });
    const search = new InformativeSearch(
      knowledge,
      starts,
      revisits ? [] : this.frontier.nodes(knowledge),
      {
        queryCost: QUERY_COST[minimize],
        wanted: allowance.queries,
        endsAt: this.endsAt,
        position: continues && !revisits ? position : undefined,
      },
      random,
    );
    const limit = (): number =>
      search.best > 0 ? Math.min(THOROUGHNESS / search.best, MOST_FOR_A_BETTER_ONE) : exploreLimit;
    search.spread(starts.length + NEARBY);
    if (!search.exhausted) search.visitFrontier();
    while (!search.exhausted && search.examined < limit()) {
      search.walk();
      search.spread(NEARBY);
    }
    return search;
  }
}
