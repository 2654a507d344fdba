/**
 * "Proved" assumes the model class, and the audit attacks that assumption. Its queries pack steps that the model
 * says must succeed, with every other atom varied, and end in a step that lacks one precondition and so must
 * fail. Some repeat an earlier query. The answers go into the same evidence, so an agent of the class passes.
 */
import type { Query } from "../../../agents/agent.js";
import type { Exchange } from "../../../agents/exchange.js";
import { pick, type Random } from "../../../core/random.js";
import type { Evidence } from "../../../evidence/strips/evidence.js";
import { type Allowance, AUDIT_CAP, type StrategySettings } from "../../strategy/strategy.js";
import { AuditDraft } from "./audit-draft.js";
import { Coverage } from "./coverage.js";

/** Without `--audit`: attack each precondition once and try each capability this often, within a cap on queries. */
const SAMPLES = { queries: 48, steps: 16 };
/** Spreading the samples over at least this many queries varies the atoms about other objects. */
const LEAST_QUERIES = 10;
const REPEAT_EVERY = 16;
const UNPINNED_EVERY = 4;

export class Auditor {
  private coverage: Coverage | undefined;
  private revision = 0;

  constructor(private readonly settings: StrategySettings) {}

  propose(evidence: Evidence, exchanges: readonly Exchange[], allowance: Allowance, random: Random): Query[] {
    const { settings } = this;
    const audits = exchanges.filter(({ purpose }) => purpose === "audit");
    const total = settings.audit ?? AUDIT_CAP;
    if (audits.length >= total) return [];
    const wanted = SAMPLES[settings.minimize];
    if (this.coverage?.evidence !== evidence || this.revision !== evidence.revision) {
      [this.coverage, this.revision] = [new Coverage(evidence, wanted, audits), evidence.revision];
    }
    const { coverage } = this;
    const spread = Math.min(total, Math.max(LEAST_QUERIES, coverage.targets.length));
    const length = Math.ceil((wanted * coverage.debts.length) / spread) + 1;
    const queries: Query[] = [];
    for (let steps = allowance.steps; queries.length < allowance.queries && steps > 0; ) {
      const index = audits.length + queries.length;
      const { target, thin } = coverage;
      const unattacked = target?.attacks === 0;
      if (index >= total || (settings.audit === undefined && !unattacked && !thin)) break;
      const maxSteps = Math.min(settings.maxPlanLength, length, steps);
      // An attack pins the atoms that all steps share, so some queries go without one.
      const attacks = index % UNPINNED_EVERY < UNPINNED_EVERY - 1 ? unattacked || !thin : !thin && unattacked;
      const draft = new AuditDraft(evidence.table, pick(random, settings.pools), random);
      const query =
        (index % REPEAT_EVERY === 2 ? repeat(evidence, exchanges, maxSteps, random) : undefined) ??
        draft.pack(coverage, attacks ? target : undefined, maxSteps);
      if (query.plan.length === 0) break;
      queries.push(query);
      steps -= query.plan.length;
    }
    return queries;
  }
}

function repeat(
  { spaces }: Evidence,
  exchanges: readonly Exchange[],
  maxSteps: number,
  random: Random,
): Query | undefined {
  const usable = exchanges.filter(
    ({ answer, query }) => answer && !query.continue && query.plan.every(([name]) => spaces.has(name)),
  );
  const query = pick(random, usable)?.query;
  return query && { ...query, plan: query.plan.slice(0, maxSteps) };
}
