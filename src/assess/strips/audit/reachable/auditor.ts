/**
 * The audit of an agent that can only be reset and continued. It cannot set up the states that would refute the model,
 * so it searches the model for them: it tries each action on every kind of argument, and in every kind of state, that
 * it can find. The steps that should run share their queries, and each query ends in a step that should fail.
 */
import type { Query } from "../../../../agents/agent.js";
import type { Exchange } from "../../../../agents/exchange.js";
import type { Step } from "../../../../core/atom.js";
import { type Random, seeded } from "../../../../core/random.js";
import type { ObservationLog } from "../../../../evidence/log.js";
import type { Evidence } from "../../../../evidence/strips/evidence.js";
import type { State } from "../../../../lifted/state.js";
import { auditsAmong, mostAudits, reliableLength } from "../../../strategy/audit-limits.js";
import type { Route } from "../../../strategy/lookahead.js";
import type { Round, StrategySettings } from "../../../strategy/strategy.js";
import type { VisitedState, VisitedStates } from "../../../strategy/visited-states.js";
import { Progress } from "./progress.js";
import type { Test } from "./tests.js";
import { Walk } from "./walk.js";

/** Even a model with few kinds of step gets so many queries, in which chance and long histories may show. */
const LEAST_AUDITS = 10;
/** States to look at for each query, and before concluding that no kind is left. */
const ENOUGH = 12;
const MOST_STATES = 1200;
/** Steps of light kinds fill a query up to this length. */
const FILLED = 20;
/** So light that it only breaks ties. */
const RANDOM = 0.01;
/** If the answers show only the last state, a walk without a model would pass the new ones unseen. */
const UNTRACED_WANDER = 2;

/** The queries that one test takes, one after the other. */
interface Journey {
  readonly place: VisitedState;
  readonly legs: readonly (readonly Step[])[];
  readonly planned?: ReadonlySet<number>;
}

export class ReachableAuditor {
  private progress: Progress | undefined;
  /** The leg that was asked last, and those still to come. */
  private pending: { readonly leg: readonly Step[]; readonly rest: Journey["legs"] } | undefined;
  /** Whether its latest search found nothing left to try. */
  private finished = false;
  private readonly isEnd = (state: State): boolean => this.visited.endsAt(state);

  constructor(
    private readonly log: ObservationLog<Evidence>,
    private readonly settings: StrategySettings,
    private readonly visited: VisitedStates,
  ) {}

  audit({ exchanges, allowance, random }: Round): Query[] {
    const { settings, visited } = this;
    const audits = auditsAmong(exchanges);
    if (audits.length >= (settings.audit ?? Infinity) || visited.roots.length === 0) return [];
    const progress = this.progressAfter(exchanges);
    const left = (settings.audit ?? mostAudits(this.log.vocabulary, progress.conditions)) - audits.length;
    const length = Math.min(settings.maxPlanLength, reliableLength(audits));
    const queries: Query[] = [];
    let [steps, planned] = [allowance.steps, new Set<number>() as ReadonlySet<number>];
    while (progress.actions.size > 0 && queries.length < Math.min(left, allowance.queries) && steps > 0) {
      const [isFirst, most] = [queries.length === 0, Math.min(length, steps)];
      // Only one replica could go on from where the agent stands.
      const starts = isFirst ? visited.starts().slice(0, ENOUGH) : visited.roots;
      let journey = (isFirst ? this.resumed() : undefined) ?? this.toNewKind(progress, starts, planned, most, random);
      if (!journey && isFirst) journey = this.toNewState(progress, starts, most, random);
      if (isFirst) this.finished = !journey;
      if (!journey && audits.length + queries.length < (settings.audit ?? LEAST_AUDITS))
        journey = this.atRandom(progress, starts, planned, most, random);
      if (!journey?.legs.length) break;
      const [first, ...later] = journey.legs;
      const leg = first.slice(0, Math.min(settings.maxPlanLength, steps));
      const rest = first.length > leg.length ? [first.slice(leg.length), ...later] : later;
      if (rest.length > 0 && !isFirst) break;
      queries.push(visited.query(journey.place, leg));
      this.pending = rest.length > 0 ? { leg, rest } : undefined;
      if (this.pending || !journey.planned) break;
      [steps, planned] = [steps - leg.length, journey.planned];
    }
    return queries;
  }

  unaudited(exchanges: readonly Exchange[]): ReadonlySet<string> {
    const all = new Set(this.log.evidence.spaces.keys());
    if (auditsAmong(exchanges).length === 0 || this.visited.roots.length === 0) return all;
    const progress = this.progressAfter(exchanges);
    const [owed, none] = [new Set<string>(), new Set<number>()];
    if (this.finished) return owed;
    const note = (test: Test): number => {
      if (progress.detours.promising && progress.detours.isUntried(test)) for (const name of all) owed.add(name);
      else if (progress.valueOf(test, none) >= progress.least) owed.add(test.steps[0][0]);
      return 0;
    };
    this.search(progress, this.visited.starts().slice(0, ENOUGH), note, seeded(this.settings.seed));
    return owed;
  }

  private progressAfter(exchanges: readonly Exchange[]): Progress {
    const { evidence } = this.log;
    if (this.progress?.evidence !== evidence || this.progress.revision !== evidence.revision)
      [this.progress, this.pending, this.finished] = [new Progress(this.log, this.visited), undefined, false];
    this.progress.follow(exchanges);
    return this.progress;
  }

  private resumed(): Journey | undefined {
    const { pending, visited } = this;
    return pending && visited.position && visited.continues && visited.justRan(pending.leg)
      ? { place: visited.position, legs: pending.rest }
      : undefined;
  }

  private toNewKind(
    progress: Progress,
    starts: readonly VisitedState[],
    planned: ReadonlySet<number>,
    most: number,
    random: Random,
  ): Journey | undefined {
    const route = this.search(progress, starts, (test) => progress.valueOf(test, planned), random);
    if (!route) return undefined;
    const { start: place, steps } = route;
    const aim = steps[steps.length - 1];
    const walkBy = (way: readonly Test[]): Walk => {
      const walk = new Walk(progress, this.isEnd, place.state, planned);
      if (way.length > 0) walk.take(way);
      walk.extend(progress.least, most - 1, random);
      if (this.settings.minimize === "queries") walk.extend(Number.MIN_VALUE, Math.min(FILLED, most - 1), random);
      walk.close(most, random);
      return walk;
    };
    // A failure ends its query, so other tests go first, unless they lead away from every kind that is worth one.
    const packed = aim.after ? undefined : walkBy([]);
    const walk = packed && packed.value >= progress.least ? packed : walkBy(steps);
    return { place, legs: walk.legs(), planned: walk.planned };
  }

  private toNewState(
    progress: Progress,
    starts: readonly VisitedState[],
    most: number,
    random: Random,
  ): Journey | undefined {
    const { detours, traced } = progress;
    const route =
      detours.promising &&
      this.search(progress, starts, (test) => (detours.isUntried(test) ? progress.least : 0), random);
    if (!route) return undefined;
    const way = route.steps.flatMap(({ steps }) => steps);
    const { likely } = route.steps[route.steps.length - 1].untried as NonNullable<Test["untried"]>;
    const wander = traced ? most - way.length : way.length > 1 ? 0 : Math.floor(random() * (1 + UNTRACED_WANDER));
    // Without the state before it, the new step would not be known to have been tried.
    const legs =
      traced || way.length === 1
        ? [[...way, ...detours.wander(likely, wander, random)]]
        : [way.slice(0, -1), way.slice(-1)];
    return { place: route.start, legs };
  }

  private atRandom(
    progress: Progress,
    starts: readonly VisitedState[],
    planned: ReadonlySet<number>,
    most: number,
    random: Random,
  ): Journey {
    const place = starts[Math.floor(random() * starts.length)];
    const walk = new Walk(progress, this.isEnd, place.state, planned);
    walk.extend(Number.MIN_VALUE, Math.min(FILLED, most - 1) || Number(random() < 0.5), random, RANDOM);
    walk.close(most, random, RANDOM);
    return { place, legs: walk.legs(), planned: walk.planned };
  }

  private search(
    { lookahead, traced, least }: Progress,
    starts: readonly VisitedState[],
    worth: (test: Test) => number,
    random: Random,
  ): Route<VisitedState, Test> | undefined {
    const { exploreLimit, maxPlanLength } = this.settings;
    // An agent that cannot continue must do it all in one query.
    const fits = (test: Test, before: readonly Test[]): boolean =>
      (traced || test.action !== undefined) && before.length < maxPlanLength;
    const limit = Math.min(MOST_STATES, exploreLimit);
    const allows = this.visited.continues ? undefined : fits;
    return lookahead.best(starts, { valueOf: worth, allows, isEnd: this.isEnd, least, enough: ENOUGH, limit }, random);
  }
}
