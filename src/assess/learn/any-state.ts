/** The strategy for an agent that can be put into any state: which queries to ask next, given the evidence. */
import type { Query } from "../../agents/agent.js";
import type { Random } from "../../core/random.js";
import type { Evidence } from "../../evidence/evidence.js";
import { Cast, type Universe } from "../packing/cast.js";
import { Draft } from "../packing/draft.js";
import { agendaOf } from "./agenda.js";
import { hazardOf } from "./belief.js";
import type { PackingRules, Subject } from "./offer.js";
import { Packer } from "./packer.js";
import type { Prior } from "./prior.js";
import { switchesOf } from "./set-up.js";
import { type Grouping, LENIENT } from "./trial.js";

export interface AnyStateSettings {
  /** The richest first. */
  readonly universes: readonly Universe[];
  readonly minimize: "queries" | "steps";
  readonly maxPlanLength: number;
  /** How many failures an action may cost before its first success. */
  readonly searchLimit: number;
}

/** What the next batch may cost. */
export interface Allowance {
  readonly queries: number;
  readonly steps: number;
}

/** A failed group wastes a query, so by default only the longest shots share a step. */
const SINGLES: Grouping = { threshold: 0.004, limit: 0.1 };
/** Even odds make each step's outcome as informative as it can be. */
const HALVING: Grouping = { threshold: 0.6, limit: Math.LN2 };
/** Too few objects can leave only tests that violate several literals at once. */
const LAST_RESORT = { grouping: LENIENT, maxSteps: 1, bindings: 200 };
const BINDINGS = { known: 12, invented: 4 };

export function proposeFromAnyState(
  evidence: Evidence,
  prior: Prior,
  settings: AnyStateSettings,
  allowance: Allowance,
  random: Random,
): Query[] {
  prior.update();
  const spaces = [...evidence.spaces.values()];
  const switches = spaces.flatMap(switchesOf);
  let subjects: readonly Subject[] = spaces
    .filter((space) => (space.successes > 0 ? agendaOf(space).length > 0 : space.failures < settings.searchLimit))
    .map((space) => {
      const booking = { literals: new Set<number>(), effects: new Set<number>(), experiments: new Set<never>() };
      return { space, chances: prior.chances(space), hunches: prior.hunches?.(space) ?? [], booking };
    });
  const thrifty = settings.minimize === "queries";
  let steps = allowance.steps;
  const pack = (universe: Universe, changes: Partial<PackingRules>): Packer => {
    const rules: PackingRules = {
      grouping: thrifty ? SINGLES : HALVING,
      maxSteps: Math.min(settings.maxPlanLength, steps),
      // Tests that one query books and never reaches are lost to the rest of its batch.
      horizon: allowance.queries > 1 ? 0.3 : 0.04,
      thrifty,
      sharedLast: prior.confident,
      bindings: universe.maxObjects === undefined ? BINDINGS.known : BINDINGS.invented,
      ...changes,
    };
    const packer = new Packer(new Draft(evidence.table, new Cast(universe, random)), subjects.map(copy), rules);
    packer.pack(switches, random);
    return packer;
  };
  const best = (universe: Universe): Packer => {
    const singles = pack(universe, {});
    const grouping = thrifty ? groupingFor(singles) : undefined;
    return grouping ? pack(universe, { grouping }) : singles;
  };
  const queries: Query[] = [];
  while (queries.length < allowance.queries && steps > 0) {
    const packer =
      firstFilled(settings.universes, best) ??
      firstFilled(queries.length > 0 ? [] : settings.universes, (universe) => pack(universe, LAST_RESORT));
    if (!packer) break;
    subjects = packer.subjects;
    queries.push(packer.draft.query());
    steps -= packer.draft.plan.length;
  }
  return queries;
}

function firstFilled(universes: readonly Universe[], pack: (universe: Universe) => Packer): Packer | undefined {
  for (const universe of universes) {
    const packer = pack(universe);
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
