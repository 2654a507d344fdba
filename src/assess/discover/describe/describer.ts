/**
 * From moves to capabilities, the largest effect first. A group of moves is one capability if a single precondition
 * holds before all of them and allows no miss. If not, it gains a parameter or is split into variants, such as one for
 * each direction. A capability also takes in the smaller moves that can be read as its effect with a part that already
 * held, as far as it then allows no miss. Nothing is patched: all of it is worked out again after each answer.
 */
import { literalHolds } from "../../../lifted/formula.js";
import { UNBOUND } from "../../../lifted/problem-instance.js";
import { alignments } from "../schema.js";
import type { Move, Transitions } from "../transitions.js";
import { Conditions, type Fit } from "./conditions.js";
import type { Example, Hypothesis } from "./generalise.js";
import { type Group, Groups } from "./groups.js";
import { Language } from "./language.js";
import { sameButForNames } from "./renaming.js";

/** A group that needs more variants than this is left without a precondition that fits. */
const MAX_VARIANTS = 12;
/** Of the parameters that several objects could fill. */
const MAX_NEEDED = 3;
/** What a variant counts for, beside its literals, when explanations are compared. */
const VARIANT_COST = 1;

/** A miss that no precondition was found to tell from a move that was made. */
export interface Clash {
  readonly taken: Example;
  readonly missed: Example;
  /** There is none: the two are the same step, but for the objects' names. Otherwise the search may be at fault. */
  readonly certain?: true;
}

export interface Description {
  readonly hypothesis: Hypothesis;
  readonly clash?: Clash;
  /** Found only by trying so many preconditions that it may fit by luck. */
  readonly guessed?: true;
}

export class Describer {
  readonly language: Language;
  readonly groups: Groups;
  /** The misses that a group's plain precondition allowed. Much rests on each. */
  surprises: Move[] = [];
  private readonly conditions = new Map<Group, Conditions>();

  constructor(
    private readonly transitions: Transitions,
    /** The agent may miss any step by chance, so a miss calls for no explanation. */
    readonly fallible = false,
  ) {
    this.language = new Language(transitions.vocabulary);
    this.groups = new Groups(transitions.vocabulary);
  }

  describe(): Description[] {
    const { transitions, groups } = this;
    const pending = new Set(transitions.taken.keys());
    for (const move of pending) groups.add(move);
    for (const conditions of this.conditions.values()) conditions.age();
    this.surprises = [];
    const order = groups.all.toSorted((a, b) => b.effect.length - a.effect.length || b.core - a.core);
    const descriptions = order.flatMap((group, at) => {
      const own = group.moves.filter((move) => pending.has(move));
      if (own.length === 0) return [];
      // Only misses could show that a join is wrong.
      if (this.fallible) return [{ hypothesis: this.conditionsOf(group).plain(own) }];
      const partial = order.slice(at + 1).flatMap((other) => this.partial(group, other, pending));
      const variants = this.variants(this.conditionsOf(group), own, partial);
      for (const { hypothesis } of variants) for (const { move } of hypothesis.examples) pending.delete(move);
      return variants;
    });
    return descriptions.sort((a, b) => a.hypothesis.group.id - b.hypothesis.group.id);
  }

  /** The moves of a group that may be the host's effect with a part that already held, or with equal arguments. */
  private partial(host: Group, group: Group, pending: ReadonlySet<Move>): Move[] {
    const readable = (): Move[] =>
      group.moves.filter((move) => pending.has(move) && this.groups.argsFor(host, move).length > 0);
    const shown = alignments(host, group.moves[0]);
    if (shown.length === 0) return [];
    // Any walk is also "walk, and stop being next to the monster". But the exception should not swallow the rule.
    if (shown.some((args) => !args.includes(UNBOUND)) || group.moves.length <= 3 * host.moves.length) return readable();
    const conditions = this.conditionsOf(group);
    return conditions.allowed(conditions.plain(group.moves)).length > 0 ? readable() : [];
  }

  private variants(conditions: Conditions, own: readonly Move[], partial: readonly Move[]): Description[] {
    const whole = conditions.plain([...own, ...partial]);
    if (conditions.allowed(whole).length === 0) return [{ hypothesis: whole }];
    const hypothesis = conditions.plain(own);
    const misses = conditions.allowed(hypothesis);
    if (misses.length === 0) return [{ hypothesis: conditions.fit(own, partial, 0)?.hypothesis ?? hypothesis }];
    const repeated = hypothesis.examples.find(({ move }) => this.transitions.missed.has(move));
    if (repeated) return [{ hypothesis, clash: { taken: repeated, missed: repeated, certain: true } }];
    this.surprises.push(...misses.map(({ move }) => move));
    for (const missed of misses) {
      const taken = hypothesis.examples.find((one) => sameButForNames(one, missed, hypothesis.core));
      if (taken) return [{ hypothesis, clash: { taken, missed, certain: true } }];
    }
    const single = conditions.fit(own, partial, MAX_NEEDED);
    const parts = split(conditions, own, partial, 0, single ? costOf([single]) : Infinity) ?? (single && [single]);
    if (parts) return parts.map((part) => ({ hypothesis: part.hypothesis }));
    const guesses = split(conditions, own, partial, MAX_NEEDED, Infinity);
    if (guesses) return guesses.map((part) => ({ hypothesis: part.hypothesis, guessed: true }));
    return [{ hypothesis, clash: { taken: this.nearest(hypothesis, misses[0]), missed: misses[0] } }];
  }

  /** The example most like a miss. */
  private nearest({ types, examples }: Hypothesis, miss: Example): Example {
    const met = this.language.conditions(types).filter((one) => literalHolds(one, miss.state, miss.args));
    const shared = examples.map(({ state, args }) => met.filter((one) => literalHolds(one, state, args)).length);
    return examples[shared.indexOf(Math.max(...shared))];
  }

  private conditionsOf(group: Group): Conditions {
    const conditions =
      this.conditions.get(group) ?? new Conditions(group, this.groups, this.language, this.transitions.missed);
    this.conditions.set(group, conditions);
    return conditions;
  }
}

/** Variants that cover the `own` moves, one after the other, if some cost less than `limit`. */
function split(
  conditions: Conditions,
  own: readonly Move[],
  partial: readonly Move[],
  variables: number,
  limit: number,
): Fit[] | undefined {
  const parts: Fit[] = [];
  const covered = new Set<Move>();
  const open = (moves: readonly Move[]): Move[] => moves.filter((move) => !covered.has(move));
  for (let left = own; left.length > 0; left = open(own)) {
    const part =
      (parts.length > 0 ? conditions.fit(left, open(partial), 0) : undefined) ??
      conditions.fit(left.slice(0, 1), left.slice(1), variables);
    if (!part || parts.push(part) > MAX_VARIANTS || costOf(parts) >= limit) return undefined;
    for (const { move } of part.hypothesis.examples) covered.add(move);
  }
  return parts;
}

function costOf(parts: readonly Fit[]): number {
  return parts.reduce((sum, { size }) => sum + size + VARIANT_COST, 0);
}
