/**
 * Learns rules from an agent that can only be reset and continued. The rules are induced from all steps so far, and
 * predict the way to the next step of a new kind. So every step is a test, and a wrong rule is mended at once.
 */
import type { Query } from "../../../agents/agent.js";
import type { Exchange, Purpose } from "../../../agents/exchange.js";
import type { Step } from "../../../core/atom.js";
import { type Random, shuffled } from "../../../core/random.js";
import type { Signature } from "../../../core/vocabulary.js";
import type { ActionRules } from "../../../evidence/adl/action-rules.js";
import { ENOUGH_REPEATS, type Plan, pointOf, type RuleSpace } from "../../../evidence/adl/space.js";
import type { ObservationLog } from "../../../evidence/log.js";
import { isFailure, observationsOf } from "../../../evidence/observation.js";
import type { Point } from "../../../evidence/rules/point.js";
import type { State } from "../../../lifted/state.js";
import { Lookahead, type Route, type Wishes } from "../../strategy/lookahead.js";
import type { Round, Strategy, StrategySettings } from "../../strategy/strategy.js";
import type { VisitedState, VisitedStates } from "../../strategy/visited-states.js";
import { ChanceWalk, MOST_CHOICES, randomSteps } from "./chance-walk.js";
import { type Candidate, Novelty } from "./novelty.js";

/** The stopping rule. The longer the rules have predicted every step, the more a step must promise to be taken. */
const DEMANDS = [
  { calm: 700, least: Infinity },
  { calm: 450, least: 5 },
  { calm: 250, least: 2 },
  { calm: 80, least: 1 },
  { calm: 0, least: 0.1 },
];
/** States to look at for each experiment, and before concluding that none is left. */
const ENOUGH = 12;
const MOST_STATES = 1200;
/** What asking a surprising step again is worth. */
const REPEAT = 6;
/** An action that has done nothing may have had bad luck, so it is tried so often even if the state is the same. */
const FEWEST_ATTEMPTS = 6;
/** An action with so many steps that no rules explain would only go on surprising. */
const MOST_UNEXPLAINED = 8;
/** After a step of the walk by chance, the search would mostly go over the same states again. */
const MOST_STATES_ON_WALK = 60;

interface Start {
  readonly state: State;
  readonly place: VisitedState;
}

export class ReachableStrategy implements Strategy {
  /** A step that repeats a known one adds nothing to the log, and yet it leads somewhere. */
  readonly underWay = true;
  private space?: RuleSpace;
  private actions: Novelty[] = [];
  private lookahead = new Lookahead<Candidate>([]);
  /** Whether the agent's answers show the state after each step. Until one does, each experiment has its own query. */
  private traced = false;
  private followed = 0;
  private readonly walk = new ChanceWalk((place, random) => this.choicesAt(place, random));
  private walking = false;
  /** What is left of a plan that the rules got wrong, and that is being taken again step by step. */
  private retracing?: { from: Pick<Query, "objects" | "state">; steps: readonly Step[]; tries: number };
  private readonly proposed = new WeakSet<Query>();
  private readonly retraced = new Set<Plan["observation"]>();

  constructor(
    private readonly log: ObservationLog<RuleSpace>,
    private readonly settings: StrategySettings,
    private readonly visited: VisitedStates,
  ) {}

  learn({ exchanges, allowance, random }: Round): Query[] {
    const space = this.prepared(exchanges);
    space.giveUp(MOST_UNEXPLAINED);
    if (space.conflicts.length > 0) return [];
    const maxSteps = Math.min(this.settings.maxPlanLength, allowance.steps);
    this.walk.arrive(this.visited.position, random);
    const planned = this.retrace(space, maxSteps) ?? this.explore(space, maxSteps, random);
    this.walking = !planned;
    const query = planned ?? this.byChance(maxSteps, random);
    if (!query) space.giveUp();
    return query ? [query] : [];
  }

  purposeOf(query: Query): Purpose | undefined {
    return this.proposed.has(query) ? "test" : undefined;
  }

  /** The tests are a part of learning here. */
  audit(): Query[] {
    return [];
  }

  private prepared(exchanges: readonly Exchange[]): RuleSpace {
    const { evidence: space } = this.log;
    space.fit();
    if (this.space !== space) {
      this.actions = [...space.actions.values()].map((rules) => new Novelty(rules, this.settings.searchLimit));
      [this.space, this.lookahead] = [space, new Lookahead(this.actions)];
    }
    for (const exchange of exchanges.slice(this.followed)) {
      this.traced ||= !!exchange.answer?.trace?.length;
      for (const seen of observationsOf(exchange)) {
        const [step, atoms] = isFailure(seen) ? [seen.step, seen.state] : [seen.steps[0], seen.before];
        if (space.covers(step[0]) && (isFailure(seen) || seen.steps.length === 1))
          this.asked(space.rulesOf(step[0]), pointOf(space.stateOf(seen, atoms), step));
      }
    }
    this.followed = exchanges.length;
    for (const novelty of this.actions) novelty.update();
    return space;
  }

  /** Notes that a step is in the log now. */
  private asked(rules: ActionRules, { state, binding }: Point): void {
    const novelty = this.actions.find((one) => one.rules === rules) as Novelty;
    for (const one of this.lookahead.remembered(novelty, state)) one.known ||= `${one.binding}` === `${binding}`;
  }

  /** What a step is worth, given what it is to learning and the steps that come before it in its query. */
  protected worth(_candidate: Candidate, usual: number, _taken: ReadonlySet<Candidate>): number {
    return usual;
  }

  protected explore(space: RuleSpace, maxSteps: number, random: Random): Query | undefined {
    const { visited, traced, settings } = this;
    const { least } =
      DEMANDS.find(({ calm }) => space.calm >= calm + 10 * (settings.audit ?? 0)) ?? DEMANDS[DEMANDS.length - 1];
    if (least === Infinity) return undefined;
    const planned = new Map(this.actions.map((novelty) => [novelty, new Set<number>()]));
    const taken = new Set<Candidate>();
    const stateOf = (place: VisitedState): State => space.stateOf(place, place.atoms);
    const ends = [...visited.places.values()].filter((place) => place.ended).map(stateOf);
    const wishes: Wishes<Candidate> = {
      least,
      enough: ENOUGH,
      limit: Math.min(this.walking ? MOST_STATES_ON_WALK : MOST_STATES, settings.exploreLimit),
      isEnd: (state) => ends.some((end) => end.instance === state.instance && end.equals(state)),
      valueOf: (candidate) => {
        const { novelty } = candidate;
        if (taken.has(candidate)) return 0;
        const usual = candidate.known
          ? repeatValue(novelty.rules, candidate)
          : novelty.valueOf(candidate, planned.get(novelty) as Set<number>);
        return this.worth(candidate, usual, taken);
      },
    };
    const starts = visited
      .starts()
      .slice(0, ENOUGH)
      .map((place): Start => ({ place, state: stateOf(place) }));
    const first = this.lookahead.best(starts, wishes, random);
    if (!first) return undefined;
    const steps = [...first.steps];
    // The better the rules have held, the further ahead they are trusted.
    const length = traced ? Math.min(maxSteps, 2 + space.calm / 4) : 0;
    for (let route: Route<unknown, Candidate> | undefined = first; route && steps.length < length; ) {
      const last: Candidate = route.steps[route.steps.length - 1];
      for (const step of route.steps) {
        taken.add(step);
        for (const { key } of [...step.kinds, ...step.context]) planned.get(step.novelty)?.add(key);
      }
      const hopes = { ...wishes, least: Math.max(least, first.value / 3), enough: 4, limit: ENOUGH };
      route = last.after && this.lookahead.best([{ state: last.after }], hopes, random);
      steps.push(...(route?.steps ?? []));
    }
    const usable = traced ? steps.length : Math.max(1, steps.length - Number(visited.continues));
    const plan = steps.slice(0, Math.min(usable, maxSteps));
    return this.query(first.start.place, plan.map(stepOf));
  }

  /** Takes a plan that the rules get wrong again, one step a query, since no rule can be read from it whole. */
  private retrace(space: RuleSpace, maxSteps: number): Query | undefined {
    const { visited } = this;
    if (!this.retracing?.steps.length) {
      const { observation } =
        space.plans.find((plan) => !this.retraced.has(plan.observation) && !space.fits(plan)) ?? {};
      if (!observation) return undefined;
      this.retraced.add(observation);
      this.retracing = {
        from: { objects: observation.objects, state: observation.before },
        steps: observation.steps,
        tries: 0,
      };
    }
    const { from, steps } = this.retracing;
    const example = space.actions.get(steps[0][0])?.examples.find(pointOf(space.stateOf(from, from.state), steps[0]));
    const query =
      example || ++this.retracing.tries > 8 ? undefined : visited.approach({ ...from, plan: [steps[0]] }, maxSteps);
    if (query) return this.proposed.add(query) && query;
    const state = example?.after?.atoms();
    this.retracing = state && { from: { ...from, state }, steps: steps.slice(1), tries: 0 };
    return this.retrace(space, maxSteps);
  }

  private get chanceActions(): Signature[] {
    return this.log.vocabulary.actions.filter(({ name }) => this.log.contradicted.get(name)?.cause === "chance");
  }

  private byChance(maxSteps: number, random: Random): Query | undefined {
    if (this.chanceActions.length === 0 || this.actions.length === 0 || maxSteps < 1) return undefined;
    const found = this.walk.next(this.visited.starts(), random);
    return found && this.query(found[0], [found[1]]);
  }

  /** A known step is no experiment, but it changes what the walk carries along. */
  private choicesAt(place: VisitedState, random: Random): Step[] {
    const state = this.log.evidence.stateOf(place, place.atoms);
    const known = this.actions.flatMap((novelty) => {
      const changing = novelty.stepsAt(state).filter(({ after }) => after && !after.equals(state));
      return shuffled(random, changing).slice(0, MOST_CHOICES).map(stepOf);
    });
    return [...known, ...randomSteps(this.chanceActions, state, random)];
  }

  private query(place: VisitedState, plan: readonly Step[]): Query {
    const query = this.visited.query(place, plan);
    this.proposed.add(query);
    return query;
  }
}

function stepOf({ novelty, state, binding }: Candidate): Step {
  return [novelty.rules.action.name, ...binding.map((object) => state.instance.names[object])];
}

/** Chance shows only in repeats. The first few come early, before rules are fitted to noise. */
function repeatValue(rules: ActionRules, candidate: Candidate): number {
  const { surprises, repeats, examples, effects, successes, failures } = rules;
  if (effects.length === 0 && successes + failures < FEWEST_ATTEMPTS) return REPEAT / 3;
  const example = examples.find(candidate);
  if (example && surprises.has(example)) return REPEAT * Math.min(3, surprises.size);
  return example?.changes.length && repeats < ENOUGH_REPEATS ? (2 * REPEAT) / (1 + repeats / 4) : 0;
}
