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
import { mostDrafts } from "../packing/draft.js";
import { AuditDraft, type Length } from "./audit-draft.js";
import { Coverage, isRepeat } from "./coverage.js";
import { isDue } from "./targets.js";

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
    let coverage = this.covered(exchanges);
    const total = settings.audit ?? mostAudits(log.vocabulary, coverage.targets.length);
    const spread = Math.min(total, Math.max(LEAST_QUERIES, coverage.targets.length));
    const even = Math.ceil((SAMPLES[settings.minimize] * coverage.debts.length) / spread) + 1;
    const length = Math.min(settings.maxPlanLength, 2 * even, reliableLength(audits));
    const queries: Query[] = [];
    for (let steps = allowance.steps; queries.length < allowance.queries && steps > 0; ) {
      const index = audits.length + queries.length;
      const { target, thin } = coverage;
      const due = target !== undefined && isDue(target);
      const owing = due || thin;
      if (index >= total || (settings.audit === undefined && !owing && index >= LEAST_QUERIES)) break;
      const maxSteps = Math.min(length, steps);
      // An attack pins the atoms that all steps share. If the queries are too few or to spare, some go without one.
      const mixes = !owing || total - index < coverage.targets.filter(isDue).length;
      const attacks = (due || !thin) && !(mixes && index % UNPINNED_EVERY === UNPINNED_EVERY - 1);
      let query = isRepeat(index) ? repeat(evidence, exchanges, maxSteps, random) : undefined;
      if (!query) [query, coverage] = this.best(coverage, attacks, { usual: even, most: maxSteps }, random);
      if (query.plan.length > 0) queries.push(query);
      else if (!owing) break;
      steps -= query.plan.length;
    }
    return queries;
  }

  unaudited(exchanges: readonly Exchange[]): ReadonlySet<string> {
    const begun = auditsAmong(exchanges).length > 0;
    return begun ? this.covered(exchanges).unfinished : new Set(this.log.evidence.spaces.keys());
  }

  /** A query, and a copy of the coverage that counts it. Where objects are scarce, some drafts hold far more than others. */
  private best(coverage: Coverage, attacks: boolean, length: Length, random: Random): [Query, Coverage] {
    const pool = pick(random, this.settings.pools);
    const most = mostDrafts(coverage.debts.map(({ space }) => space));
    // The attacks still to come will hold this much with no such effort.
    const room = coverage.targets.filter(isDue).length / 4;
    let best: [Query, Coverage] | undefined;
    for (let drafts = 1; ; drafts++) {
      const draft = new AuditDraft(coverage.copy(), pool, random);
      const query = draft.pack(attacks, length);
      if (!best || (query.plan.length > 0 && draft.coverage.backlog < best[1].backlog)) best = [query, draft.coverage];
      if (!draft.crowded || draft.coverage.backlog < room ** 2 || drafts >= most) return best;
    }
  }

  private covered(exchanges: readonly Exchange[]): Coverage {
    const { evidence } = this.log;
    if (this.coverage?.evidence !== evidence || this.revision !== evidence.revision) {
      const patience = MISFITS * this.settings.pools.length;
      [this.coverage, this.revision] = [
        Coverage.of(evidence, SAMPLES[this.settings.minimize], patience),
        evidence.revision,
      ];
    }
    this.coverage.follow(exchanges);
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
