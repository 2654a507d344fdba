/**
 * Which step is likeliest to be an action's first success. The prior alone would choose whichever has the most true
 * atoms, and then its like again and again, since a failure that lacks many atoms says little against any one of them.
 * So a literal counts for less with each failure in which it held, much as in Winnow (Littlestone, 1988), and a step is
 * judged by the weight of its true atoms, against that of the best step that failed.
 */
import { atomKey } from "../../../core/atom.js";
import { hazardOf } from "../../../evidence/strips/belief.js";
import { ADD } from "../../../evidence/strips/effects.js";
import { StructuralPrior } from "../../../evidence/strips/prior.js";
import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import { candidateOf, literalFor, signOf } from "../../../lifted/candidates.js";

/** How many times as much an atom counts if it is among the `Clues`, or relates several objects. */
const WEIGHT = { unused: 8, familiar: 2.5, relation: 2 };
/** The least weight of two arguments being different. */
const DISTINCT = 0.5;
/** In log odds: against any step, against one with an argument of which nothing is true, and for twice the weight. */
const ODDS = { usual: 1, unmentioned: 2, doubled: 3 };

/** What the actions that have run suggest about the others. */
export interface Clues {
  /** Predicates that one of them adds, and none may require. They are likely to be there for another action. */
  readonly unused: ReadonlySet<string>;
  /** The atoms that one of them adds or may require, by `atomKey`. */
  readonly familiar: ReadonlySet<string>;
}

export function cluesFrom(spaces: Iterable<VersionSpace>): Clues {
  const [added, required, familiar] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const space of spaces) {
    const { atoms, count } = space.candidates;
    for (let candidate = 0; candidate < count && space.successes > 0; candidate++) {
      const isAdded = space.effects.modes[candidate] === ADD;
      const isRequired = space.mayRequire(literalFor(candidate, 1));
      if (isAdded) added.add(atoms[candidate][0]);
      if (isRequired) required.add(atoms[candidate][0]);
      if (isAdded || isRequired) familiar.add(factsOf(space).keys[candidate]);
    }
  }
  return { unused: new Set([...added].filter((name) => !required.has(name))), familiar };
}

/** What no answer changes. */
interface Facts {
  readonly keys: readonly string[];
  /** For each parameter that some atom names, those atoms. */
  readonly mentions: readonly (readonly number[])[];
  /** The prior that knows no other action. */
  unaided?: Float64Array;
}

const known = new WeakMap<VersionSpace, Facts>();

function factsOf(space: VersionSpace): Facts {
  let facts = known.get(space);
  if (!facts) {
    const atoms = space.candidates.atoms.slice(0, space.candidates.count);
    const mentions = space.action.parameters.map(({ name }) =>
      [...atoms.keys()].filter((at) => atoms[at].includes(name)),
    );
    facts = { keys: atoms.map(atomKey), mentions: mentions.filter(({ length }) => length > 0) };
    known.set(space, facts);
  }
  return facts;
}

function unaidedChances(space: VersionSpace): Float64Array {
  const prior = new StructuralPrior({ vocabulary: space.vocabulary, spaces: new Map([[space.action.name, space]]) });
  prior.update();
  return prior.chances(space);
}

function weightsOf(space: VersionSpace, chances: Float64Array, { unused, familiar }: Clues): Float64Array {
  const { atoms, count } = space.candidates;
  const facts = factsOf(space);
  facts.unaided ??= unaidedChances(space);
  const { keys, unaided } = facts;
  return chances.map((chance, literal) => {
    if (chance === 0) return 0;
    // That the other actions do without an atom is no reason to think that this one does.
    const hazard = hazardOf(Math.max(chance, unaided[literal]));
    const candidate = candidateOf(literal);
    if (candidate >= count) return signOf(literal) ? hazard : Math.max(DISTINCT, hazard);
    if (signOf(literal) === 0) return hazard;
    return (
      hazard *
      (unused.has(atoms[candidate][0]) ? WEIGHT.unused : 1) *
      (familiar.has(keys[candidate]) ? WEIGHT.familiar : 1) *
      (atoms[candidate].length > 2 ? WEIGHT.relation : 1)
    );
  });
}

export class FirstSuccess {
  /** What each literal adds to the log odds against a step that violates it. */
  readonly hazards: Float64Array;
  /** The log odds against a step that violates none. */
  readonly base: number;
  private readonly mentions: Facts["mentions"];

  /** Each of `failures` is the literals that a failed step violated. */
  constructor(space: VersionSpace, chances: Float64Array, failures: readonly (readonly number[])[], clues: Clues) {
    const held = new Int32Array(chances.length).fill(failures.length);
    for (const violated of failures) for (const literal of violated) held[literal]--;
    const weights = weightsOf(space, chances, clues).map((weight, literal) => weight / (1 + held[literal]));
    const asAtom = weights.map((weight, literal) =>
      signOf(literal) === 1 && candidateOf(literal) < space.candidates.count && weight < Infinity ? weight : 0,
    );
    const total = asAtom.reduce((sum, weight) => sum + weight, 0);
    let best = failures.length > 0 ? total / 1000 : total / 2;
    for (const violated of failures)
      best = Math.max(
        best,
        violated.reduce((left, literal) => left - asAtom[literal], total),
      );
    const scale = ODDS.doubled / (best || 1);
    this.hazards = weights.map((weight) => weight * scale);
    this.base = ODDS.usual + Math.log(1 + failures.length) - scale * (total - best);
    this.mentions = factsOf(space).mentions;
  }

  /** A step's hazard, which is at least `sum`: that of `base` and its violated literals. `holds` takes a candidate. */
  hazard(sum: number, holds: (candidate: number) => boolean): number {
    let odds = sum;
    for (const candidates of this.mentions) if (!candidates.some(holds)) odds += ODDS.unmentioned;
    return Math.max(odds, 0) + Math.log1p(Math.exp(-Math.abs(odds)));
  }
}
