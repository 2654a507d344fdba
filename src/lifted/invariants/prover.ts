/** Shows from invariants that a situation cannot occur. It is sound but not complete: `false` means "not shown". */
import type { Aliasing } from "../../core/aliasing.js";
import { type Atom, atomKey, EQUALS, isVariable, type Literal, literalText, substitute } from "../../core/atom.js";
import { isA } from "../../core/types.js";
import { type ActionBounds, type Invariant, isEquality, type Mutex, negated } from "./invariant.js";
import type { StatesSeen } from "./states-seen.js";

/** Some objects and a state, before a step. */
export interface Situation {
  readonly aliasing: Aliasing;
  readonly literals: readonly Literal[];
  /** The atoms of each list are not all the same ground atom. */
  readonly apart: readonly (readonly Atom[])[];
}

/** A mutex, as seen from one of its literals. */
interface Rule {
  readonly types: ReadonlyMap<string, string>;
  readonly trigger: Literal;
  readonly other: Literal | undefined;
  readonly inequality: Literal | undefined;
}

type Substitution = ReadonlyMap<string, string>;

/** Reasoning by cases takes only so many alternatives, each with at most so many literals. */
const MOST_CASES = 8;
/** Matching two lifted atoms takes about as long as this many bindings of the matcher. */
const MATCH_EFFORT = 10;
const CONTRADICTION = undefined;

const kindOf = ({ atom, positive }: Literal): string => (positive ? atom[0] : `not ${atom[0]}`);

function rulesOf({ variables, literals }: Mutex): Rule[] {
  const types = new Map(variables.map(({ name, type }) => [name, type]));
  const onAtoms = literals.filter((literal) => !isEquality(literal));
  return onAtoms.map((trigger, at) => ({ types, trigger, other: onAtoms[1 - at], inequality: literals[2] }));
}

export class Prover {
  private readonly rules = new Map<string, Rule[]>();
  private readonly statics = new Set<string>();

  constructor(
    private readonly seen: StatesSeen,
    invariants: readonly Invariant[],
  ) {
    for (const invariant of invariants) {
      if (invariant.kind === "static") this.statics.add(invariant.predicate);
      else for (const rule of rulesOf(invariant)) append(this.rules, kindOf(rule.trigger), rule);
    }
  }

  /** Whether the action cannot run in this situation, in any state in which the invariants hold. */
  excludes(action: ActionBounds, situation: Situation): boolean {
    const known = this.consequences({ ...situation, literals: [...situation.literals, ...action.required] });
    const alternatives = action.alternatives.filter((cases) => cases.length <= MOST_CASES).slice(0, MOST_CASES);
    return !known || this.excludesEachCase(known, alternatives);
  }

  /** Splits on the alternative that has the fewest cases left. */
  private excludesEachCase(known: Situation, alternatives: ActionBounds["alternatives"]): boolean {
    if (alternatives.length === 0) return false;
    const possible = alternatives.map((cases) =>
      cases.flatMap((literal) => this.consequences({ ...known, literals: [literal, ...known.literals] }) ?? []),
    );
    const counts = possible.map((cases) => cases.length);
    const fewest = counts.indexOf(Math.min(...counts));
    return possible[fewest].every((one) => this.excludesEachCase(one, alternatives.toSpliced(fewest, 1)));
  }

  /** The situation with all that follows from it, by forward chaining. */
  private consequences(situation: Situation): Situation | typeof CONTRADICTION {
    const { aliasing, apart } = situation;
    const allSame = (atoms: readonly Atom[]): boolean =>
      new Set(atoms.map((atom) => atomKey(aliasing.apply(atom)))).size === 1;
    if (apart.some(allSame)) return CONTRADICTION;
    const known = new Map<string, Literal>();
    const byKind = new Map<string, Literal[]>();
    const queue = situation.literals.map(({ atom, positive }) => ({ atom: aliasing.apply(atom), positive }));
    for (const literal of queue) {
      if (this.seen.effort.left < 0) return situation;
      if (isEquality(literal)) {
        const [, first, second] = literal.atom;
        if (!literal.positive && first === second) return CONTRADICTION;
        if (literal.positive && first === second) continue;
        if (literal.positive) {
          const merged = aliasing.merge(first, second);
          return merged && this.consequences({ aliasing: merged, literals: queue, apart });
        }
      }
      const key = literalText(literal);
      if (known.has(key)) continue;
      if (known.has(literalText(negated(literal)))) return CONTRADICTION;
      known.set(key, literal);
      append(byKind, kindOf(literal), literal);
      if (!isEquality(literal))
        for (const { atom } of byKind.get(kindOf(negated(literal))) ?? []) queue.push(...toldApart(atom, literal.atom));
      for (const rule of this.rules.get(kindOf(literal)) ?? []) {
        const derived = this.fire(rule, literal, byKind, aliasing);
        if (!derived) return CONTRADICTION;
        queue.push(...derived);
      }
    }
    const literals = [...known.values()];
    return this.fitsBackground(literals, aliasing) ? { aliasing, literals, apart } : CONTRADICTION;
  }

  private fire(
    rule: Rule,
    literal: Literal,
    byKind: ReadonlyMap<string, readonly Literal[]>,
    aliasing: Aliasing,
  ): Literal[] | typeof CONTRADICTION {
    const { trigger, other, inequality } = rule;
    const binding = this.match(rule, trigger.atom, literal.atom, new Map(), aliasing);
    if (!binding) return [];
    if (!other) return CONTRADICTION;
    const opposite = ({ atom, positive }: Literal, values: Substitution): Literal => ({
      atom: substitute(atom, values),
      positive: !positive,
    });
    if (binding.size === rule.types.size) return [opposite(other, binding)];
    const matches = (byKind.get(kindOf(other)) ?? []).flatMap(
      ({ atom }) => this.match(rule, other.atom, atom, binding, aliasing) ?? [],
    );
    if (inequality) return matches.map((values) => opposite(inequality, values));
    return matches.length > 0 ? CONTRADICTION : [];
  }

  private match(
    rule: Rule,
    pattern: Atom,
    atom: Atom,
    given: Substitution,
    aliasing: Aliasing,
  ): Substitution | undefined {
    const { types, constants } = this.seen.vocabulary;
    const binding = new Map(given);
    this.seen.effort.left -= MATCH_EFFORT;
    for (let at = 1; at < pattern.length; at++) {
      const [variable, term] = [pattern[at], atom[at]];
      if ((binding.get(variable) ?? term) !== term) return undefined;
      const own = isVariable(term) ? aliasing.typesOf(term) : [constants.get(term) as string];
      if (!own.some((type) => isA(types, type, rule.types.get(variable) as string))) return undefined;
      binding.set(variable, term);
    }
    return binding;
  }

  /** Static facts stay as they were seen, so some objects of a state seen must make these literals true. */
  private fitsBackground(known: readonly Literal[], aliasing: Aliasing): boolean {
    const fixed = known.filter(({ atom }) => this.statics.has(atom[0]));
    if (fixed.length === 0) return true;
    const literals = [...fixed, ...known.filter(isEquality)];
    const names = new Set(literals.flatMap(({ atom }) => atom.filter(isVariable)));
    const variables = [...names].map((name) => ({ name, type: aliasing.typesOf(name)[0] }));
    return this.seen.hasInBackground({ variables, literals });
  }
}

/** Two different atoms that agree in all places but one have different objects there. */
function toldApart(one: Atom, other: Atom): Literal[] {
  const places = [...one.keys()].filter((at) => one[at] !== other[at]);
  return places.length === 1 ? [{ atom: [EQUALS, ...[one[places[0]], other[places[0]]].sort()], positive: false }] : [];
}

function append<T>(lists: Map<string, T[]>, key: string, item: T): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
