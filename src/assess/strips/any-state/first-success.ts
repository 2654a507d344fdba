/**
 * The search for a state in which an action works, after it has failed with every atom true. It is a greedy cover:
 * each attempt takes the equal arguments and the atoms that satisfy the most of the preconditions which would explain
 * every failure so far.
 */
import type { Problem } from "../../../core/domain.js";
import { pick, type Random, seeded, shuffled } from "../../../core/random.js";
import type { PredictedPrecondition } from "../../../evidence/strips/prior.js";
import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import { type Bit, candidateOf, literalFor, type Pattern, signOf } from "../../../lifted/candidates.js";
import { type Choice, Cover, type Objective } from "./search/cover.js";
import { broadDistribution, informedDistribution } from "./search/distributions.js";
import { Hints } from "./search/hints.js";
import { type Hypothesis, RejectionSampler, type Sample } from "./search/hypotheses.js";
import { guessFrom } from "./search/problem-states.js";
import { Urn } from "./search/urn.js";

/** The informed distribution weighs as much as the broad one after `even` failures, and nothing after `last`. */
const INFORMED = { even: 60, last: 100, wanted: 400, draws: 4000 };
/** The broad one starts after `first` failures. Its sample and its draws grow by so many with each failure. */
const BROAD = { first: 8, wanted: 30, most: 1500, draws: 1000 };
/**
 * A false atom may be required against the prior, and after a success it is one more suspect to clear. So a short search
 * keeps to few. These are the hazards of a false predicate and atom, the most that all of either may have together, and
 * the failures that halve them.
 */
const FALSE = { predicate: 0.45, atom: 0.02, all: 8, halved: 12 };
/** A predicate's atoms are all true or all false: in every attempt at first, and then in every other one. */
const WHOLE = { only: 12, until: 50 };
/** Up to this many failures, similar actions are copied. From the next number on, the problems' states have turns. */
const [COPIES, FIRST_GUESS] = [3, 6];
const EARLY_GUESSES = 20;
/** How many ways to repeat arguments are weighed against distinct ones. */
const PATTERNS = 3;
const ANOTHER_HYPOTHESIS = 0.5;
/** A success with arguments that need not be equal takes more queries to sort out. That matters in a short search. */
const NEEDLESS_EQUALITY = { discount: 0.7, until: 20 };
/** The local search starts so many times, until the sample has grown too large for that. */
const RESTARTS = { count: 4, until: 24 };
const RANDOM_DRAWS = 8;
const NOTHING: ReadonlySet<number> = new Set();

const broadSamplers = new WeakMap<VersionSpace, { open: number; sampler: RejectionSampler }>();

/** It is kept between attempts, since after hundreds of failures only a few draws in a hundred explain them all. */
function broadSampler(space: VersionSpace): RejectionSampler {
  const { open } = space.preconditions;
  const known = broadSamplers.get(space);
  if (known?.open === open) return known.sampler;
  const sampler = new RejectionSampler(space, broadDistribution(space), seeded(space.action.name));
  broadSamplers.set(space, { open, sampler });
  return sampler;
}

export class FirstSuccessSearch implements Objective {
  readonly samples: Sample[] = [];
  private readonly hints: Hints;
  /** The failures that count against the search. */
  private readonly failures: number;
  private readonly timesFalse = new Map<string, number>();
  private readonly choices = new Map<Pattern, Choice | undefined>();

  constructor(
    private readonly space: VersionSpace,
    chances: Float64Array,
    private readonly problems: readonly Problem[],
    private readonly random: Random,
  ) {
    const failures = Math.max(1, space.failures - space.tracedFailures);
    this.failures = failures;
    this.hints = new Hints(space, problems);
    for (const { suspects } of space.preconditions.clauses.slice(0, WHOLE.only)) {
      const lacking = suspects.filter(signOf).map((literal) => space.candidates.atoms[candidateOf(literal)][0]);
      for (const name of new Set(lacking)) this.timesFalse.set(name, (this.timesFalse.get(name) ?? 0) + 1);
    }
    if (failures <= INFORMED.last) {
      const sampler = new RejectionSampler(space, informedDistribution(space, chances, this.hints, failures), random);
      this.samples.push(sampler.sample(INFORMED.wanted, INFORMED.draws, (INFORMED.even / failures) ** 2));
    }
    if (failures >= BROAD.first) {
      const wanted = Math.min(BROAD.most, BROAD.wanted * failures);
      this.samples.push(broadSampler(space).sample(wanted, BROAD.draws * failures, 1));
    }
  }

  /**
   * States to try before the cover's own. At first they follow the actions that have run. A problem's states have a turn
   * after 6, 10, 15, 21 failures and so on, the initial state first. They have more if they tell which of a
   * predicate's constants are true together.
   */
  guesses(): PredictedPrecondition[] {
    const { problems, space, hints, failures, random } = this;
    const single = failures < EARLY_GUESSES ? hints.oneAtomTrue() : [];
    if (failures <= single.length) return single;
    const isTriangular = Number.isInteger(Math.sqrt(8 * failures + 1));
    const isEarly = hints.hasSplitConstants && failures % 2 === 0 && failures < EARLY_GUESSES;
    if (problems.length > 0 && (isEarly || (isTriangular && failures >= FIRST_GUESS)))
      return [guessFrom(pick(random, problems), failures !== FIRST_GUESS, space, hints, random)];
    return failures <= COPIES ? hints.likeSimilarActions() : [];
  }

  /** Arguments that are equal where the best state wants them to be. */
  bestArguments(): readonly string[] {
    const { distinct } = this.space.candidates;
    if (distinct.violated.length === 0) return distinct.args;
    const discount = this.failures < NEEDLESS_EQUALITY.until ? NEEDLESS_EQUALITY.discount : 1;
    let [best, most] = [distinct, 0];
    for (const pattern of [distinct, ...Array.from({ length: PATTERNS }, () => this.likelyPattern())]) {
      const merges = pattern.args.filter((arg, at) => arg !== distinct.args[at]).length;
      const score = (this.choice(pattern)?.score ?? 0) * discount ** merges;
      if (score > most) [best, most] = [pattern, score];
    }
    return best.args;
  }

  /** For when the best ones have no objects or no new state. */
  anyArguments(): readonly string[] {
    const { space, random } = this;
    const chance = random() ** 2;
    return space.aliasing(space.candidates.distinct.violated.filter(() => random() < chance)).args;
  }

  /** The restricted candidates, the likeliest to be required first. */
  wanted(): number[] {
    const { restricted } = this.space.candidates;
    if (restricted.length === 0) return [];
    const literals = new Set(restricted.map((candidate) => literalFor(candidate, 1)));
    const drawn = Array.from({ length: RANDOM_DRAWS }, () => this.draw()).flat();
    const likely = drawn.filter((literal) => literals.has(literal)).map(candidateOf);
    return [...new Set([...likely, ...shuffled(this.random, restricted)])];
  }

  /** A value for each group of the pattern, in a state not known to fail. The `barred` groups stay false. */
  values(pattern: Pattern, barred: readonly number[]): Int8Array | undefined {
    const choice = barred.length > 0 ? this.climb(pattern, new Set(barred)) : this.choice(pattern);
    return choice?.values ?? this.untried(pattern, barred);
  }

  hazard(predicate: string, atoms: number): number {
    const { space, hints, failures } = this;
    const [predicates, all] = [space.vocabulary.predicates.length, space.candidates.count];
    const required = hints.isOnlyForbidden(predicate) ? 0 : Math.min(FALSE.predicate, FALSE.all / predicates);
    // The more often it was false in vain, the likelier that it is required.
    const doubt = 1 + (this.timesFalse.get(predicate) ?? 0);
    return (doubt * required + atoms * Math.min(FALSE.atom, FALSE.all / all)) / (1 + (failures / FALSE.halved) ** 2);
  }

  splits(predicate: string): boolean {
    const { hints, failures } = this;
    return (
      failures >= WHOLE.until || (failures >= WHOLE.only && failures % 2 === 0) || hints.bothSigns(predicate) > 0.4
    );
  }

  /** A hypothesis, by its weight. */
  private draw(): Hypothesis {
    const { samples, random } = this;
    const urn = Urn.of(samples.map(({ hypotheses, weight }) => hypotheses.length * weight));
    return urn.total > 0 ? pick(random, samples[urn.draw(random)].hypotheses) : [];
  }

  /** With the equalities of a few hypotheses at once, since one attempt may cover them all. */
  private likelyPattern(): Pattern {
    const { space, random } = this;
    const literals = [...this.draw()];
    while (random() < ANOTHER_HYPOTHESIS) literals.push(...this.draw());
    return space.candidates.pattern(space.aliasing(literals).args);
  }

  private choice(pattern: Pattern): Choice | undefined {
    if (!this.choices.has(pattern)) this.choices.set(pattern, this.climb(pattern, NOTHING));
    return this.choices.get(pattern);
  }

  private climb(pattern: Pattern, barred: ReadonlySet<number>): Choice | undefined {
    const cover = new Cover(this.space.candidates, pattern, this, barred);
    let best: Choice | undefined;
    for (let climbs = this.failures < RESTARTS.until ? RESTARTS.count : 1; climbs > 0; climbs--) {
      const choice = cover.climb(this.random);
      if (choice && choice.score > (best?.score ?? 0) && this.isNew(pattern, choice.values)) best = choice;
    }
    return best;
  }

  /** A random state, or else counts down from "all true": one of `failures + 1` states is new, unless there are no more. */
  private untried(pattern: Pattern, barred: readonly number[]): Int8Array | undefined {
    const { space, random } = this;
    const density = random();
    const free = [...pattern.groups.keys()].filter((group) => !barred.includes(group));
    const states = Math.min(space.failures + 1, 2 ** free.length);
    for (let state = -RANDOM_DRAWS; state < states; state++) {
      const isTrue = (at: number): boolean => (state < 0 ? random() < density : at > 30 || !((state >> at) & 1));
      const values = new Int8Array(pattern.groups.length);
      for (const [at, group] of free.entries()) values[group] = Number(isTrue(at));
      if (this.isNew(pattern, values)) return values;
    }
    return undefined;
  }

  private isNew(pattern: Pattern, values: Int8Array): boolean {
    const { space } = this;
    return !space.preconditions.mustFail([...space.violations(pattern, (group) => values[group] as Bit)]);
  }
}
