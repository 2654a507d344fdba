/**
 * "Proved" assumes the model class, and the audit attacks that assumption. Its queries pack steps that the model
 * says must succeed, with every other atom varied, and end in a step that lacks one precondition and so must
 * fail. Some repeat an earlier query. The answers go into the same evidence, so an agent of the class passes.
 */
import type { Query } from "../../../agents/agent.js";
import type { Exchange } from "../../../agents/exchange.js";
import { pick, type Random } from "../../../core/random.js";
import type { ObservationLog } from "../../../evidence/log.js";
import type { Evidence } from "../../../evidence/strips/evidence.js";
import { auditsAmong, mostAudits, reliableLength } from "../../strategy/audit-limits.js";
import type { Round, StrategySettings } from "../../strategy/strategy.js";
import { AuditDraft } from "./audit-draft.js";
import { Coverage, isDue, isRepeat } from "./coverage.js";

/** Without `--audit`: attack each precondition once and try each capability this often. */
const SAMPLES = { queries: 48, steps: 16 };
/** Spreading the samples over at least this many queries varies the atoms about other objects. */
const LEAST_QUERIES = 10;
const UNPINNED_EVERY = 4;
/** For each pool of objects: a test that has not fitted an empty query so often is taken to have no objects. */
const MISFITS = 3;

export class Auditor {
  private coverage: Coverage | undefined;
  private revision = 0;

  constructor(
    private readonly log: ObservationLog<Evidence>,
    private readonly settings: StrategySettings,
  ) {}

  audit({ exchanges, allowance, random }: Round): Query[] {
    const { settings, log } = this;
    const { evidence } = log;
    const audits = auditsAmong(exchanges);
    if (audits.length >= (settings.audit ?? Infinity)) return [];
    // The batch is booked on a copy, since only answers count.
    const coverage = this.covered(audits).copy();
    const total = settings.audit ?? mostAudits(log.vocabulary, coverage.targets.length);
    const spread = Math.min(total, Math.max(LEAST_QUERIES, coverage.targets.length));
    const even = Math.ceil((SAMPLES[settings.minimize] * coverage.debts.length) / spread) + 1;
    const length = Math.min(settings.maxPlanLength, even, reliableLength(audits));
    const queries: Query[] = [];
    for (let steps = allowance.steps; queries.length < allowance.queries && steps > 0; ) {
      const index = audits.length + queries.length;
      const { target, thin } = coverage;
      const due = target !== undefined && isDue(target);
      const owing = due || thin;
      if (index >= total || (settings.audit === undefined && !owing)) break;
      const maxSteps = Math.min(length, steps);
      // An attack pins the atoms that all steps share, so some queries go without one.
      const attacks = index % UNPINNED_EVERY < UNPINNED_EVERY - 1 ? due || !thin : !thin && due;
      const draft = new AuditDraft(evidence.table, pick(random, settings.pools), random);
      const query =
        (isRepeat(index) ? repeat(evidence, exchanges, maxSteps, random) : undefined) ??
        draft.pack(coverage, attacks ? target : undefined, maxSteps);
      if (query.plan.length > 0) queries.push(query);
      else if (!owing) break;
      steps -= query.plan.length;
    }
    return queries;
  }

  unaudited(exchanges: readonly Exchange[]): ReadonlySet<string> {
    const audits = auditsAmong(exchanges);
    return audits.length === 0 ? new Set(this.log.evidence.spaces.keys()) : this.covered(audits).unfinished;
  }

  private covered(audits: readonly Exchange[]): Coverage {
    const { evidence } = this.log;
    if (this.coverage?.evidence !== evidence || this.revision !== evidence.revision) {
      const patience = MISFITS * this.settings.pools.length;
      [this.coverage, this.revision] = [
        Coverage.of(evidence, SAMPLES[this.settings.minimize], patience),
        evidence.revision,
      ];
    }
    this.coverage.follow(audits);
    return this.coverage;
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
