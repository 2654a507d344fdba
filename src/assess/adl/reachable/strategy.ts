/**
 * Learns rules from an agent that can only be reset and continued. The rules are induced from all steps so far, and
 * predict the way to the next step of a new kind. So every step is a test, and a wrong rule is mended at once.
 */
import type { Query } from "../../../agents/agent.js";
import type { Exchange, Purpose } from "../../../agents/exchange.js";
import type { Step } from "../../../core/atom.js";
import { pick, type Random } from "../../../core/random.js";
import type { ActionRules } from "../../../evidence/adl/action-rules.js";
import { ENOUGH_REPEATS, type Plan, pointOf, type RuleSpace } from "../../../evidence/adl/space.js";
import type { ObservationLog } from "../../../evidence/log.js";
import { isFailure, observationsOf } from "../../../evidence/observation.js";
import type { Point } from "../../../evidence/rules/point.js";
import type { State } from "../../../lifted/state.js";
import { Lookahead, type Route, type Wishes } from "../../strategy/lookahead.js";
import type { Round, Strategy, StrategySettings } from "../../strategy/strategy.js";
import type { VisitedState, VisitedStates } from "../../strategy/visited-states.js";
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
/** An action with so many steps that no rules explain would only go on surprising. */
const MOST_UNEXPLAINED = 8;
/** Of actions that work by chance, taken at random. */
const MOST_BLIND_STEPS = 800;
/** Such a walk may be stuck, so it starts again after so many. */
const BLIND_WALK = 200;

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
  private blindSteps = 0;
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
    const query =
      this.retrace(space, maxSteps) ?? this.explore(space, maxSteps, random) ?? this.blindly(maxSteps, random);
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
      limit: Math.min(MOST_STATES, settings.exploreLimit),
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

  /** Actions that work by chance have no rules, but they may still lead to states in which the others can be tried. */
  private blindly(maxSteps: number, random: Random): Query | undefined {
    const { log, visited } = this;
    const [place] = this.blindSteps % BLIND_WALK === BLIND_WALK - 1 ? visited.roots : visited.starts();
    const actions = log.vocabulary.actions.filter(({ name }) => log.contradicted.get(name)?.cause === "chance");
    if (
      !place ||
      actions.length === 0 ||
      log.evidence.actions.size === 0 ||
      ++this.blindSteps > MOST_BLIND_STEPS ||
      maxSteps < 1
    )
      return undefined;
    // A known step is no experiment, but it changes what the walk carries along.
    const worth = ({ state, after }: Candidate): number => (after && !after.equals(state) ? random() : 0);
    const here = [{ state: log.evidence.stateOf(place, place.atoms) }];
    const known = this.lookahead.best(
      here,
      { valueOf: worth, isEnd: () => false, least: 0.6, enough: 1, limit: 1 },
      random,
    );
    if (known) return this.query(place, known.steps.map(stepOf));
    const { name, parameters } = pick(random, actions);
    const { instance } = place.state;
    return this.query(place, [
      [name, ...parameters.map(({ type }) => instance.names[pick(random, instance.ofType(type).members)])],
    ]);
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
function repeatValue({ surprises, repeats, examples }: ActionRules, candidate: Candidate): number {
  const example = examples.find(candidate);
  if (example && surprises.has(example)) return REPEAT * Math.min(3, surprises.size);
  return example?.changes.length && repeats < ENOUGH_REPEATS ? (2 * REPEAT) / (1 + repeats / 4) : 0;
}
