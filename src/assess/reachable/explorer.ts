/** The strategy for an agent that can only be reset and continued, or put back into states that it has been in. */
import type { Query } from "../../agents/agent.js";
import type { Step } from "../../core/atom.js";
import type { Problem } from "../../core/domain.js";
import type { Vocabulary } from "../../core/vocabulary.js";
import type { Round, Strategy } from "../learn/strategy.js";
import { auditWalk } from "./audit-walk.js";
import { Knowledge, stepOf } from "./knowledge.js";
import { Scout } from "./scout.js";
import { shorten } from "./shorten.js";
import { pathTo } from "./successors.js";
import { type Place, Trail } from "./trail.js";
import { World } from "./world.js";

export interface ExplorerSettings {
  readonly minimize: "queries" | "steps";
  readonly maxPlanLength: number;
  readonly searchLimit: number;
  /** How many states to examine in vain before giving up. */
  readonly exploreLimit: number;
  /** How many audit queries to ask; by default, as many as it takes to cover the model. */
  readonly audit: number | undefined;
}

/** What a query costs, in steps. */
const QUERY_COST = { queries: 2, steps: 0.5 };
/** The poorer the best attempt so far, the longer the search for a better one: this many states over its score. */
const THOROUGHNESS = 10;
const MOST_FOR_A_BETTER_ONE = 600;
/** States examined breadth first between two walks. */
const NEARBY = 30;
const AUDITS = { least: 10, most: 120 };
/** An agent that can go back to any state it has been in starts from a sample of the latest. */
const MOST_STARTS = 200;

export class Explorer implements Strategy {
  readonly trail: Trail;
  /** Whether the last search proved that no informative attempt can be reached. */
  exhausted = false;
  /** How many actions had never succeeded when the search as if no precondition were negative last ran dry. */
  private hopeless = 0;
  /** A plan that was too long for one query: the part that was asked, and the rest. */
  private journey: { readonly leg: readonly Step[]; readonly rest: readonly Step[] } | undefined;

  constructor(
    vocabulary: Vocabulary,
    problems: readonly Problem[],
    private readonly settings: ExplorerSettings,
    private readonly mayRevisit: boolean,
  ) {
    this.trail = new Trail(problems.map((problem) => new World(vocabulary, problem)));
  }

  get revisits(): boolean {
    return this.mayRevisit && !this.trail.forgetful;
  }

  /** Whether the queries just proposed only lead toward an experiment. */
  get travelling(): boolean {
    return this.journey !== undefined;
  }

  get underWay(): boolean {
    return this.journey !== undefined && this.trail.justRan(this.journey.leg);
  }

  learn(round: Round): Query[] {
    const { trail, journey } = this;
    let { steps } = round.allowance;
    const goesOn = this.underWay && journey?.rest.every(([name]) => round.evidence.spaces.has(name));
    const plans =
      goesOn && journey && trail.position ? [{ place: trail.position, plan: journey.rest }] : this.plan(round);
    this.journey = undefined;
    const queries: Query[] = [];
    for (const { place, plan } of plans) {
      const length = Math.min(steps, this.settings.maxPlanLength);
      if (plan.length > length) {
        if (queries.length > 0 || (!trail.continues && plan.length > this.settings.maxPlanLength)) continue;
        this.journey = { leg: plan.slice(0, length), rest: plan.slice(length) };
        return [trail.query(place, this.journey.leg)];
      }
      // Only one replica stands where the last query ended.
      if (place === trail.position && queries.some((query) => query.continue)) continue;
      queries.push(trail.query(place, plan));
      steps -= plan.length;
    }
    return queries;
  }

  audit({ evidence, exchanges, prior, allowance, random }: Round): Query[] {
    const { settings, trail } = this;
    const targets = [...evidence.spaces.values()].reduce(
      (sum, space) => sum + space.preconditions.proved.length + 1,
      0,
    );
    const total = settings.audit ?? Math.min(AUDITS.most, Math.max(AUDITS.least, targets));
    const left = total - exchanges.filter(({ purpose }) => purpose === "audit").length;
    const count = trail.roots.length === 0 ? 0 : Math.min(left, allowance.queries, allowance.steps);
    const knowledge = new Knowledge(evidence, prior, { searchLimit: Infinity });
    const maxSteps = Math.min(settings.maxPlanLength, Math.floor(allowance.steps / count));
    // Only one replica could go on from where the agent stands.
    const starts = (index: number): Place[] => (index === 0 ? this.starts() : trail.roots);
    return Array.from({ length: Math.max(0, count) }, (_, index) =>
      auditWalk(knowledge, starts(index), maxSteps, random),
    )
      .filter(({ plan }) => plan.length > 0)
      .map(({ place, plan }) => trail.query(place, plan));
  }

  approach(query: Query, maxSteps: number): Query | undefined {
    const { trail } = this;
    const place = trail.placeOf(query);
    if (!place || !trail.roots.some(({ world }) => world === place.world)) return undefined;
    if (this.revisits || place.route.length === 0) return trail.query(place, query.plan);
    if (!trail.continues) return undefined;
    return place === trail.position ? trail.query(place, query.plan) : trail.leg(place, maxSteps);
  }

  private starts(): Place[] {
    const { roots, position, places, continues } = this.trail;
    const seen = this.revisits ? [...places.values()].slice(-MOST_STARTS) : [];
    return roots.length === 0 ? [] : [...new Set([...(position && continues ? [position] : []), ...roots, ...seen])];
  }

  private plan(round: Round): { place: Place; plan: readonly Step[] }[] {
    const { assumptions, spaces } = round.evidence;
    const untried = [...spaces.values()].filter(({ successes }) => successes === 0);
    const hopeful = !assumptions.positivePreconditions && untried.length > 0 && this.hopeless !== untried.length;
    const scout = this.search(round, hopeful);
    if (hopeful && scout.attempts.length === 0) {
      this.hopeless = untried.length;
      return this.plan(round);
    }
    const givenUp = untried.some(({ failures }) => failures >= this.settings.searchLimit);
    this.exhausted = scout.exhausted && scout.thorough && !givenUp && this.trail.whole && scout.attempts.length === 0;
    return scout.attempts.map(({ node, move }) => ({
      place: node.place,
      plan: [...shorten(node.place, pathTo(node), move), move].map(stepOf),
    }));
  }

  private search({ evidence, prior, allowance, random }: Round, hopeful: boolean): Scout {
    const { searchLimit, exploreLimit, minimize } = this.settings;
    const starts = this.starts();
    const knowledge = new Knowledge(evidence, prior, { searchLimit, hopeful });
    const scout = new Scout(knowledge, starts, { queryCost: QUERY_COST[minimize], wanted: allowance.queries }, random);
    const limit = (): number =>
      scout.best > 0 ? Math.min(THOROUGHNESS / scout.best, MOST_FOR_A_BETTER_ONE) : exploreLimit;
    scout.spread(starts.length + NEARBY);
    while (!scout.exhausted && scout.examined < limit()) {
      scout.walk();
      scout.spread(NEARBY);
    }
    return scout;
  }
}
