/**
 * The loop of `learn`. Each round is a function of the answers so far and the seed, so a resumed run only has to
 * read its journal, and stopping anywhere leaves sound evidence.
 */
import type { Query } from "../../agents/agent.js";
import type { Exchange, Interview, Purpose } from "../../agents/exchange.js";
import { seeded } from "../../core/random.js";
import type { Evidence } from "../../evidence/evidence.js";
import type { Ending } from "../assessment.js";
import { Auditor } from "../audit/audit.js";
import { resolveConflicts } from "../audit/isolate.js";
import { Prober } from "../audit/prober.js";
import type { Casebook } from "../casebook/casebook.js";
import { type Allowance, type AnyStateSettings, proposeFromAnyState } from "./any-state.js";
import { type Prior, StructuralPrior } from "./prior.js";

export interface LearnerSettings extends AnyStateSettings {
  readonly seed: number;
  /** How many audit queries to ask; by default, as many as it takes to cover the model. */
  readonly audit: number | undefined;
}

/** After this many rounds in a row that taught nothing, the remaining experiments are taken to be out of reach. */
const PATIENCE = 4;

/** Takes in the last answers of a run that was cut off, and asks nothing more. */
export async function conclude(casebook: Casebook, exchanges: readonly Exchange[]): Promise<void> {
  for (const exchange of exchanges) casebook.absorb(exchange);
  await resolveConflicts(casebook, new Prober(casebook, undefined));
}

export class Learner {
  private prior: { readonly evidence: Evidence; readonly prior: Prior } | undefined;
  private readonly auditor: Auditor;
  private idleRounds = 0;

  constructor(
    private readonly casebook: Casebook,
    private readonly settings: LearnerSettings,
  ) {
    this.auditor = new Auditor(settings);
  }

  async run(interview: Interview, onRound: (purpose: Purpose) => void): Promise<Ending> {
    const { casebook } = this;
    for (const exchange of interview.exchanges) casebook.absorb(exchange);
    const prober = new Prober(casebook, interview);
    for (;;) {
      await resolveConflicts(casebook, prober);
      const { queries: budget, steps } = interview.remaining;
      const spent = budget < 1 || steps < 1;
      const allowance = spent ? { queries: 1, steps: Infinity } : { queries: Math.min(interview.width, budget), steps };
      const [purpose, queries] = this.propose(allowance);
      if (queries.length === 0) return "done";
      if (spent) return budget < 1 ? "budget" : "step-budget";
      const { revision } = casebook.evidence;
      for (const exchange of await interview.ask(queries.map((query) => ({ purpose, query }))))
        casebook.absorb(exchange);
      const progress = casebook.evidence.revision > revision || casebook.evidence.conflicts.length > 0;
      if (progress) this.idleRounds = 0;
      else if (purpose === "learn" && casebook.retries().length === 0) this.idleRounds++;
      onRound(purpose);
    }
  }

  private propose(allowance: Allowance): [Purpose, Query[]] {
    const { casebook, settings } = this;
    const { evidence } = casebook;
    const share = Math.max(1, Math.floor(allowance.steps / allowance.queries));
    const retries = casebook.retries().slice(0, Math.min(allowance.queries, allowance.steps));
    if (retries.length > 0) {
      const length = Math.min(share, settings.maxPlanLength);
      return ["confirm", retries.map((query) => ({ ...query, plan: query.plan.slice(0, length) }))];
    }
    const random = seeded(`${settings.seed} ${casebook.exchanges.size} ${this.idleRounds}`);
    if (this.prior?.evidence !== evidence) this.prior = { evidence, prior: new StructuralPrior(evidence) };
    const patient = this.idleRounds < PATIENCE;
    const tests = patient ? proposeFromAnyState(evidence, this.prior.prior, settings, allowance, random) : [];
    if (tests.length > 0) return ["learn", tests];
    return ["audit", this.auditor.propose(evidence, [...casebook.exchanges.values()], allowance, random)];
  }
}
