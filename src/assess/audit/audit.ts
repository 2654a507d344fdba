/**
 * "Proved" assumes the model class, and the audit attacks that assumption. Its queries pack steps that the model
 * says must succeed, with every other atom set at random, and end in a step that lacks one precondition and so
 * must fail. Some repeat an earlier query. The answers go into the same evidence, so an agent of the class passes.
 */
import type { Query } from "../../agents/agent.js";
import type { Exchange } from "../../agents/exchange.js";
import { pick, type Random } from "../../core/random.js";
import type { Evidence } from "../../evidence/evidence.js";
import type { VersionSpace } from "../../evidence/version-space.js";
import type { Allowance, AnyStateSettings } from "../learn/any-state.js";
import { AuditDraft, type Target } from "./audit-draft.js";

/** Without `--audit`: attack each precondition once and try each capability this often, within a cap on queries. */
const SAMPLES = { queries: 48, steps: 16 };
const DEFAULT_CAP = 120;
const REPEAT_EVERY = 16;

interface Coverage {
  /** For each capability, how many random steps ran. */
  readonly samples: Map<VersionSpace, number>;
  /** For each proved precondition, how many steps lacked it alone. */
  readonly targets: Target[];
}

export function proposeAudit(
  evidence: Evidence,
  exchanges: readonly Exchange[],
  settings: AnyStateSettings & { readonly audit: number | undefined },
  allowance: Allowance,
  random: Random,
): Query[] {
  const audits = exchanges.filter(({ purpose }) => purpose === "audit");
  const total = settings.audit ?? DEFAULT_CAP;
  if (audits.length >= total) return [];
  const { samples, targets } = coverageOf(evidence, audits);
  const wanted = SAMPLES[settings.minimize];
  const length = Math.ceil((wanted * samples.size) / Math.min(total, Math.max(8, targets.length))) + 1;
  const queries: Query[] = [];
  for (let steps = allowance.steps; queries.length < allowance.queries && steps > 0; ) {
    const index = audits.length + queries.length;
    const target = targets.reduce<Target | undefined>(
      (best, one) => (best && best.attacks <= one.attacks ? best : one),
      undefined,
    );
    const [unattacked, undersampled] = [target?.attacks === 0, [...samples.values()].some((count) => count < wanted)];
    if (samples.size === 0 || index >= total || (settings.audit === undefined && !unattacked && !undersampled)) break;
    const maxSteps = Math.min(settings.maxPlanLength, length, steps);
    const repeatable = exchanges.filter(
      ({ answer, query }) =>
        answer && query.plan.length <= maxSteps && query.plan.every(([name]) => evidence.spaces.has(name)),
    );
    // An attack pins the atoms that all steps share, so some queries go without one.
    const attack =
      index % 4 === 3 && undersampled ? undefined : unattacked || !undersampled || index % 2 ? target : undefined;
    const query =
      index % REPEAT_EVERY === REPEAT_EVERY - 2 && repeatable.length > 0
        ? { ...pick(random, repeatable).query, continue: undefined }
        : new AuditDraft(evidence.table, pick(random, settings.universes), random).pack(samples, attack, maxSteps);
    if (query.plan.length === 0) break;
    queries.push(query);
    steps -= query.plan.length;
  }
  return queries;
}

function coverageOf(evidence: Evidence, audits: readonly Exchange[]): Coverage {
  const spaces = [...evidence.spaces.values()].filter(({ successes }) => successes > 0);
  const samples = new Map(spaces.map((space) => [space, 0]));
  // Each capability's first precondition comes before any second one, in case the queries run out.
  const targets = spaces
    .flatMap((space) => space.preconditions.proved.map((literal, rank) => ({ space, literal, rank, attacks: 0 })))
    .sort((a, b) => a.rank - b.rank);
  for (const { query, answer } of audits) {
    if (!answer) continue;
    for (const [name] of query.plan.slice(0, answer.executed)) {
      const space = evidence.spaces.get(name);
      if (space) samples.set(space, (samples.get(space) ?? 0) + 1);
    }
    const failed = query.plan[answer.executed];
    if (!failed || !evidence.spaces.has(failed[0])) continue;
    const suspects = evidence.suspects(failed, evidence.table.ids(answer.state));
    const target = targets.find(({ space, literal }) => space.action.name === failed[0] && suspects.includes(literal));
    if (target) target.attacks++;
  }
  return { samples, targets };
}
