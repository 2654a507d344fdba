/** The experiments that an action still needs once it has succeeded. */
import type { Aliasing } from "../../../core/aliasing.js";
import { EQUALS } from "../../../core/atom.js";
import type { Belief } from "../../../evidence/strips/belief.js";
import {
  neverRuns,
  openInequalities,
  openReAdds,
  requiredAtoms,
  undecided,
  usualAliasing,
} from "../../../evidence/strips/equal-arguments.js";
import { OPEN } from "../../../evidence/strips/preconditions.js";
import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import { type Bit, type Pattern, violatedBy } from "../../../lifted/candidates.js";
import type { Grouping } from "./trial.js";

export interface Experiment {
  /**
   * `flip`: set atoms against their possible preconditions. `observe`: show an unknown effect.
   * `merge`: make two terms equal. `split`: part terms that have always been equal.
   * `re-add`: make a required atom a deleted one, to see whether it is added back.
   */
  readonly kind: "flip" | "observe" | "merge" | "split" | "re-add";
  readonly aliasing: Aliasing;
  readonly pattern: Pattern;
  /** Candidates that must be true. */
  readonly hold: readonly number[];
}

const agendas = new WeakMap<VersionSpace, { revision: number; experiments: Experiment[] }>();

export function agendaOf(space: VersionSpace): readonly Experiment[] {
  const cached = agendas.get(space);
  if (cached?.revision === space.revision) return cached.experiments;
  const experiments = listExperiments(space);
  agendas.set(space, { revision: space.revision, experiments });
  return experiments;
}

function listExperiments(space: VersionSpace): Experiment[] {
  const { candidates, preconditions, effects } = space;
  const base = usualAliasing(space);
  const of = (kind: Experiment["kind"], aliasing: Aliasing, hold: number[] = []): Experiment => ({
    kind,
    aliasing,
    pattern: candidates.pattern(aliasing.args),
    hold,
  });
  const safeUnknown = (group: readonly number[], value: Bit): boolean =>
    effects.outcome(group, value) === undefined && !group.some((one) => space.mayRequire(violatedBy(one, value)));
  const pattern = candidates.pattern(base.args);
  const unseen = space
    .relevant(pattern)
    .some((at) => safeUnknown(pattern.groups[at], 0) || safeUnknown(pattern.groups[at], 1));
  return [
    ...splits(space, base).map((aliasing) => of("split", aliasing)),
    ...openReAdds(space, base, requiredAtoms(space)).map((one) => of("re-add", one.aliasing, [one.candidate])),
    ...openInequalities(space, base).map(({ aliasing }) => of("merge", aliasing)),
    ...(preconditions.status.subarray(0, 2 * candidates.count).includes(OPEN) ? [of("flip", base)] : []),
    ...(unseen ? [of("observe", base)] : []),
  ];
}

/** Ways to undo the equalities that held in every success: all of them, or those between one or two terms and the rest. */
function splits(space: VersionSpace, base: Aliasing): Aliasing[] {
  const { candidates, preconditions } = space;
  const held = candidates.distinct.violated.filter((literal) => space.mayRequire(literal));
  if (!held.some((literal) => preconditions.status[literal] === OPEN)) return [];
  const pairs = held.map((literal) => candidates.literal(literal).atom.slice(1));
  const parts = [...[...new Set(pairs.flat())].map((term) => [term]), ...pairs];
  const parted = parts.map((part) =>
    space.aliasing(held.filter((_, at) => part.includes(pairs[at][0]) === part.includes(pairs[at][1]))),
  );
  return [space.aliasing(preconditions.proved), ...parted].filter(({ args }) => args.join() !== base.args.join());
}

/** The summed hazard of the equalities and inequalities that a pattern violates. */
export function patternHazard(pattern: Pattern, { hazards }: Belief): number {
  const { violated } = pattern;
  let sum = 0;
  for (let at = 0; at < violated.length; at++) sum += hazards[violated[at]];
  return sum;
}

/** One experiment that also does as many of `others` as the grouping allows, and those it took in. */
export function widen(
  first: Experiment,
  others: readonly Experiment[],
  belief: Belief,
  { threshold, limit }: Grouping,
): { experiment: Experiment; covered: Experiment[] } {
  const { space, hazards } = belief;
  let experiment = first;
  const covered = [first];
  const names = space.candidates.distinct.args;
  for (const other of others) {
    if (other === first || (other.kind !== "merge" && other.kind !== "re-add")) continue;
    const aliasing = experiment.aliasing.unify([EQUALS, ...names], [EQUALS, ...other.aliasing.args]);
    if (!aliasing) continue;
    const pattern = space.candidates.pattern(aliasing.args);
    const hold = [...experiment.hold, ...other.hold];
    const violated = pattern.violated.filter((literal) => hazards[literal] > 0);
    const light = violated.every((literal) => hazards[literal] < threshold) && patternHazard(pattern, belief) <= limit;
    if (!light || belief.mustFail(violated) || neverRuns(space, pattern)) continue;
    if (!hold.every((candidate) => undecided(space, candidate, aliasing))) continue;
    experiment = { ...experiment, aliasing, pattern, hold };
    covered.push(other);
  }
  return { experiment, covered };
}
