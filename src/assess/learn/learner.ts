/**
 * The loop of `learn` and `drift`. Each round is a function of the answers so far and the seed, so a resumed run only
 * has to read its journal, and stopping anywhere leaves sound evidence.
 */
import type { Query } from "../../agents/agent.js";
import { type Exchange, type Interview, OutOfBudget, type Purpose } from "../../agents/exchange.js";
import { seeded } from "../../core/random.js";
import type { HypothesisSpace } from "../../evidence/hypothesis-space.js";
import type { ObservationLog } from "../../evidence/log.js";
import type { Ending, Start } from "../../formats/assessment.js";
import { resolveConflicts } from "../diagnosis/isolate.js";
import { Prober } from "../diagnosis/prober.js";
import type { Allowance, Strategies, StrategySettings } from "../strategy/strategy.js";
import { Fallback } from "./fallback.js";

/** After this many rounds in a row that taught nothing, the remaining experiments are taken to be out of reach. */
const PATIENCE = 4;

/** Takes in the last answers of a run that was cut off, and asks nothing more. */
export async function conclude(log: ObservationLog, exchanges: readonly Exchange[]): Promise<void> {
  for (const exchange of exchanges) log.absorb(exchange);
  await resolveConflicts(log, new Prober(log, async () => undefined));
}

/** Has a say between the rounds. Its `ask` gives nothing if the budgets do not cover the query. */
export interface Supervisor {
  /** Whether it has kept the strategy from experiments that were left. */
  readonly stoppedEarly: boolean;
  /** The strategies, less the queries that it has no use for. */
  restrained(strategies: Strategies): Strategies;
  review(ask: (query: Query) => Promise<Exchange | undefined>, start: Start): Promise<void>;
  /** Called when no experiment is left. Returns whether there may be one now. */
  widen(ask: (query: Query) => Promise<Exchange | undefined>): Promise<boolean>;
}

export class Learner {
  private readonly fallback: Fallback;
  private idleRounds = 0;
  /** The evidence for which no experiment was left. Looking again would take as long, to no end. */
  private spent: { readonly evidence: HypothesisSpace; readonly revision: number } | undefined;

  constructor(
    private readonly log: ObservationLog,
    private readonly strategies: Strategies,
    private readonly settings: StrategySettings,
    private readonly interview: Interview,
    private readonly supervisor?: Supervisor,
  ) {
    this.fallback = new Fallback(
      log.vocabulary,
      supervisor?.restrained(strategies) ?? strategies,
      settings,
      settings.onWarning ?? (() => {}),
    );
  }

  get start(): Start {
    return this.fallback.start;
  }

  /** The actions whose audit is not finished. Undefined if the model class has no audit. */
  unaudited(): ReadonlySet<string> | undefined {
    return this.fallback.strategy.unaudited?.(this.interview.exchanges);
  }

  async run(onRound: (purpose: Purpose) => void): Promise<Ending> {
    for (const exchange of this.interview.exchanges) this.absorb(exchange);
    this.fallback.restart();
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
    let unpaid: Ending | undefined;
    const trial = async (query: Query): Promise<Exchange | undefined> => {
      const { queries, steps } = interview.remaining;
      if (queries >= 1 && steps >= query.plan.length) return (await this.ask("verify", [query]))[0];
      unpaid = queries < 1 ? "budget" : "step-budget";
    };
    for (;;) {
      await resolveConflicts(log, prober);
      await this.supervisor?.review(trial, this.start);
      if (this.supervisor && log.evidence.conflicts.length > 0) continue;
      const { queries: budget, steps } = interview.remaining;
      const spent = budget < 1 || steps < 1;
      const allowance = spent ? { queries: 1, steps: Infinity } : { queries: Math.min(interview.width, budget), steps };
      const [purpose, queries] = this.propose(allowance);
      if (queries.length === 0 && log.evidence.conflicts.length > 0) continue;
      if (queries.length === 0 && (await this.supervisor?.widen(trial))) {
        [this.idleRounds, this.spent] = [0, undefined];
        continue;
      }
      if (queries.length === 0) return this.supervisor?.stoppedEarly ? "decided" : (unpaid ?? this.ending());
      if (spent) return budget < 1 ? "budget" : "step-budget";
      const [earlier, { revision }] = [log.evidence, log.evidence];
      const learning = purpose === "learn" || purpose === "travel";
      this.idleRounds += Number(learning);
      const { strategy } = this.fallback;
      const exchanges = await this.ask(purpose, queries);
      if (learning) strategy.answered?.(exchanges);
      const { evidence } = log;
      const underWay = this.fallback.strategy.underWay || log.retries().length > 0;
      if (evidence !== earlier || evidence.revision > revision || evidence.conflicts.length > 0) this.idleRounds = 0;
      else if (learning && underWay) this.idleRounds = Math.max(0, this.idleRounds - 1);
      onRound(purpose);
    }
  }

  private ending(): Ending {
    const { start, stranded, refusals, strategy } = this.fallback;
    if (stranded || (start === "any" && this.idleRounds >= PATIENCE && refusals.length > 0)) {
      this.settings.onWarning?.(`the agent refused every query left: ${refusals.at(-1)}`);
      return "refused";
    }
    return strategy.limited ? "explore-limit" : "done";
  }

  private propose(allowance: Allowance): [Purpose, Query[]] {
    const evidence = this.strategies.focus();
    const { strategy } = this.fallback;
    const retries = this.retries(allowance);
    if (retries.length > 0) return ["confirm", retries];
    const random = seeded(`${this.settings.seed} ${this.log.exchanges.size} ${this.idleRounds}`);
    const round = { exchanges: this.interview.exchanges, allowance, random };
    const over = this.spent?.evidence === evidence && this.spent.revision === evidence.revision;
    const tests = over || this.idleRounds >= PATIENCE ? [] : strategy.learn(round);
    if (tests.length > 0) return [strategy.travelling ? "travel" : "learn", tests];
    this.spent = { evidence, revision: evidence.revision };
    return ["audit", strategy.audit(round)];
  }

  private retries(allowance: Allowance): Query[] {
    const { fallback, log } = this;
    const length = Math.min(Math.max(1, Math.floor(allowance.steps / allowance.queries)), this.settings.maxPlanLength);
    const queries = log
      .retries()
      .flatMap((query) => fallback.approach({ ...query, plan: query.plan.slice(0, length) }, length) ?? [])
      .filter(({ plan }) => plan.every(([name]) => log.evidence.covers(name)));
    // The latest failure is where an exploring agent stands.
    return fallback.start === "any"
      ? queries.slice(0, Math.min(allowance.queries, allowance.steps))
      : queries.slice(-1);
  }

  /** Asks one query of a diagnosis, after leading the agent to its state if need be. */
  private async probe(query: Query): Promise<Exchange | undefined> {
    for (;;) {
      const { queries, steps } = this.interview.remaining;
      const length = Math.min(steps, this.settings.maxPlanLength);
      const next = Math.min(queries, steps) < 1 ? undefined : this.fallback.approach(query, length);
      if (!next) return undefined;
      const [exchange] = await this.ask("isolate", [next]);
      if (next.plan === query.plan) return exchange;
      if (exchange.answer?.executed !== next.plan.length) return undefined;
    }
  }

  private async ask(purpose: Purpose, queries: readonly Query[]): Promise<Exchange[]> {
    const { strategy } = this.fallback;
    const requests = queries.map((query) => ({
      purpose: (purpose !== "verify" && strategy.purposeOf?.(query)) || purpose,
      query,
    }));
    const exchanges = await this.interview.ask(requests);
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
