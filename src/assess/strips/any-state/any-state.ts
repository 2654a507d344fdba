/** The strategy for an agent that can be put into any state: which queries to ask next, given the evidence. */
import type { Query } from "../../../agents/agent.js";
import { type Random, seeded } from "../../../core/random.js";
import { hazardOf } from "../../../evidence/strips/belief.js";
import type { Evidence } from "../../../evidence/strips/evidence.js";
import type { Prior } from "../../../evidence/strips/prior.js";
import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import { ObjectAllocator } from "../../strategy/object-allocator.js";
import type { ObjectPool } from "../../strategy/object-pool.js";
import type { Allowance, StrategySettings } from "../../strategy/strategy.js";
import { Draft, mostDrafts } from "../packing/draft.js";
import { agendaOf } from "./agenda.js";
import { type PackingRules, type Subject, subjectOf } from "./candidate-experiment.js";
import { Packer } from "./packer.js";
import { switchesOf } from "./set-up.js";
import { type Grouping, LENIENT } from "./trial.js";

/** A failed group wastes a query, so by default only the longest shots share a step. */
const SINGLES: Grouping = { threshold: 0.004, limit: 0.1 };
/** Even odds make each step's outcome as informative as it can be. */
const HALVING: Grouping = { threshold: 0.6, limit: Math.LN2 };
/** Too few objects can leave only tests that violate several literals at once. */
const LAST_RESORT = { grouping: LENIENT, maxSteps: 1, bindings: 200 };
const BINDINGS = { known: 12, invented: 4 };

const ONE_STEP = { grouping: HALVING, maxSteps: 1 };

/**
 * Each further list of arguments would cost such an action seconds and tens of megabytes. So it waits for the other
 * actions, and is then tested one step at a time, always on the same objects.
 */
const isHuge = ({ candidates }: VersionSpace): boolean => candidates.count > 50_000;

export function needsWork(space: VersionSpace, { searchLimit }: StrategySettings): boolean {
  return space.successes > 0 ? agendaOf(space).length > 0 : space.failures - space.tracedFailures < searchLimit;
}

export function proposeFromAnyState(
  evidence: Evidence,
  prior: Prior,
  settings: StrategySettings,
  allowance: Allowance,
  random: Random,
  spaces: readonly VersionSpace[] = [...evidence.spaces.values()],
): Query[] {
  const small = spaces.filter((space) => !isHuge(space));
  const first = small.length < spaces.length && small.some((space) => needsWork(space, settings));
  const early = first ? proposeFromAnyState(evidence, prior, settings, allowance, random, small) : [];
  if (early.length > 0) return early;
  prior.update();
  const switches = spaces.flatMap(switchesOf);
  const open = spaces.filter((space) => needsWork(space, settings) && (!first || isHuge(space)));
  let subjects: readonly Subject[] = open.map((space) =>
    subjectOf(space, prior.chances(space), prior.predictions?.(space)),
  );
  const thrifty = settings.minimize === "queries";
  let steps = allowance.steps;
  const pack = (pool: ObjectPool, changes: Partial<PackingRules>, draws = random): Packer => {
    const rules: PackingRules = {
      grouping: thrifty ? SINGLES : HALVING,
      maxSteps: Math.min(settings.maxPlanLength, steps),
      // Tests that one query books and never reaches are lost to the rest of its batch.
      horizon: allowance.queries > 1 ? 0.3 : 0.04,
      thrifty,
      problems: settings.problems,
      sharedLast: prior.confident,
      bindings: pool.maxObjects === undefined ? BINDINGS.known : BINDINGS.invented,
      ...changes,
    };
    const packer = new Packer(new Draft(evidence.table, new ObjectAllocator(pool, draws)), subjects.map(copy), rules);
    packer.pack(switches, random);
    return packer;
  };
  const best = (pool: ObjectPool): Packer => {
    // The same draws give each of its steps the same objects.
    if (open.some(isHuge)) return pack(pool, ONE_STEP, seeded(settings.seed));
    const singles = pack(pool, {});
    const grouping = thrifty ? groupingFor(singles) : undefined;
    const changes = grouping ? { grouping } : {};
    let packer = grouping ? pack(pool, changes) : singles;
    // Among few objects, the draws decide how many steps fit.
    const scarce = thrifty && pool.maxObjects === undefined && !prior.predictions;
    const drafts = scarce ? mostDrafts(open) : 1;
    for (let draft = 2; draft <= drafts && packer.isCrowded; draft++) {
      const other = pack(pool, changes);
      if (other.progress > packer.progress) packer = other;
    }
    return packer;
  };
  const queries: Query[] = [];
  while (queries.length < allowance.queries && steps > 0) {
    const packer =
      firstFilled(settings.pools, best) ??
      firstFilled(queries.length > 0 ? [] : settings.pools, (pool) => pack(pool, LAST_RESORT));
    if (!packer) break;
    subjects = packer.subjects;
    queries.push(packer.draft.query());
    steps -= packer.draft.plan.length;
  }
  return queries;
}

function firstFilled(pools: readonly ObjectPool[], pack: (pool: ObjectPool) => Packer): Packer | undefined {
  for (const pool of pools) {
    const packer = pack(pool);
    if (packer.draft.plan.length > 0) return packer;
  }
  return undefined;
}

function copy(subject: Subject): Subject {
  const { literals, effects, experiments } = subject.booking;
  const booking = { literals: new Set(literals), effects: new Set(effects), experiments: new Set(experiments) };
  return { ...subject, booking };
}

/**
 * Each precondition still to be proved costs a query anyway, which carries about as many single tests as this
 * one did. If that leaves tests over, the least likely are grouped, where the risk is worth less than a step.
 */
function groupingFor({ subjects, body }: Packer): Grouping | undefined {
  if (body.steps === 0 || body.survival < 0.3) return undefined;
  const open: number[] = [];
  for (const { space, chances } of subjects) {
    if (space.successes > 0) for (const chance of chances) if (chance > 0 && chance < 1) open.push(chance);
  }
  const failures = open.reduce((sum, chance) => sum + chance, 0);
  const excess = Math.floor(open.length - 0.8 * body.steps * Math.max(1, failures));
  if (excess < 2) return undefined;
  const sorted = Float64Array.from(open).sort();
  const threshold = Math.min(1.001 * hazardOf(sorted[excess - 1]), 0.5 / body.steps);
  if (threshold <= Math.max(SINGLES.threshold, sorted[1])) return undefined;
  return { threshold, limit: Math.min(HALVING.limit, 10 * threshold) };
}
