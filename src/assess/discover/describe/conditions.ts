/**
 * The conditions under which the moves of one effect are taken, as the shared inducer finds them.
 * A rule's own variables become the further
 * parameters of a capability, and a union of rules its variants. A rule only picks the moves and their arguments: the
 * hypothesis then keeps every literal that held before all of them, so that queries can test each.
 */

import { ROOT_TYPE } from "../../../core/types.js";
import { Concept } from "../../../evidence/rules/concept.js";
import { withDeterminate } from "../../../evidence/rules/induction/determinate.js";
import { type Case, searchRules } from "../../../evidence/rules/induction/search.js";
import type { Point } from "../../../evidence/rules/point.js";
import { compile, matchesOf, type Rule, type RuleAtom, range, rule, sizeOf } from "../../../evidence/rules/rule.js";
import { spread } from "../schema.js";
import type { Move } from "../transitions.js";
import { agree, type Example, generalise, type Hypothesis, type Reading } from "./generalise.js";
import type { Group, Groups } from "./groups.js";
import { candidateCount, type Language } from "./language.js";

/** No determinate parameter is added past this many candidates. */
const ROOM = 4000;
/** Of the ways in which a rule holds for one reading of a move. */
const MAX_MATCHES = 32;
/** The search sees so many moves of each kind. All of them check what it finds. */
const SAMPLE = 12;
const MAX_SEARCHES = 10;
const MAX_RULE_COST = 9;
const EFFORT = 1_500_000;

/** A hypothesis that allows no miss, with the size of the rule that it came from. */
export interface Fit {
  readonly hypothesis: Hypothesis;
  readonly size: number;
}

export class Conditions {
  private readonly concept: Concept;
  private memory = new Map<string, unknown>();
  private earlier = this.memory;

  constructor(
    private readonly group: Group,
    private readonly groups: Groups,
    private readonly language: Language,
    private readonly missed: ReadonlyMap<Move, unknown>,
  ) {
    const parameters = range(0, group.core).map((at) => ({ name: `?${at}`, type: ROOT_TYPE }));
    this.concept = new Concept(language.vocabulary, { name: "discovered", parameters }, "precondition", []);
  }

  /** Forgets what was not used since the last call. */
  age(): void {
    [this.earlier, this.memory] = [this.memory, new Map()];
  }

  /** The hypothesis for all these moves, with no further parameters but the determinate ones. */
  plain(moves: readonly Move[]): Hypothesis {
    return this.remembered(idsOf(moves), () =>
      this.hypothesis(moves.map((move) => ({ move, options: this.groups.argsFor(this.group, move) }))),
    );
  }

  /** The misses that a hypothesis allows. */
  allowed({ matcher }: Hypothesis): Example[] {
    return [...this.missed.keys()].flatMap((move) => {
      const args = matcher.explain(move);
      return args ? [{ move, state: move.before, args }] : [];
    });
  }

  /** A fit for all the `required` moves and as many as can be of the others, with at most so many further `variables`. */
  fit(required: readonly Move[], optional: readonly Move[], variables: number): Fit | undefined {
    const misses = [...this.missed.keys()].filter((move) => this.groups.argsFor(this.group, move).length > 0);
    const key = [idsOf(required), idsOf(optional), idsOf(misses), variables].join(" ");
    return this.remembered(key, () => this.search(required, optional, variables));
  }

  private search(required: readonly Move[], optional: readonly Move[], variables: number): Fit | undefined {
    const { concept, group, groups } = this;
    const moves = [...required, ...optional];
    const caseOf = (move: Move, isRequired: boolean): Case => {
      const readings = groups.argsFor(group, move);
      return { state: move.before, binding: readings[0], readings, required: isRequired };
    };
    const positives = spread(required, SAMPLE).map((move) => caseOf(move, true));
    const others = spread(optional, SAMPLE).map((move) => caseOf(move, false));
    const negatives: Case[] = [];
    const effort = { left: EFFORT };
    let [hypothesis, found] = [this.plain(moves), rule(group.core, group.core, [])];
    // A miss that the hypothesis's own literals rule out needs no place in the rule, so only the others are passed on.
    for (let count = 0; count < MAX_SEARCHES; count++) {
      const covered = new Set(hypothesis.examples.map(({ move }) => move));
      const lost = required.filter((move) => !covered.has(move));
      const misses = lost.length > 0 ? [] : this.allowed(hypothesis);
      if (lost.length + misses.length === 0) return { hypothesis, size: sizeOf([found]) };
      positives.push(...lost.slice(0, 3).map((move) => caseOf(move, true)));
      for (const { move, state, args } of misses.slice(0, SAMPLE)) {
        const binding = args.slice(0, group.core);
        const more = groups
          .argsFor(group, move)
          .filter((one) => `${one}` !== `${binding}` && hypothesis.matcher.holds(state, one));
        negatives.push({ state, binding, readings: [binding, ...more] });
      }
      const bias = { variables, conjunctive: true };
      [found] = searchRules(concept, [...positives, ...others], negatives, MAX_RULE_COST, effort, bias);
      if (!found) return undefined;
      hypothesis = this.hypothesis(this.readings(found, moves));
    }
    return undefined;
  }

  /** The moves for which a rule holds, with the values of its variables. */
  private readings(one: Rule, moves: readonly Move[]): Reading[] {
    const matcher = compile(one);
    return moves.flatMap((move) => {
      const options = this.groups
        .argsFor(this.group, move)
        .flatMap((args) => matchesOf(one, move.before, args, MAX_MATCHES, matcher));
      return options.length > 0 ? { move, options } : [];
    });
  }

  private hypothesis(readings: readonly Reading[]): Hypothesis {
    const { language, groups } = this;
    const examples = agree(language, readings);
    const withArgs = (points: readonly Point[]): Example[] =>
      examples.map((example, at) => ({ ...example, args: points[at].binding }));
    // What changes is the likelier precondition, and so is what is linked to the step.
    const rank = ({ predicate, terms }: RuleAtom, first: number): number =>
      2 * Number(!groups.fluent.has(predicate)) + Number(terms.every((term) => term >= first));
    const fits = (points: readonly Point[]): boolean =>
      candidateCount(language.vocabulary, language.typesOf(withArgs(points))) <= ROOM;
    const points = examples.map(({ state, args }) => ({ state, binding: args }));
    return generalise(language, this.group, withArgs(withDeterminate(this.concept, points, rank, fits)));
  }

  private remembered<Value>(key: string, work: () => Value): Value {
    if (!this.memory.has(key)) this.memory.set(key, this.earlier.has(key) ? this.earlier.get(key) : work());
    return this.memory.get(key) as Value;
  }
}

function idsOf(moves: readonly Move[]): string {
  return moves.map(({ id }) => id).join();
}
