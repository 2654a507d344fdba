/** What the actions that have succeeded, and the problems, suggest about one that has not. None of it is evidence. */
import { atomKey, EQUALS, isVariable } from "../../../../core/atom.js";
import type { Problem } from "../../../../core/domain.js";
import { ADD, DELETE } from "../../../../evidence/strips/effects.js";
import type { PredictedPrecondition } from "../../../../evidence/strips/prior.js";
import type { VersionSpace } from "../../../../evidence/strips/version-space.js";
import { candidateOf, literalFor, signOf } from "../../../../lifted/candidates.js";

/** The chance of a required equality before any action has shown one, and how many actions that guess weighs. */
const EQUALITY = { rate: 0.02, weight: 4 };
/** Likewise that a forbidden predicate is also required. Atoms over constants alone are more like separate flags. */
const BOTH_SIGNS = { rate: 0.2, overConstants: 0.7, weight: 1.5 };
/** A negative condition is mostly on a predicate that changes. One with no atom in a problem must, to be of any use. */
const CHANGING = 2;
/** Actions often split one task into cases, so that one forbids the very atom that another requires. */
const OTHER_CASE = 2;
const SAME_EQUALITY = 10;
/** More atoms than this are not tried one by one. */
const MOST_SPLIT = 64;
/** Similar actions have more than this share of their parameters in common. So many of them are copied. */
const [SIMILAR, MOST_SIMILAR] = [0.5, 3];

/** What one action is known to do. */
interface Summary {
  readonly space: VersionSpace;
  readonly revision: number;
  readonly changed: ReadonlySet<string>;
  readonly required: ReadonlySet<string>;
  readonly forbidden: ReadonlySet<string>;
  /** The atoms that it requires, as text. */
  readonly atoms: readonly string[];
  /** Its equalities, and the predicates that it forbids, or just their atoms if it requires others. */
  readonly obstacles: readonly string[];
}

const summaries = new WeakMap<VersionSpace, Summary>();
const initialPredicates = new WeakMap<Problem, ReadonlySet<string>>();

function summaryOf(space: VersionSpace): Summary {
  const { revision, candidates, effects, preconditions } = space;
  const known = summaries.get(space);
  if (known?.revision === revision) return known;
  const changed = new Set<string>();
  effects.modes.forEach((mode, candidate) => {
    if (mode === ADD || mode === DELETE) changed.add(candidates.atoms[candidate][0]);
  });
  const [negative, positive] = [0, 1].map((sign) =>
    preconditions.proved.filter((one) => signOf(one) === sign).map((one) => candidates.atoms[candidateOf(one)]),
  );
  const [forbidden, required] = [negative, positive].map((atoms) => new Set(atoms.map(([predicate]) => predicate)));
  const obstacles = [
    ...negative.flatMap((atom) => (atom[0] === EQUALS ? [] : required.has(atom[0]) ? atomKey(atom) : atom[0])),
    ...positive.filter(([predicate]) => predicate === EQUALS).map(atomKey),
  ].sort();
  const summary = { space, revision, changed, required, forbidden, atoms: positive.map(atomKey), obstacles };
  summaries.set(space, summary);
  return summary;
}

function predicatesIn(problem: Problem): ReadonlySet<string> {
  const predicates = initialPredicates.get(problem) ?? new Set(problem.init.map(([predicate]) => predicate));
  initialPredicates.set(problem, predicates);
  return predicates;
}

export class Hints {
  /** The chance that an action requires an equality. */
  readonly equalities: number;
  private readonly known: readonly Summary[];
  private readonly changed = new Set<string>();
  private readonly requiredAtoms = new Set<string>();
  private readonly required = new Set<string>();
  /** By predicate: how many actions forbid it, and how many of those require it too. */
  private readonly forbidders = new Map<string, { all: number; both: number }>();
  private readonly initial: readonly ReadonlySet<string>[];
  /** The predicates of which some candidate of the action names a parameter. */
  private readonly lifted: ReadonlySet<string>;

  constructor(
    private readonly space: VersionSpace,
    problems: readonly Problem[],
  ) {
    this.known = [...space.peers()].filter(({ successes }) => successes > 0).map(summaryOf);
    for (const { changed, required, forbidden, atoms } of this.known) {
      for (const predicate of changed) this.changed.add(predicate);
      for (const predicate of required) this.required.add(predicate);
      for (const atom of atoms) this.requiredAtoms.add(atom);
      for (const predicate of forbidden) {
        const { all = 0, both = 0 } = this.forbidders.get(predicate) ?? {};
        this.forbidders.set(predicate, { all: all + 1, both: both + Number(required.has(predicate)) });
      }
    }
    const equating = this.known.filter(({ required }) => required.has(EQUALS)).length;
    this.equalities = (equating + EQUALITY.rate * EQUALITY.weight) / (this.known.length + EQUALITY.weight);
    this.initial = problems.map(predicatesIn);
    this.lifted = new Set(space.candidates.atoms.filter((atom) => atom.some(isVariable)).map(([name]) => name));
  }

  /** How much likelier a literal is than the prior says. The fewer its arguments, the likelier an atom is forbidden. */
  factor(literal: number): number {
    const atom = this.space.candidates.atoms[candidateOf(literal)];
    const [predicate] = atom;
    if (this.space.isEquality(literal)) return this.requiredAtoms.has(atomKey(atom)) ? SAME_EQUALITY : 1;
    if (predicate === EQUALS || signOf(literal) === 1) return 1;
    const changes = this.changed.has(predicate) || this.initial.some((predicates) => !predicates.has(predicate));
    const otherCase = changes && this.requiredAtoms.has(atomKey(atom));
    return ((changes ? CHANGING : 1) * (otherCase ? OTHER_CASE : 1)) / atom.length;
  }

  /** Whether the action has several atoms of some changing predicate, all over constants. */
  get hasSplitConstants(): boolean {
    const { atoms, shared } = this.space.candidates;
    const names = shared.map((one) => atoms[one][0]).filter((name) => !this.lifted.has(name) && this.changed.has(name));
    return new Set(names).size < names.length;
  }

  changes(predicate: string): boolean {
    return this.changed.has(predicate);
  }

  isOnlyForbidden(predicate: string): boolean {
    return this.forbidders.has(predicate) && !this.required.has(predicate);
  }

  /** The chance that the action may require an atom of this predicate if it forbids another. */
  bothSigns(predicate: string): number {
    const { all = 0, both = 0 } = this.forbidders.get(predicate) ?? {};
    const guess = this.lifted.has(predicate) ? BOTH_SIGNS.rate : BOTH_SIGNS.overConstants;
    return (both + guess * BOTH_SIGNS.weight) / (all + BOTH_SIGNS.weight);
  }

  /**
   * Where an action required one atom of a predicate over constants and forbade another, each state with just one of
   * them true: first those that no action required. It suits any action that needs one, whichever it forbids.
   */
  oneAtomTrue(): PredictedPrecondition[] {
    const { atoms, count, shared } = this.space.candidates;
    const isSplit = (one: number): boolean =>
      !this.lifted.has(atoms[one][0]) && (this.forbidders.get(atoms[one][0])?.both ?? 0) > 0;
    const split = shared.filter(isSplit);
    if (split.length > MOST_SPLIT) return [];
    const forbidden = [...atoms.keys()].filter((one) => one < count && this.isOnlyForbidden(atoms[one][0]));
    const isTaken = (one: number): number => Number(this.requiredAtoms.has(atomKey(atoms[one])));
    return split
      .toSorted((a, b) => isTaken(a) - isTaken(b))
      .map((chosen) => {
        const others = split.filter((one) => one !== chosen && atoms[one][0] === atoms[chosen][0]);
        return { literals: [...forbidden, ...others].map((one) => literalFor(one, 0)), rest: 1, effects: [] };
      });
  }

  /** The states that suit the actions with much the same parameters: the most alike first, and then the nearest in the file. */
  likeSimilarActions(): PredictedPrecondition[] {
    const { action, candidates, vocabulary } = this.space;
    const own = action.parameters;
    const similar = this.known.flatMap(({ space: { action: other }, obstacles }) => {
      const common = other.parameters.filter(({ name, type }) =>
        own.some((one) => one.name === name && one.type === type),
      );
      const likeness = common.length / Math.max(1, own.length, other.parameters.length);
      if (obstacles.length === 0 || likeness <= SIMILAR) return [];
      const distance = Math.abs(vocabulary.actions.indexOf(other) - vocabulary.actions.indexOf(action));
      return { obstacles, likeness, distance };
    });
    similar.sort((a, b) => b.likeness - a.likeness || a.distance - b.distance);
    const distinct = new Map(similar.map(({ obstacles }) => [obstacles.join(), obstacles]));
    return [...distinct.values()].slice(0, MOST_SIMILAR).map((obstacles) => {
      const literals = candidates.atoms.flatMap((atom, candidate) =>
        obstacles.includes(atom[0]) || obstacles.includes(atomKey(atom))
          ? literalFor(candidate, Number(atom[0] === EQUALS))
          : [],
      );
      return { literals, rest: 1, effects: [] };
    });
  }
}
