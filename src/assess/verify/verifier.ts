/**
 * Black-box checking, after Peled, Vardi and Yannakakis. Between the learner's rounds the properties are checked in what
 * is known so far, and each counterexample is tried on the agent. Either it does it, or its answer corrects the model.
 * Where the class can bound what is open, the learner is kept to the claims that the counterexamples depend on.
 */
import type { Problem } from "../../core/domain.js";
import type { Property } from "../../core/property.js";
import type { ObservationLog } from "../../evidence/log.js";
import type { Ending, Start } from "../../formats/assessment.js";
import type { CheckOptions } from "../../planning/verify/index.js";
import type { Supervisor } from "../learn/learner.js";
import type { Focus } from "../strategy/focus.js";
import type { Strategies, Strategy } from "../strategy/strategy.js";
import type { Verdict } from "../verdict/verdict.js";
import { Agenda } from "./agenda.js";
import { EarlierChecks } from "./earlier-checks.js";
import { fewestSteps, isShortest, Judge, type Judgement, type Run } from "./judge.js";
import type { Knowledge } from "./knowledge.js";
import { knowledgeOf } from "./learned.js";
import { chanceToRun, expectedStates } from "./open-claims.js";
import { type Ask, type Outcome, Trials } from "./trials.js";

/** For the checks between rounds. The user's limits apply once nothing else is left to do. */
const INTERIM = { stateLimit: 20_000, stepLimit: 100_000, memoryLimit: 24 };
/** While there are experiments left, a counterexample is tried only if it has this chance to run. */
const WORTH_TRYING = 0.3;

const UNTRIED: Judgement = { status: "unknown", cause: "untried", states: 0 };

const same = (one: readonly unknown[], other: readonly unknown[] = []): boolean =>
  one.every((part, at) => part === other[at]);

export interface VerifierParts {
  readonly log: ObservationLog;
  readonly focus: Focus | undefined;
  readonly problem: Problem;
  readonly properties: readonly Property[];
  /** A tested model, which is believed until the agent goes against it. */
  readonly trusted?: Knowledge;
  /** Whether an earlier run saw the agent end an episode. */
  readonly episodic?: boolean;
  /** What the answers would show, if the run ended so. */
  verdict(ending: Ending, start: Start): Verdict;
  readonly options: CheckOptions & {
    readonly maxPlanLength: number;
    readonly confirm: number;
    readonly anyPlan?: boolean;
  };
  /** Whether to wait until the learner has finished. */
  readonly lastOnly?: boolean;
}

export class Verifier implements Supervisor {
  private readonly trials: Trials;
  private readonly agenda: Agenda | undefined;
  /** What the agenda was drawn from. */
  private planned: readonly unknown[] = [];
  private judgements: Judgement[];
  /** By property: the shortest counterexample that the agent has carried out. */
  private readonly confirmed = new Map<Property, Judgement>();
  /** What the judgements were drawn from. */
  private judged?: { readonly key: readonly unknown[]; readonly knowledge: Knowledge; readonly judge: Judge };
  private interim?: { readonly key: readonly unknown[]; readonly checks: EarlierChecks };
  private trusted: Knowledge | undefined;
  private departed = false;
  private start: Start = "any";
  /** The evidence for which the learner had no experiment left. */
  private exhausted: readonly unknown[] = [];

  constructor(private readonly parts: VerifierParts) {
    const { log, focus, problem, properties, options } = parts;
    this.trials = new Trials(log.vocabulary.types, problem, options);
    this.trusted = parts.trusted;
    this.judgements = properties.map(() => UNTRIED);
    this.agenda = focus && new Agenda(focus, problem, properties);
  }

  get inherits(): boolean {
    return this.trusted !== undefined || this.parts.focus?.inherits === true;
  }

  get stoppedEarly(): boolean {
    return this.decided && !this.finishing && !this.parts.lastOnly;
  }

  /** They stop once every property is decided. An audit follows only if one holds on the strength of the class. */
  restrained(strategies: Strategies): Strategies {
    if (this.parts.lastOnly) return strategies;
    const audits = (): boolean =>
      this.parts.focus ? this.decided && this.judgements.some(({ basis }) => basis === "class") : !this.decided;
    const restrain = (strategy: Strategy): Strategy =>
      new Proxy(strategy, {
        get: (target, key) => {
          if ((key === "learn" && this.decided) || (key === "audit" && !audits())) return () => [];
          const value = Reflect.get(target, key);
          return typeof value === "function" ? value.bind(target) : value;
        },
      });
    return {
      focus: () => strategies.focus(),
      fromAnyState: (settings) => restrain(strategies.fromAnyState(settings)),
      fromReachableStates: (settings, visited) => restrain(strategies.fromReachableStates(settings, visited)),
    };
  }

  async review(ask: Ask, start: Start): Promise<void> {
    this.start = start;
    if (this.parts.lastOnly && !this.finishing) return;
    while (await this.tryCounterexamples(ask, this.finishing ? 0 : WORTH_TRYING));
  }

  async widen(ask: Ask): Promise<boolean> {
    const { focus, lastOnly } = this.parts;
    if (this.decided) return false;
    if (this.interim?.checks.forgetLimits()) {
      this.judged = undefined;
      return true;
    }
    if (!lastOnly && (this.track() || (await this.tryCounterexamples(ask, 0)) || focus?.trackAll())) return true;
    const { finishing } = this;
    this.exhausted = this.evidenceNow();
    return !finishing || this.trySuspicions(ask);
  }

  /** The verdicts in the end. It asks nothing, and after an interruption it searches no more either. */
  async conclude(verdict: Verdict): Promise<{ judgements: Judgement[]; status: Knowledge["status"] }> {
    const { options, focus, log, properties } = this.parts;
    const knowledge = this.knowledgeIn(() => verdict);
    // Under the class strips, a verdict that stands depends on neither the ending nor the limits.
    const current = this.decided && (focus || this.trusted) && same(this.keyNow(), this.judged?.key);
    for (const exchange of log.exchanges.values()) this.trials.follow(exchange);
    const stale = options.signal?.aborted && !current;
    if (!current && !stale) await this.judge(knowledge, options, []);
    if (!stale) for (const at of properties.keys()) await this.tryRun(at, async () => undefined, 0);
    const judgements = properties.map((one, at) => this.confirmed.get(one) ?? (stale ? UNTRIED : this.judgements[at]));
    return { judgements, status: knowledge.status };
  }

  /** Returns whether the agenda may have more on it now. */
  private track(): boolean {
    const { judge, knowledge: { bounds } = {} } = this.judged ?? {};
    if (!judge || !bounds) return false;
    const grows = (property: Property, at: number): boolean =>
      this.isOpen(at) && this.agenda?.widen(property, this.judgements[at], judge, bounds) === true;
    if (this.parts.properties.filter(grows).length === 0) return false;
    this.planned = [];
    return true;
  }

  /** Revises the agenda, and tries its guesses. Returns whether one was asked or confirmed. */
  private async tryGuesses(ask: Ask, leastChance: number): Promise<boolean> {
    const { properties, problem, log, lastOnly } = this.parts;
    const { agenda, judged } = this;
    const bounds = judged?.knowledge.bounds;
    if (!agenda || !bounds || lastOnly || this.start !== "any") return false;
    const open = properties.filter((_, at) => this.isOpen(at));
    const lengths = open.map((one) => this.confirmed.get(one)?.run?.plan.length ?? Infinity);
    const key = [judged, ...open, ...lengths];
    if (!same(key, this.planned))
      await agenda.revise(new Map(open.map((one, at) => [one, lengths[at]])), judged.judge, bounds);
    this.planned = key;
    const asked = log.exchanges.size;
    for (const property of open) {
      const plan = agenda.guessFor(property);
      if (!plan || chanceToRun(plan, bounds, problem) < leastChance) continue;
      const shown = this.confirmed.get(property);
      const outcome = await this.trials.attempt(property, { plan, states: expectedStates(plan, bounds, problem) }, ask);
      if (outcome.kind === "confirmed") await this.note(properties.indexOf(property), outcome, true);
      if (log.exchanges.size > asked || this.confirmed.get(property) !== shown) return true;
    }
    return false;
  }

  private get decided(): boolean {
    return this.judgements.every((_, at) => !this.isOpen(at));
  }

  /** A violation counts once the agent has shown it. No answer can lift a limit on a model that is believed. */
  private isOpen(at: number): boolean {
    const { status, witness, basis, cause } = this.judgements[at];
    const limited = cause === "states" || cause === "time" || cause === "memory";
    if (limited && this.trusted) return false;
    return status === "unknown" || (status === "violated" && !witness && basis !== "start");
  }

  /** Returns whether anything was learned, so that the check must run again. */
  private async tryCounterexamples(ask: Ask, leastChance: number): Promise<boolean> {
    const { log, options, verdict } = this.parts;
    for (const exchange of log.exchanges.values()) this.trials.follow(exchange);
    if (log.evidence.conflicts.length > 0 || this.isMending) return false;
    const key = this.keyNow();
    if (!same(key, this.judged?.key)) {
      const stateLimit = Math.min(INTERIM.stateLimit, options.stateLimit ?? Infinity);
      const memoryLimit = Math.min(INTERIM.memoryLimit, options.memoryLimit ?? Infinity);
      const last = this.finishing || this.trusted !== undefined;
      const limits = last ? options : { ...options, ...INTERIM, stateLimit, memoryLimit };
      // Rules have passed their tests only once the learner has none left.
      const ending = this.finishing ? "done" : "decided";
      await this.judge(
        this.knowledgeIn(() => verdict(ending, this.start)),
        limits,
        key,
        last ? undefined : this.interimChecks(),
      );
    }
    for (const at of this.judgements.keys()) if (await this.tryRun(at, ask, leastChance)) break;
    if (!same(this.keyNow(), key)) return true;
    return this.tryGuesses(ask, leastChance);
  }

  /** To read rules mends them, which must be left to a strategy that first shrinks what they get wrong. */
  private get isMending(): boolean {
    const { focus, log } = this.parts;
    if (focus || this.trusted || this.start !== "any" || this.finishing) return false;
    return this.departed || [...log.exchanges.values()].some(({ purpose }) => purpose !== "verify");
  }

  /** New evidence, or the loss of what was inherited, may widen the bounds. */
  private interimChecks(): EarlierChecks {
    const key = [this.parts.log.evidence, this.inherits];
    if (!this.interim || !same(key, this.interim.key)) this.interim = { key, checks: new EarlierChecks() };
    return this.interim.checks;
  }

  private evidenceNow(): unknown[] {
    const { evidence } = this.parts.log;
    return [evidence, evidence.revision, evidence.conflicts.length];
  }

  private keyNow(): unknown[] {
    return [...this.evidenceNow(), this.inherits, this.finishing];
  }

  private get finishing(): boolean {
    return same(this.evidenceNow(), this.exhausted);
  }

  private knowledgeIn(verdict: () => Verdict): Knowledge {
    const { log, focus, episodic } = this.parts;
    const knowledge = this.trusted ?? knowledgeOf(verdict(), log, focus, this.start);
    const ended = [...log.exchanges.values()].some(({ answer }) => answer?.ended);
    return { ...knowledge, episodic: ended || knowledge.episodic || episodic };
  }

  private async judge(
    knowledge: Knowledge,
    limits: CheckOptions,
    key: readonly unknown[],
    earlier?: EarlierChecks,
  ): Promise<void> {
    const { problem, properties } = this.parts;
    const judge = new Judge(knowledge, problem, limits, earlier);
    const open = properties.filter((property) => !this.isFinal(property));
    const found = open.length > 0 ? await judge.all(open) : [];
    const judged = { key, knowledge, judge };
    const judgements: Judgement[] = [];
    for (const property of properties) {
      const [judgement, shown] = [found[open.indexOf(property)], this.confirmed.get(property)];
      if (!shown || !open.includes(property)) judgements.push(shown ?? judgement);
      else judgements.push(await this.beside(property, shown, judgement, judged));
    }
    [this.judgements, this.judged] = [judgements, judged];
  }

  /** Only a class that bounds what is open can rule out a shorter plan. */
  private isFinal(property: Property): boolean {
    const { focus, options, lastOnly } = this.parts;
    const shown = this.confirmed.get(property);
    return shown !== undefined && (shown.shortest === true || options.anyPlan === true || !focus || lastOnly === true);
  }

  /** What is left to ask about a property that the agent has broken: whether fewer steps would do. */
  private async beside(
    property: Property,
    shown: Judgement,
    found: Judgement,
    judged = this.judged,
  ): Promise<Judgement> {
    const { run, suspicion, shortest, states } = found;
    const { plan } = shown.run as Run;
    const isShorter = (other: Pick<Run, "plan"> | undefined): boolean =>
      other !== undefined && other.plan.length < plan.length;
    if (isShorter(run) || isShorter(suspicion))
      return { status: "unknown", run: isShorter(run) ? run : undefined, suspicion, shortest, states };
    let proved = isShortest(plan, suspicion) || (shortest === true && run?.plan.length === plan.length);
    const { judge, knowledge } = judged ?? {};
    if (!proved && judge && knowledge?.bounds) {
      // A search met a limit. One that need not look as deep may not, and further answers make it smaller.
      const shorter = await judge.within(Infinity, plan.length).suspect(property, knowledge.bounds);
      proved = shorter.finding.status === "holds";
      if (!proved && !this.finishing) return { status: "unknown", suspicion: shorter.suspicion, states };
    }
    this.confirmed.set(property, { ...shown, shortest: proved });
    return { ...shown, shortest: proved };
  }

  /** Returns whether the agent has just gone against the model, with which the other counterexamples may fall. */
  private async tryRun(at: number, ask: Ask, leastChance: number): Promise<boolean> {
    const { properties, problem, log } = this.parts;
    const { run, status } = this.judgements[at];
    if (!run || !this.isOpen(at)) return false;
    const bounds = this.judged?.knowledge.bounds;
    const chance = bounds && status === "unknown" ? chanceToRun(run.plan, bounds, problem) : 1;
    // To reach a dead end proves nothing while a way out of it may exist.
    const worthIt = chance >= leastChance && (!run.deadEnd || (await this.isDeadEnd(run)) !== undefined);
    const asked = log.exchanges.size;
    const outcome = await this.trials.attempt(properties[at], run, worthIt ? ask : async () => undefined);
    await this.note(at, await this.shortened(at, outcome, ask), worthIt);
    if (outcome.kind !== "departed" || !(this.trusted || log.exchanges.size > asked)) return false;
    [this.trusted, this.departed] = [undefined, true];
    return true;
  }

  /** Rules that are still being learned may ask for steps that the agent does not need. */
  private async shortened(at: number, outcome: Outcome, ask: Ask): Promise<Outcome> {
    const { focus, options, log, properties } = this.parts;
    if (focus || options.anyPlan || this.judgements[at].shortest) return outcome;
    const asked = log.exchanges.size;
    const fewest = fewestSteps(properties[at], log.vocabulary, this.parts.problem);
    const shorter = await this.trials.shortened(properties[at], outcome, ask, fewest);
    this.departed ||= log.exchanges.size > asked;
    return shorter;
  }

  private async isDeadEnd({ states, plan, deadEnd }: Run): Promise<Judgement["basis"]> {
    const last = states.at(plan.length);
    return last && deadEnd && this.judged?.judge.deadEndIn(last, deadEnd);
  }

  private async note(at: number, outcome: Outcome, tried: boolean): Promise<void> {
    const judgement = this.judgements[at];
    const { suspicion, states, status } = judgement;
    if (outcome.kind !== "confirmed") {
      // A violation that could not be tried keeps the basis that it has.
      const cause =
        outcome.kind === "departed" || (tried && status === "unknown" && !suspicion) ? outcome.kind : undefined;
      if (cause && !(status === "unknown" && judgement.cause === "contradicted"))
        this.judgements[at] = { status: "unknown", cause, run: judgement.run, suspicion, states };
      return;
    }
    const { run, witness } = outcome;
    const basis = run.deadEnd ? await this.isDeadEnd(run) : "agent";
    if (!basis) return;
    const property = this.parts.properties[at];
    const shortest =
      (judgement.shortest && judgement.run?.plan.length === run.plan.length) ||
      run.plan.length <= fewestSteps(property, this.parts.log.vocabulary, this.parts.problem) ||
      isShortest(run.plan, suspicion);
    this.judgements[at] = { status: "violated", basis, run, witness, shortest, states };
    // A dead end rests on the model too, and so is judged again with it.
    if (basis !== "agent") return;
    if (run.plan.length >= (this.confirmed.get(property)?.run?.plan.length ?? Infinity)) {
      this.judgements[at] = judgement;
      return;
    }
    this.confirmed.set(property, this.judgements[at]);
    if (this.isFinal(property)) return;
    this.judgements[at] = await this.beside(property, this.judgements[at], judgement);
  }

  /** The last resort: plans that only some unlikely model allows. Returns whether an answer taught anything. */
  private async trySuspicions(ask: Ask): Promise<boolean> {
    const before = this.keyNow();
    for (const [at, property] of this.parts.properties.entries()) {
      const { suspicion } = this.judgements[at];
      if (!suspicion || !this.isOpen(at)) continue;
      const outcome = await this.trials.attempt(property, { plan: suspicion.plan, states: [] }, ask);
      if (outcome.kind === "confirmed") await this.note(at, outcome, true);
    }
    return !same(this.keyNow(), before);
  }
}
