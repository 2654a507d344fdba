/** Draws verdicts from what is known of an agent, without asking it. */
import { atomKey, atomOfKey, type Step } from "../../core/atom.js";
import { underivable } from "../../core/axioms.js";
import type { Domain, Problem } from "../../core/domain.js";
import { conditionsIn, literalsIn } from "../../core/formula.js";
import { breachOf, type Constraint, conditionsOf, ground, type Property, separated } from "../../core/property.js";
import { holds } from "../../core/semantics.js";
import { bind, type Vocabulary } from "../../core/vocabulary.js";
import type { Basis, Cause, PropertyResult } from "../../formats/verification.js";
import { statesAlong } from "../../planning/index.js";
import {
  type CheckOptions,
  type Counterexample,
  type Finding,
  findCounterexamples,
  type Pattern,
  patternOf,
} from "../../planning/verify/index.js";
import type { EarlierChecks } from "./earlier-checks.js";
import type { Knowledge, OpenAction } from "./knowledge.js";
import {
  claimsAbout,
  completed,
  doubtsAlong,
  effectsNeeded,
  mayBreak,
  nearestFirst,
  type WeighedClaim,
} from "./open-claims.js";
import { isSure, Optimistic } from "./optimistic.js";

/** A plan that breaks a property in some model. */
export interface Run {
  readonly plan: readonly Step[];
  /** The initial state, and that after each step. One that is not known is left out. */
  readonly states: readonly (Set<string> | undefined)[];
  /** If the agent showed only some states, and the last was as a model said: all of that model's. */
  readonly predicted?: Run["states"];
  /** If it ends in a dead end: the `possible` that it breaks, with objects for its variables. */
  readonly deadEnd?: Constraint;
}

export interface Judgement
  extends Pick<PropertyResult, "status" | "basis" | "proof" | "states" | "shortest" | "cause"> {
  /** The counterexample or, if the status is unknown, that of the most likely model. */
  readonly run?: Run;
  readonly witness?: readonly number[];
  /** The shortest plan that breaks the property in some model that may fit, and the open claims that it depends on. */
  readonly suspicion?: { readonly plan: readonly Step[]; readonly shortest: boolean; claims(): WeighedClaim[] };
}

type Suspected = { readonly finding: Finding } & Pick<Judgement, "suspicion">;

const BASES: Partial<Record<Knowledge["status"], Basis>> = { given: "model", exact: "class", tested: "tests" };

const constraintsOf = ({ constraints }: Property): Constraint[] => constraints.flatMap(separated);
const patternsOf = (property: Property): Pattern[] => constraintsOf(property).map(patternOf);

export class Judge {
  private readonly deadline: number;

  constructor(
    private readonly knowledge: Knowledge,
    private readonly problem: Problem,
    private readonly options: CheckOptions,
    private readonly earlier?: EarlierChecks,
  ) {
    this.deadline = performance.now() + 1000 * (options.timeLimit ?? Infinity);
  }

  async all(properties: readonly Property[]): Promise<Judgement[]> {
    const { domain, status } = this.knowledge;
    if (!this.canPredict(properties))
      return properties.map(() => ({ status: "unknown", cause: "unproved", states: 0 }));
    const basis = BASES[status];
    const findings = basis && (await this.check(domain, this.problem, properties.map(patternsOf)));
    const judgements: Judgement[] = [];
    for (const [at, property] of properties.entries())
      judgements.push(findings ? this.believed(property, findings[at], basis) : await this.underDoubt(property));
    return this.knowledge.episodic ? judgements.map((one, at) => withEpisodes(one, properties[at])) : judgements;
  }

  /** One whose searches meet at most so many states, and look only at plans with fewer steps than `bound`. */
  within(states: number, bound: number): Pick<Judge, "suspect"> {
    const { knowledge, problem, options, earlier } = this;
    const stateLimit = states < (options.stateLimit ?? Infinity) ? states : options.stateLimit;
    return new Judge(knowledge, problem, { ...options, stateLimit, bound }, earlier);
  }

  /** What it rests on that a `possible` is broken in this state. Undefined if that is not known. */
  async deadEndIn(state: Set<string>, deadEnd: Constraint): Promise<Basis | undefined> {
    const { domain, status, bounds } = this.knowledge;
    const { objects } = this.problem;
    if (deadEnd.kind !== "possible" || !holds({ types: domain.types, objects, state }, deadEnd.premise))
      return undefined;
    const from = { ...this.problem, init: [...state].map(atomOfKey) };
    const patterns = [{ variables: [], stages: [deadEnd.condition] }];
    if (BASES[status])
      return (await this.check(domain, from, [patterns]))[0].status === "holds" ? BASES[status] : undefined;
    return bounds && (await this.inEveryModel(bounds, from, patterns)).finding.status === "holds" ? "class" : undefined;
  }

  /** Checks a property in all the models within some bounds at once. `known` is a counterexample that it tries first. */
  async suspect(
    property: Property,
    bounds: readonly OpenAction[],
    known?: Counterexample & Finding,
  ): Promise<Suspected> {
    const { problem } = this;
    const patterns = patternsOf(property);
    const vocabulary = this.knowledge.domain;
    const question = { vocabulary, bounds, problem, patterns: patterns.filter(({ lost }) => !lost) };
    const stands = known?.shortest && !known.deadEnd && mayBreak(known.plan, question);
    const { finding, optimistic } = stands
      ? { finding: known, optimistic: new Optimistic(vocabulary, bounds, problem, patterns, true) }
      : await this.inEveryModel(bounds, problem, patterns);
    if (finding.status !== "violated") return { finding };
    const plan = stands ? finding.plan : completed(finding.plan, optimistic, problem);
    const claims = (): WeighedClaim[] =>
      finding.deadEnd
        ? claimsAbout(optimistic.relevant, bounds)
        : [
            ...effectsNeeded(plan, question, optimistic.relevant),
            ...nearestFirst(doubtsAlong(plan, bounds, problem), optimistic),
          ];
    return { finding: { ...finding, plan }, suspicion: { plan, shortest: finding.shortest, claims } };
  }

  /** The open claims of the actions that can matter to a property. */
  claimsNear(property: Property, bounds: readonly OpenAction[]): WeighedClaim[] {
    return claimsAbout(
      new Optimistic(this.knowledge.domain, bounds, this.problem, patternsOf(property), false).relevant,
      bounds,
    );
  }

  private async suspectAgain(property: Property, bounds: readonly OpenAction[]): Promise<Suspected> {
    const { earlier } = this;
    const limit = earlier?.limitFor(property, bounds);
    if (limit) return { finding: limit };
    const found = await this.suspect(property, bounds, earlier?.suspected.get(property));
    if (found.finding.status === "violated") earlier?.suspected.set(property, found.finding);
    if (found.finding.status === "unknown") earlier?.noteLimit(property, bounds, found.finding);
    return found;
  }

  private believed(property: Property, finding: Finding, basis: Basis): Judgement {
    const { states } = finding;
    if (finding.status === "unknown") return { status: "unknown", cause: finding.limit, states };
    if (finding.status === "holds") return { ...finding, basis };
    const run = this.runOf(this.knowledge.domain, property, finding);
    const atOnce = run.plan.length === 0 && !run.deadEnd;
    return {
      status: "violated",
      basis: atOnce && basis !== "model" ? "start" : basis,
      shortest: finding.shortest,
      run,
      states,
    };
  }

  /** The most likely model proves nothing. The optimistic one can show that a property holds, and the safe one that it does not. */
  private async underDoubt(property: Property): Promise<Judgement> {
    const { domain, status, safe, bounds } = this.knowledge;
    const { problem } = this;
    const first = { plan: [], states: this.statesOf(domain, []) };
    if (breachOf(property, { types: domain.types, objects: problem.objects }, first.states))
      return { status: "violated", basis: "start", shortest: true, run: first, states: 1 };
    const patterns = patternsOf(property);
    const { finding, suspicion } = bounds ? await this.suspectAgain(property, bounds) : { finding: undefined };
    if (finding?.status === "holds") return { ...finding, basis: "class" };
    const limit = finding?.status === "unknown" ? finding.limit : "open-claims";
    const cause: Cause = finding ? limit : status === "contradicted" ? status : "unproved";
    const [likely] = await this.check(domain, problem, [patterns]);
    const guess = likely.status === "violated" ? this.runOf(domain, property, likely) : undefined;
    const states = Math.max(likely.states, finding?.states ?? 0);
    const [sure] = safe === domain ? [likely] : safe ? await this.check(safe, problem, [patterns]) : [];
    const runs = safe && sure?.status === "violated" ? [this.runOf(safe, property, sure)] : [];
    if (safe && guess?.deadEnd) runs.push({ ...guess, states: this.statesOf(safe, guess.plan) });
    for (const run of runs) {
      const last = run.states.at(run.plan.length);
      if (!last || (run.deadEnd && !(await this.deadEndIn(last, run.deadEnd)))) continue;
      return { status: "violated", basis: "class", shortest: isShortest(run.plan, suspicion), run, suspicion, states };
    }
    return { status: "unknown", cause, run: guess, suspicion, states };
  }

  private async inEveryModel(
    bounds: readonly OpenAction[],
    from: Problem,
    patterns: readonly Pattern[],
  ): Promise<{ finding: Finding; optimistic: Optimistic }> {
    const attempt = async (failures: boolean): Promise<{ finding: Finding; optimistic: Optimistic }> => {
      const optimistic = new Optimistic(this.knowledge.domain, bounds, from, patterns, failures);
      const own = patterns.map((pattern) => optimistic.pattern(pattern));
      const sure = patterns.some(({ lost }) => lost) ? isSure : undefined;
      const [finding] = await this.check(optimistic.domain, optimistic.problem, [own], sure);
      return { finding, optimistic };
    };
    const coarse = await attempt(false);
    if (coarse.finding.status === "holds" || bounds.every(({ alternatives }) => alternatives.length === 0))
      return coarse;
    const fine = await attempt(true);
    return fine.finding.status === "unknown" ? coarse : fine;
  }

  private check(
    domain: Domain,
    problem: Problem,
    properties: readonly (readonly Pattern[])[],
    sure?: CheckOptions["isSure"],
  ): Promise<Finding[]> {
    const timeLimit = Math.max(Number.MIN_VALUE, (this.deadline - performance.now()) / 1000);
    const { stateLimit, bound } = this.options;
    const search = (): Promise<Finding[]> =>
      findCounterexamples(domain, problem, properties, { ...this.options, timeLimit, isSure: sure });
    return this.earlier?.found([domain.actions, problem.init, properties, stateLimit, bound], search) ?? search();
  }

  /** Checks the search's counterexample by the definitions, which share no code with it. */
  private runOf(domain: Domain, property: Property, { plan, deadEnd }: Counterexample): Run {
    const states = this.statesOf(domain, plan);
    const breach = breachOf(property, { types: domain.types, objects: this.problem.objects }, states);
    if (states.length <= plan.length || !(deadEnd || breach))
      throw new Error(`the checker's own counterexample to ${property.name} is none: ${JSON.stringify(plan)}`);
    // A plan that is not the shortest may go on past its first breach.
    if (breach) return { plan: plan.slice(0, breach.at), states: states.slice(0, breach.at + 1) };
    const { pattern, objects } = deadEnd as NonNullable<typeof deadEnd>;
    const constraint = constraintsOf(property)[pattern];
    return { plan, states, deadEnd: ground(constraint, bind({ name: "", parameters: constraint.variables }, objects)) };
  }

  private statesOf(domain: Domain, plan: readonly Step[]): Set<string>[] {
    return Array.from(statesAlong(domain, this.problem, plan), (state) => new Set(state));
  }

  /** A learned model may read a derived predicate without knowing its rules. */
  private canPredict(properties: readonly Property[]): boolean {
    const { domain } = this.knowledge;
    const conditions = [
      ...properties.flatMap(({ constraints }) => constraints.flatMap(conditionsOf)),
      ...domain.actions.flatMap(({ precondition, effect }) => [precondition, ...conditionsIn(effect)]),
    ];
    const read = new Set(conditions.flatMap((condition) => literalsIn(condition).map(({ atom }) => atom[0])));
    return !underivable(domain).some(({ name }) => read.has(name));
  }
}

/** An episode's end takes plans away. So it may remove a counterexample, or the way back from a state. */
function withEpisodes(judgement: Judgement, { constraints }: Property): Judgement {
  const { status, run, suspicion, states } = judgement;
  const shaken =
    status === "holds"
      ? constraints.some(({ kind }) => kind === "possible")
      : status === "violated" && run?.plan.length !== 0;
  return shaken
    ? { status: "unknown", cause: "episodes", run, suspicion, states, shortest: judgement.shortest }
    : judgement;
}

/** Whether no model that fits has a shorter counterexample than this one. */
export function isShortest(plan: readonly Step[], suspicion: Judgement["suspicion"]): boolean {
  return plan.length === 0 || (suspicion?.shortest === true && suspicion.plan.length === plan.length);
}

/** What any counterexample takes in any model, given that the initial state alone is none. */
export function fewestSteps({ constraints }: Property, vocabulary: Vocabulary, { objects, init }: Problem): number {
  const world = { types: vocabulary.types, objects, state: new Set(init.map(atomKey)) };
  const derived = new Set(vocabulary.predicates.flatMap(({ name, derived }) => (derived ? name : [])));
  const steps = ({ kind, variables, condition }: Constraint): number => {
    if (kind !== "at-most-once") return kind === "possible" ? 0 : 1;
    // What is false at first must become true, false and true again. A problem does not list derived atoms.
    if (literalsIn(condition).some(({ atom }) => derived.has(atom[0]))) return 2;
    return holds(world, { kind: "exists", variables, body: condition }) ? 2 : 3;
  };
  return Math.min(...constraints.map(steps));
}
