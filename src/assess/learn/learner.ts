/**
 * The loop of `learn` and `drift`. Each round is a function of the answers so far and the seed, so a resumed run only
 * has to read its journal, and stopping anywhere leaves sound evidence.
 */
import type { Query } from "../../agents/agent.js";
import { type Exchange, type Interview, OutOfBudget, type Purpose } from "../../agents/exchange.js";
import { seeded } from "../../core/random.js";
import type { ObservationLog } from "../../evidence/log.js";
import type { Evidence } from "../../evidence/strips/evidence.js";
import { type Prior, StructuralPrior } from "../../evidence/strips/prior.js";
import type { Ending, Start } from "../../formats/assessment.js";
import { resolveConflicts } from "../diagnosis/isolate.js";
import { Prober } from "../diagnosis/prober.js";
import type { Round } from "../strategy/strategy.js";
import type { Allowance } from "../strips/any-state/any-state.js";
import { Fallback, type FallbackSettings } from "./fallback.js";

/** What is expected of the agent. It steers the choice of experiments, and never enters the log's evidence. */
export interface Guide {
  priorFor(evidence: Evidence): Prior;
  /** The evidence as if the claims that need no experiment were proved. */
  view(): Evidence;
}

export interface LearnerSettings extends FallbackSettings {
  readonly guide?: Guide;
  readonly seed: number;
  readonly onWarning?: (message: string) => void;
}

/** After this many rounds in a row that taught nothing, the remaining experiments are taken to be out of reach. */
const PATIENCE = 4;

/** Takes in the last answers of a run that was cut off, and asks nothing more. */
export async function conclude(log: ObservationLog, exchanges: readonly Exchange[]): Promise<void> {
  for (const exchange of exchanges) log.absorb(exchange);
  await resolveConflicts(log, new Prober(log, async () => undefined));
}

export class Learner {
  private readonly priors = new WeakMap<Evidence, Prior>();
  private readonly fallback: Fallback;
  private idleRounds = 0;
  /** The evidence for which no experiment was left. Looking again would take as long, to no end. */
  private spent: { readonly evidence: Evidence; readonly revision: number } | undefined;

  constructor(
    private readonly log: ObservationLog,
    private readonly settings: LearnerSettings,
    private readonly interview: Interview,
  ) {
    this.fallback = new Fallback(log.vocabulary, settings, settings.onWarning ?? (() => {}));
  }

  get start(): Start {
    return this.fallback.start;
  }

  async run(onRound: (purpose: Purpose) => void): Promise<Ending> {
    for (const exchange of this.interview.exchanges) this.absorb(exchange);
    this.fallback.explorer?.visited.restart();
    try {
      return await this.rounds(onRound);
    } catch (error) {
      if (!(error instanceof OutOfBudget)) throw error;
      await conclude(this.log, this.interview.exchanges);
      return "budget";
    }
  }

  private async rounds(onRound: (purpose: Purpose) => void): Promise<Ending> {
    const { log, interview } = this;
    const prober = new Prober(log, (query) => this.probe(query));
    for (;;) {
      await resolveConflicts(log, prober);
      const { queries: budget, steps } = interview.remaining;
      const spent = budget < 1 || steps < 1;
      const allowance = spent ? { queries: 1, steps: Infinity } : { queries: Math.min(interview.width, budget), steps };
      const [purpose, queries] = this.propose(allowance);
      if (queries.length === 0) return this.ending();
      if (spent) return budget < 1 ? "budget" : "step-budget";
      const { revision } = log.evidence;
      const learning = purpose === "learn" || purpose === "travel";
      this.idleRounds += Number(learning);
      await this.ask(purpose, queries);
      const { evidence } = log;
      const underWay = this.fallback.explorer?.underWay || log.retries().length > 0;
      if (evidence.revision > revision || evidence.conflicts.length > 0) this.idleRounds = 0;
      else if (learning && underWay) this.idleRounds = Math.max(0, this.idleRounds - 1);
      onRound(purpose);
    }
  }

  private ending(): Ending {
    const { explorer, refusals } = this.fallback;
    if (explorer ? explorer.visited.roots.length === 0 : this.idleRounds >= PATIENCE && refusals.length > 0) {
      this.settings.onWarning?.(`the agent refused every query left: ${refusals.at(-1)}`);
      return "refused";
    }
    return explorer && !explorer.exhausted ? "explore-limit" : "done";
  }

  private propose(allowance: Allowance): [Purpose, Query[]] {
    const { log, settings } = this;
    const { guide } = settings;
    const evidence = guide?.view() ?? log.evidence;
    const { strategy } = this.fallback;
    const retries = this.retries(allowance);
    if (retries.length > 0) return ["confirm", retries];
    const random = seeded(`${settings.seed} ${log.exchanges.size} ${this.idleRounds}`);
    const { exchanges } = this.interview;
    const round = (on: Evidence): Round => ({ evidence: on, exchanges, prior: this.priorFor(on), allowance, random });
    const over = this.spent?.evidence === evidence && this.spent.revision === evidence.revision;
    const tests = over || this.idleRounds >= PATIENCE ? [] : strategy.learn(round(evidence));
    if (tests.length > 0) return [this.fallback.explorer?.travelling ? "travel" : "learn", tests];
    this.spent = { evidence, revision: evidence.revision };
    return ["audit", strategy.audit(round(log.evidence))];
  }

  private priorFor(evidence: Evidence): Prior {
    const prior = this.priors.get(evidence) ?? this.settings.guide?.priorFor(evidence) ?? new StructuralPrior(evidence);
    this.priors.set(evidence, prior);
    return prior;
  }

  private retries(allowance: Allowance): Query[] {
    const { strategy, explorer } = this.fallback;
    const length = Math.min(Math.max(1, Math.floor(allowance.steps / allowance.queries)), this.settings.maxPlanLength);
    const known = ({ plan }: Query): boolean => plan.every(([name]) => this.log.evidence.spaces.has(name));
    const queries = this.log
      .retries()
      .flatMap((query) => strategy.approach({ ...query, plan: query.plan.slice(0, length) }, length) ?? [])
      .filter(known);
    // The latest failure is where an exploring agent stands.
    return explorer ? queries.slice(-1) : queries.slice(0, Math.min(allowance.queries, allowance.steps));
  }

  /** Asks one query of a diagnosis, after leading the agent to its state if need be. */
  private async probe(query: Query): Promise<Exchange | undefined> {
    for (;;) {
      const { queries, steps } = this.interview.remaining;
      const length = Math.min(steps, this.settings.maxPlanLength);
      const next = Math.min(queries, steps) < 1 ? undefined : this.fallback.strategy.approach(query, length);
      if (!next) return undefined;
      const [exchange] = await this.ask("isolate", [next]);
      if (next.plan === query.plan) return exchange;
      if (exchange.answer?.executed !== next.plan.length) return undefined;
    }
  }

  private async ask(purpose: Purpose, queries: readonly Query[]): Promise<Exchange[]> {
    const exchanges = await this.interview.ask(queries.map((query) => ({ purpose, query })));
    for (const exchange of exchanges) this.absorb(exchange);
    // Replays are answers too.
    for (const exchange of this.interview.exchanges.slice(this.log.exchanges.size - exchanges.length))
      this.log.absorb(exchange);
    return exchanges;
  }

  private absorb(exchange: Exchange): void {
    this.log.absorb(exchange);
    if (this.fallback.follow(exchange)) [this.idleRounds, this.spent] = [0, undefined];
  }
}
