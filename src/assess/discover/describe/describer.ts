/**
 * From moves to capabilities. A group of moves is one capability if a single precondition holds before all of them
 * and allows no miss. If not, it gains a parameter or is split into variants, such as one for each direction. Groups
 * are joined where one's changes are the other's effect with a part that already held. Nothing is patched: all of
 * it is worked out again after each answer, and only remembered to save time.
 */
import { literalHolds } from "../../../lifted/formula.js";
import { type Binding, UNBOUND } from "../../../lifted/problem-instance.js";
import { alignments, type Grounding } from "../schema.js";
import type { Move, Transitions } from "../transitions.js";
import { agree, type Example, generalise, type Hypothesis } from "./generalise.js";
import { type Group, Groups } from "./groups.js";
import { Language } from "./language.js";
import { byLiteral, type Narrowing, strangers } from "./narrowing.js";
import { withDeterminate, withNeeded } from "./parameters.js";
import { sameButForNames } from "./renaming.js";

/** A group that needs more variants than this is left without a precondition that fits. */
const MAX_VARIANTS = 12;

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

type Feature = { readonly weight: number; readonly test: (grounding: Grounding) => boolean };

export class Describer {
  readonly language: Language;
  readonly groups: Groups;
  /** The misses that a group's plain precondition allowed. Much rests on each. */
  surprises: Move[] = [];
  private memory = new Map<string, Hypothesis | undefined>();
  private earlier = this.memory;

  constructor(private readonly transitions: Transitions) {
    this.language = new Language(transitions.vocabulary);
    this.groups = new Groups(transitions.vocabulary);
  }

  describe(): Description[] {
    for (const move of this.transitions.taken.keys()) this.groups.add(move);
    [this.earlier, this.memory, this.surprises] = [this.memory, new Map(), []];
    const hosts = new Map<Group, readonly Move[]>();
    for (const group of this.groups.all.toSorted((a, b) => b.effect.length - a.effect.length)) {
      const joins = ([host, moves]: [Group, readonly Move[]]): boolean =>
        group.moves.every((move) => this.groups.argsFor(host, move).length > 0) &&
        // Any walk is also "walk, and stop being next to the monster". But the exception should not swallow the rule.
        (showsAll(host, group.moves[0]) ||
          group.moves.length <= 3 * host.moves.length ||
          this.allowed(this.plain(group, group.moves)).length > 0) &&
        this.fitting(this.plain(host, [...moves, ...group.moves]), strangers) !== undefined;
      const [host, moves] = [...hosts].find(joins) ?? [group, []];
      hosts.set(host, [...moves, ...group.moves]);
    }
    return [...hosts].sort(([a], [b]) => a.id - b.id).flatMap(([group, moves]) => this.variants(group, moves));
  }

  private variants(group: Group, moves: readonly Move[]): Description[] {
    const whole = this.plain(group, moves);
    const misses = this.allowed(whole);
    if (misses.length === 0) return [{ hypothesis: whole }];
    const repeated = whole.examples.find(({ move }) => this.transitions.missed.has(move));
    if (repeated) return [{ hypothesis: whole, clash: { taken: repeated, missed: repeated, certain: true } }];
    this.surprises.push(...misses.map(({ move }) => move));
    const twins = this.twins(whole, misses);
    if (twins) return [{ hypothesis: whole, clash: twins }];
    const quick = this.split(whole, misses, strangers);
    if (!quick.some(({ clash }) => clash)) return quick;
    const slow = this.split(whole, misses, byLiteral);
    return slow.some(({ clash }) => clash) ? quick : slow.map((part) => ({ ...part, guessed: true }));
  }

  private twins({ examples, core }: Hypothesis, misses: readonly Example[]): Clash | undefined {
    for (const missed of misses) {
      const taken = examples.find((one) => sameButForNames(one, missed, core));
      if (taken) return { taken, missed, certain: true };
    }
    return undefined;
  }

  private split(whole: Hypothesis, misses: readonly Example[], narrowing: Narrowing): Description[] {
    const parts: Description[] = [];
    for (const pending = [movesOf(whole)]; pending.length > 0; ) {
      const outcome = this.settle(this.plain(whole.group, pending.pop() as Move[]), narrowing);
      if ("hypothesis" in outcome) parts.push(outcome);
      else pending.push(...outcome);
      if (narrowing === byLiteral && parts.at(-1)?.clash) break;
      if (parts.length + pending.length > 2 * MAX_VARIANTS) break;
      if (pending.length === 0 && this.rejoin(parts) <= MAX_VARIANTS) return parts;
    }
    return [{ hypothesis: whole, clash: { taken: this.nearest(whole, misses[0]).example, missed: misses[0] } }];
  }

  /** A description of all the hypothesis's moves, or two sets of them to describe apart. */
  private settle(hypothesis: Hypothesis, narrowing: Narrowing): Description | Move[][] {
    const fitting = this.fitting(hypothesis, narrowing);
    if (fitting) return { hypothesis: fitting };
    const misses = this.allowed(hypothesis);
    const closest = misses.map((missed) => ({ missed, ...this.nearest(hypothesis, missed) }));
    // The fewer ways there are to tell a miss from some move, the likelier it is that the best is the true one.
    const [telling] = closest
      .filter(({ features }) => features.length > 0)
      .sort((a, b) => a.features.length - b.features.length);
    // Some moves look just like the misses. Once the others are set apart, a further parameter may fit these.
    const clear = ({ test }: Feature): boolean => narrowing === byLiteral && !misses.some(test);
    const features = telling?.features ?? this.features(hypothesis, misses[0]).filter(clear);
    if (features.length === 0) return { hypothesis, clash: { taken: closest[0].example, missed: closest[0].missed } };
    const scores = features.map(
      ({ weight, test }) =>
        weight * hypothesis.examples.filter(test).length * misses.filter((miss) => !test(miss)).length ** 2,
    );
    const { test } = features[scores.indexOf(Math.max(...scores))];
    return [false, true].map((side) => hypothesis.examples.filter((one) => test(one) === side).map(({ move }) => move));
  }

  /** The hypothesis, with further parameters if need be, so that it allows no miss. */
  private fitting(hypothesis: Hypothesis, narrowing: Narrowing): Hypothesis | undefined {
    const misses = this.allowed(hypothesis).map(({ move }) => move);
    if (misses.length === 0) return hypothesis;
    const key = `${this.name(hypothesis.group, movesOf(hypothesis))} without ${misses.map(({ id }) => id)}`;
    return this.remembered(`${key} ${narrowing.name}`, () => withNeeded(this.language, hypothesis, misses, narrowing));
  }

  /** What is true of some examples, but not of all, and not of the miss. */
  private features({ types, examples }: Hypothesis, miss: Example): Feature[] {
    const typeAt = ({ state, args }: Grounding, at: number): string => state.instance.typeOf(args[at]);
    return [
      ...this.language.conditions(types).map((condition) => ({
        weight: condition.positive ? 4 : 1,
        test: ({ state, args }: Grounding) => literalHolds(condition, state, args),
      })),
      ...types.flatMap((_, at) =>
        [...new Set(examples.map((example) => typeAt(example, at)))].map((type) => ({
          weight: 4,
          test: (grounding: Grounding) => typeAt(grounding, at) === type,
        })),
      ),
    ].filter(({ test }) => !test(miss) && examples.some(test) && !examples.every(test));
  }

  /** The example most like a miss, and what is true of it and not of the miss. */
  private nearest(hypothesis: Hypothesis, miss: Example): { example: Example; features: Feature[] } {
    const features = this.features(hypothesis, miss);
    return hypothesis.examples
      .map((example) => ({ example, features: features.filter(({ test }) => test(example)) }))
      .reduce((best, one) => (one.features.length < best.features.length ? one : best));
  }

  /** Undoes the splits that later ones made needless, and counts the variants left. */
  private rejoin(parts: Description[]): number {
    for (let first = 0; first < parts.length; first++) {
      for (let second = parts.length - 1; second > first; second--) {
        const pair = [parts[first], parts[second]];
        const joined = this.plain(
          pair[0].hypothesis.group,
          pair.flatMap(({ hypothesis }) => movesOf(hypothesis)),
        );
        if (this.allowed(joined).length > 0) continue;
        parts[first] = { hypothesis: joined };
        parts.splice(second, 1);
      }
    }
    return parts.length;
  }

  private plain(group: Group, moves: readonly Move[]): Hypothesis {
    const { language, groups } = this;
    return this.remembered(this.name(group, moves), () => {
      const examples = agree(
        language,
        moves.map((move) => ({ move, options: groups.argsFor(group, move) })),
      );
      return generalise(language, group, withDeterminate(language, groups.fluent, examples));
    }) as Hypothesis;
  }

  private allowed({ matcher }: Hypothesis): Example[] {
    return [...this.transitions.missed.keys()].flatMap((move) => {
      const args: Binding | undefined = matcher.explain(move);
      return args ? [{ move, state: move.before, args }] : [];
    });
  }

  private name(group: Group, moves: readonly Move[]): string {
    return `${group.id}: ${moves.map(({ id }) => id)}`;
  }

  private remembered(key: string, work: () => Hypothesis | undefined): Hypothesis | undefined {
    if (!this.memory.has(key)) this.memory.set(key, this.earlier.has(key) ? this.earlier.get(key) : work());
    return this.memory.get(key);
  }
}

function showsAll(group: Group, move: Move): boolean {
  return alignments(group, move).some((args) => !args.includes(UNBOUND));
}

function movesOf({ examples }: Hypothesis): Move[] {
  return examples.map(({ move }) => move);
}
